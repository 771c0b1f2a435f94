# Linting and type checking of every Python file, and the test of the header's parser.

PYTHON_SOURCES = $(call find_files,-name '*.py' \
    -o -perm -u+x -exec grep -Eqx '.!/.*[/ ]python3?' {} \;)

.PHONY: lint-python test-header-parser
lint: lint-python
slow-tests: test-header-parser

# Scripts in other folders may import those in scripts/, such as header.py.
lint-python:
	@$(NEED) flake8 mypy
	flake8 --max-line-length=100 $(PYTHON_SOURCES)
	MYPYPATH=scripts mypy --strict --scripts-are-modules --cache-dir=$(BUILD)/mypy $(PYTHON_SOURCES)

test-header-parser:
	@$(NEED) python3 clang
	PYTHONPATH=scripts python3 tests/test_header_parser.py
