# Every target sets up what it needs, given Go, Node 20 and make.
.DEFAULT_GOAL := dist
.DELETE_ON_ERROR:

GO_SOURCES := go.mod go.sum $(shell find core cmd wasm example -type f ! -name '*_test.go' ! -path '*/testdata/*' 2>/dev/null)
NODE_MODULES := web/node_modules/.package-lock.json

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci
	touch $@

-include page.mk worker.mk
