# The benchmark, which docs/benchmarks.md describes.
#
#   make bench [BENCH='queries --only 100,000']   run it, and write tables and a chart in build/bench
#   make bench-docs                               copy the last run's tables into docs/

BENCH_PACKAGES := g++ python3 libchipmunk-dev libbox2d-dev libbullet-dev libcgal-dev
BENCH_DIR := $(BUILD)/bench
LINT_PACKAGES += $(BENCH_PACKAGES)
LINT_OPTIONS += -DHITGRID_BENCH=ON

.PHONY: bench bench-build bench-docs test-bench
slow-tests: test-bench

bench-build:
	@$(NEED) $(BUILD_PACKAGES) $(BENCH_PACKAGES)
	$(call configure,bench,-DBUILD_TESTING=OFF -DHITGRID_BENCH=ON)
	cmake --build $(BENCH_DIR) --target hitgrid-bench test_race test_games

# A run that fails leaves the last good one in place.
bench: bench-build
	$(BENCH_DIR)/hitgrid-bench $(BENCH) >$(BENCH_DIR)/running.md
	@mv $(BENCH_DIR)/running.md $(BENCH_DIR)/results.md
	@cat $(BENCH_DIR)/results.md
	python3 bench/publish.py chart $(BENCH_DIR)/results.md $(BENCH_DIR)/benchmark.svg

bench-docs:
	@$(NEED) python3
	python3 bench/publish.py docs $(BENCH_DIR)/results.md docs

test-bench: bench-build
	@$(NEED) libxml2-utils
	bench/tests/run.sh $(BENCH_DIR)
