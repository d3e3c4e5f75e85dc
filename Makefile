# Each file in make/ adds its targets, its installs (TEST_SETUP) and its checks (CHECKS).

.DEFAULT_GOAL := build
.PHONY: build browser demo script reference test lint check-script test-go build-mac

TOOLS := $(CURDIR)/.tools
GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint

TEST_SETUP := build browser
CHECKS := lint check-script build-mac

build:
	CGO_ENABLED=0 go build -o bin/abrowse ./cmd/abrowse

browser: build
	@bin/abrowse install

demo: browser
	@go run ./cmd/demo bin/abrowse testdata/pages

# The page script's bundle is committed, so that `go build` needs no Node.
script: browser/script/node_modules
	cd browser/script && npm run --silent format && npm run --silent build

reference:
	go test ./internal/cli -run TestTheReferenceIsFresh -rewrite-reference

check-script: browser/script/node_modules
	cd browser/script && npm run --silent check
	@cd browser/script && built=$$(cat bundle/*.js | cksum) && npm run --silent build && \
		{ [ "$$built" = "$$(cat bundle/*.js | cksum)" ] || { echo "The page script's bundle was stale, and is rebuilt: commit it."; exit 1; }; }

browser/script/node_modules: browser/script/package-lock.json
	cd browser/script && npm ci --ignore-scripts
	@touch $@

lint: $(GOLANGCI)
	$(GOLANGCI) run ./...

$(GOLANGCI):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

build-mac:
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -o /dev/null ./cmd/abrowse

# Property tests are seeded, so that a run can be repeated. RAPID_SEED=0 draws a new seed.
RAPID_SEED ?= 1
test-go:
	RAPID_SEED=$(RAPID_SEED) go test -race -p 2 ./...

include $(wildcard make/*.mk)

test: $(TEST_SETUP) $(CHECKS) test-go
