# The JavaScript package.
#
#   make npm          write its tarball to dist/
#   make playground   serve the playground page on localhost [PORT=8080]
#   make bench-js     compare findPairs with other packages, and update docs/benchmarks.md

JS := bindings/js
JS_TOOLS := $(JS)/node_modules/.package-lock.json
JS_BUNDLE := $(JS)/dist/hitgrid.js
JS_RUN := cd $(JS) && PATH="$$PWD/node_modules/.bin:$$PATH" &&
WASM := $(BUILD)/wasm/hitgrid.wasm
WASM_OBJECTS := $(patsubst src/%.c,$(BUILD)/wasm/%.o,$(wildcard src/*/*.c src/*/*/*.c))
WASM_CC := clang --target=wasm32-wasi
WASM_FLAGS := -std=c11 -O3 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext \
    -ffp-contract=off -fvisibility=hidden -DHG_NO_THREADS -DNDEBUG -Iinclude -Isrc \
    -Wall -Wextra -Wshadow
# With the stack first, an overflow traps instead of spoiling data. libc's usual printf would import
# WASI's files, only to say that it cannot print a long double.
WASM_LINK_FLAGS := -mexec-model=reactor -lc-printscan-long-double \
    -Wl,--export-dynamic,--export=malloc,--export=free,--strip-all \
    -Wl,--stack-first,-z,stack-size=524288,--max-memory=2147483648
PORT ?= 8080

.PHONY: npm playground playground-files bench-js test-js lint-js js-packages
lint: lint-js
slow-tests: test-js

# Debian's npm brings Debian's Node with it, so it is installed only where no other Node is.
js-packages:
	@$(NEED) clang lld wasi-libc libclang-rt-14-dev-wasm32 python3
	@command -v node >/dev/null || $(NEED) nodejs npm
	@command -v npm >/dev/null || { dpkg-query --search "$$(command -v node)" && $(NEED) npm; }

$(JS_TOOLS): $(JS)/package-lock.json | js-packages
	cd $(JS) && npm ci --ignore-scripts --no-audit --no-fund

$(BUILD)/wasm/%.o: src/%.c make/js.mk | js-packages
	@mkdir -p $(@D)
	@echo $(WASM_CC) $<
	@$(WASM_CC) $(WASM_FLAGS) -MMD -MP -c $< -o $@

-include $(WASM_OBJECTS:.o=.d)

$(WASM): $(WASM_OBJECTS)
	@echo $(WASM_CC) -o $@
	@$(WASM_CC) $^ $(WASM_LINK_FLAGS) -o $@

$(JS_BUNDLE): $(WASM) $(JS_TOOLS) $(wildcard $(JS)/src/*.ts) $(JS)/tsconfig.json \
    scripts/generate_js.py scripts/header.py
	rm -rf $(JS)/dist
	python3 scripts/generate_js.py $(WASM) $(JS)/src/generated
	$(JS_RUN) tsc
	$(JS_RUN) esbuild src/index.ts --bundle --format=esm --target=es2022 --log-level=warning \
	    --outfile=dist/hitgrid.js

npm: $(JS_BUNDLE)
	mkdir -p dist
	cp LICENSE $(JS)/LICENSE
	cp docs/javascript.md $(JS)/README.md
	cd $(JS) && npm pack --loglevel=warn --pack-destination ../../dist

# The folder is the whole site, and any static host will serve it.
playground-files: $(JS_BUNDLE)
	rm -rf $(BUILD)/playground
	cp -R $(JS)/playground $(BUILD)/playground
	cp $(JS_BUNDLE) $(BUILD)/playground

playground: playground-files
	python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/playground $(PORT)

bench-js: $(JS_BUNDLE)
	node --expose-gc $(JS)/bench/main.js docs/benchmarks.md

test-js: npm playground-files
	@command -v chromium >/dev/null || $(NEED) chromium
	$(JS_RUN) node --test test/*.test.js

# No other build compiles the WebAssembly kernel.
lint-js: $(JS_BUNDLE)
	@$(NEED) clang-tidy
	clang-tidy --quiet src/broad/kernel_wasm.c -- --target=wasm32-wasi $(WASM_FLAGS) -Werror
	$(JS_RUN) prettier --check --log-level=warn .
	$(JS_RUN) eslint --max-warnings=0 .
	$(JS_RUN) tsc --project tsconfig.users.json
