# Every target sets up what it needs, given Go, Node 20 and make.
.DEFAULT_GOAL := dist
.DELETE_ON_ERROR:

GO_SOURCES := go.mod go.sum $(shell find core cmd wasm example -type f ! -name '*_test.go' ! -path '*/testdata/*' ! -path '*/built/*')
NODE_MODULES := web/node_modules/.package-lock.json
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
GO_BUILD = CGO_ENABLED=0 go build -trimpath -ldflags='-s -w -X main.version=$(VERSION)'
GOLANGCI_VERSION := v2.12.2
GOLANGCI ?= .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
# Property tests are the same in every run. `make test RAPID_SEED=0` tries new cases.
export RAPID_SEED ?= 1
PREFIX ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
# Recordings and real transcripts, which are not part of the repository. Only conformance and bench need them.
SHARED ?= ../shared
DATA ?= .cache/data

include page.mk worker.mk

.PHONY: dist run test test-go test-wasm lint lint-go data conformance install release test-release clean

dist: dist/banyan.html dist/banyan

dist/banyan: $(GO_SOURCES) $(PAGE)
	$(GO_BUILD) -o $@ ./cmd/banyan
	@touch $@

run: dist/banyan
	dist/banyan serve

test: test-go test-wasm test-web test-worker

test-go: $(PAGE)
	go test ./...

# The link service's tests listen on sockets, and the worker's run in workerd.
test-wasm:
	PATH="$$(go env GOROOT)/lib/wasm:$$PATH" GOOS=js GOARCH=wasm go test $$(go list ./core/... | grep -v /links)

lint: lint-go lint-web

lint-go: $(GOLANGCI)
	$(GOLANGCI) run
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./core/... ./wasm/...

data:
	$(SHARED)/data/unpack $(DATA)

conformance: dist/banyan data
	$(SHARED)/conformance --only '[12]*' $(DATA)/recordings -- dist/banyan tree --json
	$(SHARED)/conformance --only '[12]*' --stream $(DATA)/recordings -- dist/banyan tree --json
	$(SHARED)/conformance --only 'codex*' $(DATA)/recordings -- dist/banyan tree --json
	$(SHARED)/cases/run $(SHARED)/cases/*.json -- dist/banyan
	for seed in $$(seq 20); do $(SHARED)/leaks --seed $$seed $(SHARED)/data/secret-places.txt -- dist/banyan || exit 1; done
	BANYAN_DATA=$(abspath $(DATA)) go test -count=1 -tags realdata ./core/library/realdata ./core/export

# The source of the list prices, and the day on which that version was published.
GENAI_PRICES_VERSION := 0.1.13
GENAI_PRICES_DATE := 2026-10-15
GENAI_PRICES := .cache/genai-prices/node_modules/@pydantic/genai-prices

.PHONY: prices
prices:
	npm install --prefix .cache/genai-prices --no-fund --no-audit --ignore-scripts \
		@pydantic/genai-prices@$(GENAI_PRICES_VERSION)
	node -e 'require("./$(GENAI_PRICES)").waitForUpdate().then((data) => console.log(JSON.stringify(data)))' \
		> .cache/genai-prices/data.json
	go run ./scripts/prices -version $(GENAI_PRICES_VERSION) -date $(GENAI_PRICES_DATE) \
		.cache/genai-prices/data.json core/cost/prices.tsv
	cp $(GENAI_PRICES)/LICENSE core/cost/LICENSE.genai-prices

install: dist
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/banyan"
	install -m 755 dist/banyan "$(DESTDIR)$(PREFIX)/bin/banyan"
	install -m 644 dist/banyan.html "$(DESTDIR)$(PREFIX)/share/banyan/banyan.html"

release: $(PAGE)
	scripts/release $(VERSION) $(PLATFORMS)

test-release:
	scripts/test-release

clean:
	rm -rf dist .cache .wrangler cmd/banyan/page/built/banyan.html

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci
	touch $@

.cache/golangci-lint-%/golangci-lint:
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
