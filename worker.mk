# The link service on Cloudflare. Included by the Makefile; see docs/links.md.

WORKER_PORT ?= 8787
WORKER_TOKEN ?= local
WORKER_STATE ?= .wrangler/state
WORKER_CONFIG ?= wrangler.toml

# No metrics, no update check and no look-up of the `cf` object: only `deploy` needs the network.
WRANGLER_ENV := WRANGLER_SEND_METRICS=false WRANGLER_HIDE_BANNER=true CLOUDFLARE_CF_FETCH_ENABLED=false
WRANGLER := env $(WRANGLER_ENV) web/node_modules/.bin/wrangler

.PHONY: worker worker-dev worker-run worker-dry-run deploy test-worker bench-worker

worker: dist/site/index.html web/node_modules/.package-lock.json
	mkdir -p dist/worker
	GOOS=js GOARCH=wasm go build -trimpath -ldflags='-s -w' -o dist/worker/worker.wasm ./wasm/worker
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" dist/worker/

worker-dev: worker
	@$(MAKE) --no-print-directory worker-run

# Runs what `make worker` built. Tests start several of these at once.
worker-run:
	exec $(WRANGLER) dev --config '$(WORKER_CONFIG)' --local --ip 127.0.0.1 --port $(WORKER_PORT) --inspector-port 0 \
		--persist-to '$(WORKER_STATE)' --show-interactive-dev-session=false \
		--var 'BANYAN_UPLOAD_TOKEN:$(WORKER_TOKEN)' --var BANYAN_HOSTS:localhost

# Leaves what would be deployed in dist/worker/bundle, for the tests of wasm/worker.
worker-dry-run: worker
	web/node_modules/.bin/tsc -p wasm/worker
	rm -rf dist/worker/bundle
	$(WRANGLER) deploy --dry-run --outdir dist/worker/bundle

deploy: worker
	$(WRANGLER) deploy

test-worker: worker-dry-run
	go test -count=1 -tags workerd -run Workerd ./core/links ./wasm/worker

# Linux only.
bench-worker: worker-dry-run
	go test -tags workerd -run '^$$' -bench . -benchtime 15x ./wasm/worker
