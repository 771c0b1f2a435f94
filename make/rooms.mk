# The one-way dependencies between the folders of src/, which scripts/rooms.py lists.

.PHONY: lint-rooms test-lint-rooms
lint: lint-rooms
slow-tests: test-lint-rooms

lint-rooms:
	@$(NEED) python3
	python3 scripts/rooms.py src

test-lint-rooms:
	@$(NEED) python3
	python3 tests/test_rooms.py
