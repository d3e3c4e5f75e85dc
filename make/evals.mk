# The benchmark and the task suite. ARGS carries their flags: make bench ARGS="-only click -pages small"

.PHONY: bench tasks evals-pages check-evals

bench: build evals-pages evals/rivals/node_modules
	go run ./evals/bench $(ARGS)

tasks: build evals-pages evals/rivals/node_modules
	go run ./evals/tasks $(ARGS)

# The Python manual is Debian's. Elsewhere, what needs it says so and is left out.
evals-pages: evals/ui/dist
	@make/apt.sh python3.11-doc

evals/ui/dist: evals/ui/node_modules $(wildcard evals/ui/src/*.tsx evals/ui/src/*/*)
	cd evals/ui && npm run --silent build
	@touch $@

evals/%/node_modules: evals/%/package-lock.json
	cd evals/$* && npm ci --ignore-scripts
	@touch $@

check-evals: evals/ui/node_modules browser/script/node_modules
	cd evals/ui && npx tsc && $(CURDIR)/browser/script/node_modules/.bin/eslint -c $(CURDIR)/browser/script/eslint.config.js src mcp/*.ts

TEST_PACKAGES += python3.11-doc
# The differential test runs the real agent-browser.
TEST_SETUP += evals/ui/dist evals/rivals/node_modules
CHECKS += check-evals
