# Each file in make/ adds its targets, its Debian packages (TEST_PACKAGES), its other installs (TEST_SETUP) and its CHECKS.

.DEFAULT_GOAL := build
.PHONY: build browser demo script reference test test-setup test-packages lint check-script test-go build-mac

# Only the race detector needs cgo. One setting for all else lets builds share their cache.
export CGO_ENABLED := 0

TOOLS := $(CURDIR)/.tools
GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint

# The tests of `record` make videos, and --webgpu needs a Vulkan driver.
TEST_PACKAGES := ffmpeg mesa-vulkan-drivers
TEST_SETUP := build $(GOLANGCI) browser/script/node_modules
CHECKS := lint check-script build-mac

build:
	go build -o bin/abrowse ./cmd/abrowse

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
	GOOS=darwin GOARCH=arm64 go build -o /dev/null ./cmd/abrowse

# Property tests are seeded, so that a run can be repeated. RAPID_SEED=0 draws a new seed.
RAPID_SEED ?= 1
test-go:
	CGO_ENABLED=1 RAPID_SEED=$(RAPID_SEED) go test -race -p 2 ./...

include $(wildcard make/*.mk)

# One apt runs at a time, so the browser's install follows the other packages.
test-packages: build
	@make/apt.sh $(TEST_PACKAGES)
	@bin/abrowse install

test-setup:
	$(MAKE) -j4 test-packages $(TEST_SETUP)

test: test-setup
	$(MAKE) -j2 $(CHECKS)
	$(MAKE) test-go
