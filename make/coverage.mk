# `make coverage` runs the library's tests, lists the lines of src/ and levels/ that they miss, and
# fails if they reach fewer than LEAST_COVERAGE percent.

LEAST_COVERAGE := 95

.PHONY: coverage
slow-tests: coverage

# Threads would lose counts that are not atomic. The tests of cost are slow, and left out.
coverage:
	@$(NEED) $(BUILD_PACKAGES) $(TEST_PACKAGES) gcovr
	$(call configure,$@,-DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=None -DHITGRID_CLI=OFF \
	    -DCMAKE_C_FLAGS='-O1 --coverage -fprofile-update=atomic')
	cmake --build $(BUILD)/$@
	find $(BUILD)/$@ -name '*.gcda' -delete
	ctest --test-dir $(BUILD)/$@ $(CTEST_OPTIONS) -R '^test_' -E '_cost$$'
	gcovr --root . --filter src/ --filter levels/ --fail-under-line $(LEAST_COVERAGE) $(BUILD)/$@/src \
	    $(BUILD)/$@/levels
