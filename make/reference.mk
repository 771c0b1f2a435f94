# The C reference, from the header's comments.
#
#   make reference   generate docs/api.md again, after a change to the header

.PHONY: reference lint-reference
lint: lint-reference

reference:
	@$(NEED) python3
	python3 scripts/reference.py >docs/api.md

lint-reference:
	@$(NEED) python3
	python3 scripts/reference.py | diff docs/api.md - || { echo "Run: make reference"; exit 1; }
