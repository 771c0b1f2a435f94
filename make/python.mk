# Linting and type checking of every Python file.

PYTHON_SOURCES = $(call find_files,-name '*.py' \
    -o -perm -u+x -exec grep -Eqx '.!/.*[/ ]python3?' {} \;)

.PHONY: lint-python
lint: lint-python

# Scripts in other folders may import those in scripts/, such as header.py.
lint-python:
	@$(NEED) flake8 mypy
	flake8 --max-line-length=100 $(PYTHON_SOURCES)
	MYPYPATH=scripts mypy --strict --scripts-are-modules --cache-dir=$(BUILD)/mypy $(PYTHON_SOURCES)
