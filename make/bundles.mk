# The scripts of the browser extension and the live view. They are built with the page script's tools,
# and committed, so that `go build` needs no Node.

SCRIPT_TOOLS := $(CURDIR)/browser/script

# bundle NAME, FOLDER, SOURCES TO FORMAT, ESBUILD'S ARGUMENTS, OUTPUT declares `make NAME` and its check.
define bundle
.PHONY: $1 check-$1
$1 check-$1: export PATH := $(SCRIPT_TOOLS)/node_modules/.bin:$(PATH)
$1 check-$1: PRETTIER := prettier --config "$(SCRIPT_TOOLS)/package.json" --log-level warn $3

$1: browser/script/node_modules
	cd $2 && $$(PRETTIER) --write && esbuild $4 --bundle --log-level=warning --outfile=$5

check-$1: browser/script/node_modules
	cd $2 && tsc && eslint --config "$(SCRIPT_TOOLS)/eslint.config.js" src && $$(PRETTIER) --check
	@cd $2 && esbuild $4 --bundle --log-level=warning | cmp -s - $5 || { echo "$2/$5 is stale: run make $1, and commit it."; exit 1; }

CHECKS += check-$1
endef

$(eval $(call bundle,relay,chromium/relay/extension,src,src/worker.ts --target=chrome125,bundle/worker.js))
$(eval $(call bundle,dashboard,internal/dashboard,src site/*.html site/*.css,src/main.ts --minify --format=esm --target=es2022,site/main.js))
