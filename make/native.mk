# Dia and Safari on Linux: see docs/dia-and-safari.md.

.PHONY: conformance stand-in webkit no-stand-in-in-product

stand-in: webkit ## Build bin/osascript-stand-in, which plays macOS in tests
	CGO_ENABLED=0 go build -o bin/osascript-stand-in ./internal/standin/osascript-stand-in

# `make test` gives Dia and Safari half of each table of trials. This gives both all of it.
conformance: browser webkit
	go test -timeout 20m ./browser -engines chromium,dia,safari

# WebKitGTK plays Safari. Elsewhere than on Linux those tests are skipped.
webkit:
	@[ "$$(uname)" != Linux ] || { command -v WebKitWebDriver && command -v Xvfb; } >/dev/null || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && \
		$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends webkit2gtk-driver xvfb; }

no-stand-in-in-product:
	@deps=$$(go list -deps ./cmd/abrowse) && ! echo "$$deps" | grep -E 'standin|goja|darwinkit'

TEST_SETUP += webkit
CHECKS += no-stand-in-in-product
