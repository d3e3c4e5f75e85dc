# Installing and packaging: see docs/install.md.

.PHONY: install dist

PREFIX ?= $(HOME)/.local
GORELEASER_VERSION := v2.15.1
GORELEASER ?= $(TOOLS)/goreleaser-$(GORELEASER_VERSION)/goreleaser
# Where the formula fetches the archives from.
RELEASE_URL ?= file://$(CURDIR)/dist

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/abrowse "$(DESTDIR)$(PREFIX)/bin/abrowse"

dist: build $(GORELEASER)
	make/licenses.sh > bin/THIRD-PARTY-LICENSES.txt
	VERSION=$$(bin/abrowse --version | cut -d' ' -f2) RELEASE_URL="$(RELEASE_URL)" $(GORELEASER) release --snapshot --clean

$(GORELEASER):
	GOBIN=$(@D) go install github.com/goreleaser/goreleaser/v2@$(GORELEASER_VERSION)
