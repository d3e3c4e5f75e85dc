# Dia and Safari on Linux: see docs/dia-and-safari.md.

.PHONY: conformance stand-in webkit no-stand-in-in-product

stand-in: webkit
	go build -o bin/osascript-stand-in ./internal/standin/osascript-stand-in

# `make test` gives Dia and Safari half of each table of trials. This gives both all of it.
conformance: browser webkit
	go test -timeout 20m ./browser -engines chromium,dia,safari

# WebKitGTK plays Safari. Elsewhere than on Linux those tests are skipped.
webkit:
	@make/apt.sh webkit2gtk-driver xvfb

no-stand-in-in-product:
	@deps=$$(go list -deps ./cmd/abrowse) && ! echo "$$deps" | grep -E 'standin|goja|darwinkit'

TEST_PACKAGES += webkit2gtk-driver xvfb
CHECKS += no-stand-in-in-product
