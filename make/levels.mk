# The command for Windows, and the slow tests of levels.
#
#   make windows-command   cross-compile build/windows/hitgrid.exe

.PHONY: windows-command test-windows-command test-against-tiled
slow-tests: test-windows-command test-against-tiled
TIDY_ELSEWHERE += cli/windows/%
lint: lint-windows

windows-command:
	@$(NEED) cmake ninja-build dpkg-dev gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev
	scripts/build-windows-command $(BUILD)/windows

test-windows-command: windows-command release
	@$(NEED) wine wine64
	tests/cli/run.sh $(BUILD)/release/hitgrid tests/levels/under_wine.sh test_under_wine

test-against-tiled: test-release
	@$(NEED) python3 tiled
	python3 tests/levels/against_tiled.py $(BUILD)/test-release/tests/levels/level_probe

.PHONY: lint-windows
lint-windows:
	@$(NEED) clang-tidy gcc-mingw-w64-x86-64-win32
	clang-tidy --quiet cli/windows/*.c -- --target=x86_64-w64-mingw32 -std=c11 -Icli -Iinclude
