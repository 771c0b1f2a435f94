# Formatting and linting of C, C++ and shell. Other files in this folder may append to:
#
#   LINT_PACKAGES    what must be installed for their sources to compile
#   LINT_OPTIONS     CMake options that put their sources in compile_commands.json
#   TIDY_ELSEWHERE   patterns, such as demo/web/%, of sources that they run clang-tidy on themselves
#
# clang-tidy gives a source that CMake does not build the flags of its nearest neighbour.

# $(call find_files,TESTS) lists the project's own files that pass the tests of find(1).
find_files = $(sort $(patsubst ./%,%,$(shell find . -type d \( -name .git -o -name node_modules \
    -o -name build -o -path './build*' -o -path ./dist \) -prune -o -type f \( $(1) \) -print)))

C_SOURCES = $(call find_files,-name '*.c' -o -name '*.cpp')
C_HEADERS = $(call find_files,-name '*.h' -o -name '*.hpp' -o -name '*.inc')
SHELL_SCRIPTS = $(call find_files,-name '*.sh' \
    -o -perm -u+x -exec grep -Eqx '.!/.*[/ ](ba)?sh' {} \;)

.PHONY: lint-format lint-shell lint-tidy
lint: lint-format lint-shell lint-tidy

lint-format:
	@$(NEED) clang-format
	@echo clang-format --dry-run
	@clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS)

lint-shell:
	@$(NEED) shellcheck
	shellcheck $(SHELL_SCRIPTS)

lint-tidy:
	@$(NEED) $(BUILD_PACKAGES) $(TEST_PACKAGES) clang-tidy $(LINT_PACKAGES)
	$(call configure,lint,-DBUILD_TESTING=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON $(LINT_OPTIONS))
	@echo clang-tidy -p $(BUILD)/lint
	@printf '%s\n' $(filter-out $(TIDY_ELSEWHERE),$(C_SOURCES)) | xargs -n 1 -P $(CORES) \
	    clang-tidy -p $(BUILD)/lint --quiet --extra-arg=-fno-caret-diagnostics

format:
	@$(NEED) clang-format
	@clang-format -i $(C_SOURCES) $(C_HEADERS)
