# The browser extension. Its bundle is committed, and it is built with the page script's tools.

.PHONY: relay check-relay test-attached

RELAY := cd chromium/relay/extension && PATH="$(CURDIR)/browser/script/node_modules/.bin:$$PATH"
RELAY_BUNDLE := esbuild src/worker.ts --bundle --target=chrome125 --log-level=warning
RELAY_PRETTIER := prettier --log-level warn --print-width 120

relay: browser/script/node_modules
	$(RELAY) && $(RELAY_PRETTIER) --write src && $(RELAY_BUNDLE) --outfile=bundle/worker.js

check-relay: browser/script/node_modules
	$(RELAY) && tsc && eslint -c $(CURDIR)/browser/script/eslint.config.js src && $(RELAY_PRETTIER) --check src
	@$(RELAY) && $(RELAY_BUNDLE) | cmp -s - bundle/worker.js || { echo "The extension's bundle is stale: run make relay, and commit it."; exit 1; }

# make test runs each conformance test over one way of attaching; this runs each over both.
test-attached: browser
	go test -timeout 20m ./browser -engines cdp,extension

CHECKS += check-relay
