# The command's tests on real files, with brute force on the large ones too.

.PHONY: test-real-files
slow-tests: test-real-files

test-real-files: test-release
	HITGRID_SLOW=1 ctest --test-dir $(BUILD)/test-release -R cli_counts_of $(CTEST_OPTIONS)
