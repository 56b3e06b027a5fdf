# The page: one template, built as the offline file and as the served one. Included by the Makefile.

ENGINE_SOURCES := $(filter-out cmd/%,$(GO_SOURCES))
WEB_SOURCES := web/build.ts $(shell find web/src -type f)
PAGE := dist/banyan.html dist/site/index.html cmd/banyan/page/built/banyan.html
# Node 20 does not run TypeScript, so scripts pass through esbuild. Run from web/.
RUN_TS = node_modules/.bin/esbuild $(1) --bundle --platform=node --packages=external --format=esm \
	--log-level=warning --outfile=../.cache/$(1).mjs && node --input-type=module - < ../.cache/$(1).mjs

.PHONY: page messages lint-web test-web bench

page: $(PAGE)

STRIP ?= -s -w

.cache/analyzer.wasm: $(ENGINE_SOURCES) page.mk
	GOOS=js GOARCH=wasm go build -trimpath -ldflags='$(STRIP)' -o $@ ./wasm/analyzer
	@touch $@

.cache/example.zip .cache/example.zip.zst: $(ENGINE_SOURCES)
	@mkdir -p $(@D)
	go run ./example $@

dist/banyan.html: .cache/analyzer.wasm .cache/example.zip.zst $(WEB_SOURCES) $(NODE_MODULES)
	cd web && export GO_WASM_EXEC="$$(go env GOROOT)/lib/wasm/wasm_exec.js" && $(call RUN_TS,build.ts)

dist/site/index.html: dist/banyan.html
	@mkdir -p $(@D)
	sed "1,/connect-src/s/connect-src 'none'/connect-src 'self'/" $< > $@

cmd/banyan/page/built/banyan.html: dist/banyan.html
	cp $< $@

# The page's message types are made from Go's, and kept in the repository so that editors see them.
MESSAGES := web/src/engine/messages.ts

.cache/messages.formatted.ts: $(ENGINE_SOURCES) scripts/messages/main.go web/messages.ts $(NODE_MODULES)
	@mkdir -p $(@D)
	go run ./scripts/messages > .cache/messages.json
	cd web && $(call RUN_TS,messages.ts)
	cd web && node_modules/.bin/biome format --stdin-file-path=messages.ts < ../.cache/messages.ts > ../$@

messages: .cache/messages.formatted.ts
	cp $< $(MESSAGES)

lint-web: $(NODE_MODULES) .cache/messages.formatted.ts
	@diff -u $(MESSAGES) .cache/messages.formatted.ts || { echo "$(MESSAGES) is out of date: run make messages"; exit 1; }
	cd web && node_modules/.bin/biome check && node_modules/.bin/tsc

# SPEC narrows the run: make test-web SPEC=tree
test-web: $(PAGE) .cache/example.zip dist/banyan worker
	cd web && node_modules/.bin/playwright test $(SPEC)

CCUSAGE := .cache/ccusage/node_modules/ccusage/dist/index.js

$(CCUSAGE):
	npm install --prefix .cache/ccusage --no-fund --no-audit --ignore-scripts ccusage@18.0.11

# RUNS is 5 and JOBS is history,indexing,session,large unless given. The other jobs are features and scale.
bench: dist $(CCUSAGE) $(if $(wildcard $(DATA)/history),,data)
	@cd web && export DATA='$(abspath $(DATA))' CCUSAGE='$(abspath $(CCUSAGE))' && $(call RUN_TS,bench/main.ts)
