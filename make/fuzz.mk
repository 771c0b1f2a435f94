# The libFuzzer programs in fuzz/, under ASan and UBSan.
#
#   make fuzz                          run each briefly, from a fixed seed
#   make fuzz-world FUZZ_SECONDS=600   run one (broadphase, csv, geometry, level, load or world)
#                                      for that long
#
# A long run keeps its corpus in build/fuzz/. Any run leaves an input that fails there too: give that
# file to the program to see the failure again.

FUZZ_TARGETS := fuzz-broadphase fuzz-csv fuzz-geometry fuzz-level fuzz-load fuzz-world
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_SANITIZERS := address,undefined,fuzzer-no-link
LINT_OPTIONS += -DHITGRID_FUZZ=ON

.PHONY: fuzz fuzz-programs $(FUZZ_TARGETS)
slow-tests: fuzz
fuzz: $(FUZZ_TARGETS)

fuzz-broadphase: FUZZ_RUNS := 5000
fuzz-csv: FUZZ_RUNS := 100000
fuzz-csv: FUZZ_OPTIONS := -dict=fuzz/csv.dict -max_len=400
fuzz-geometry: FUZZ_RUNS := 100000
fuzz-geometry: FUZZ_OPTIONS := -max_len=300
fuzz-level: FUZZ_RUNS := 20000
fuzz-level: FUZZ_OPTIONS := -max_len=2000 \
    -seed_inputs=fuzz/levels/xml,fuzz/levels/json,fuzz/levels/ldtk
fuzz-load: FUZZ_RUNS := 10000
fuzz-load: FUZZ_OPTIONS := -seed_inputs=tests/saves/version-1.hitgrid
fuzz-world: FUZZ_RUNS := 1500
fuzz-world: FUZZ_OPTIONS := -max_len=1000

# Hints from comparisons hold addresses, which would make a brief run differ from the last.
FUZZ_LENGTH = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS) $(FUZZ_BUILD)/corpus-$*,\
    -seed=1 -runs=$(FUZZ_RUNS) -use_cmp=0 -verbosity=0)

fuzz-programs:
	@$(NEED) $(BUILD_PACKAGES) $(TEST_PACKAGES) clang libclang-rt-14-dev
	$(call configure,fuzz,-DCMAKE_C_COMPILER=clang -DHITGRID_FUZZ=ON -DHITGRID_WERROR=ON \
	    -DCMAKE_BUILD_TYPE=RelWithDebInfo -DHITGRID_SANITIZE=$(FUZZ_SANITIZERS))
	cmake --build $(FUZZ_BUILD) --target $(subst -,_,$(FUZZ_TARGETS))

$(FUZZ_TARGETS): fuzz-%: fuzz-programs
	@mkdir -p $(FUZZ_BUILD)/corpus-$*
	$(FUZZ_BUILD)/fuzz/fuzz_$* -artifact_prefix=$(FUZZ_BUILD)/ -len_control=0 -timeout=60 \
	    -print_final_stats=1 $(FUZZ_OPTIONS) $(FUZZ_LENGTH)
