# The live view's script is built with the page script's tools. It is committed, so that `go build` needs no Node.

.PHONY: dashboard check-dashboard

SCRIPT_TOOLS := $(CURDIR)/browser/script
IN_DASHBOARD := cd internal/dashboard && PATH="$(SCRIPT_TOOLS)/node_modules/.bin:$$PATH" &&
DASHBOARD_PRETTIER := prettier --config "$(SCRIPT_TOOLS)/package.json" --log-level warn src site/*.html site/*.css
DASHBOARD_BUNDLE := esbuild src/main.ts --bundle --minify --format=esm --target=es2022 --log-level=warning

dashboard: browser/script/node_modules
	$(IN_DASHBOARD) $(DASHBOARD_PRETTIER) --write && $(DASHBOARD_BUNDLE) --outfile=site/main.js

check-dashboard: browser/script/node_modules
	$(IN_DASHBOARD) tsc && eslint --config "$(SCRIPT_TOOLS)/eslint.config.js" src && $(DASHBOARD_PRETTIER) --check
	@$(IN_DASHBOARD) $(DASHBOARD_BUNDLE) | cmp -s - site/main.js || { echo "The live view's script is stale: run make dashboard."; exit 1; }

CHECKS += check-dashboard
