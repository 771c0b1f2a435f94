# The library as two files, for programs that copy it in.

.PHONY: dist
dist:
	@$(NEED) python3
	python3 scripts/amalgamate.py dist
