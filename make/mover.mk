# The mover's random tests at full length: a million moves on each level.

.PHONY: test-mover
slow-tests: test-mover

test-mover: test-release
	HITGRID_SLOW=1 ctest --test-dir $(BUILD)/test-release -R 'test_move_(levels|properties|shortcut)' $(CTEST_OPTIONS)
