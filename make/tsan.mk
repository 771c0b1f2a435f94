# The tests that use threads, under ThreadSanitizer and in a build without threads.

THREAD_TESTS := test_threads test_broadphase test_step_properties

.PHONY: test-tsan test-no-threads
slow-tests: test-tsan test-no-threads

# gcc 12's ThreadSanitizer cannot start where the kernel randomises addresses widely.
test-tsan: THREAD_OPTIONS := -DHITGRID_SANITIZE=thread
test-tsan: LAUNCHER := $(shell setarch -R true 2>/dev/null && echo setarch -R)
test-no-threads: THREAD_OPTIONS := -DHITGRID_THREADS=OFF

test-tsan test-no-threads:
	@$(NEED) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(call configure,$@,-DHITGRID_WERROR=ON $(THREAD_OPTIONS))
	cmake --build $(BUILD)/$@ --target $(THREAD_TESTS)
	$(LAUNCHER) ctest --test-dir $(BUILD)/$@ $(CTEST_OPTIONS) \
	    -R "^($$(echo $(THREAD_TESTS) | tr ' ' '|'))$$"
