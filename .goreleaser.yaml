# `make dist` runs this. VERSION and RELEASE_URL come from make/dist.mk.
version: 2
project_name: abrowse

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - main: ./cmd/abrowse
    env: [CGO_ENABLED=0]
    goos: [darwin, linux]
    goarch: [arm64, amd64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs/*
      - { src: bin/THIRD-PARTY-LICENSES.txt, strip_parent: true }

checksum:
  name_template: checksums.txt

# A formula rather than a cask: it also serves Linux, and macOS does not quarantine what it installs.
brews:
  - description: Browser tool for AI agents
    license: MIT
    url_template: "{{ .Env.RELEASE_URL }}/{{ .ArtifactName }}"
    # GoReleaser writes no formula without a tap's name. Nothing is pushed to it.
    repository: { owner: abrowse, name: homebrew-tap }
    skip_upload: true
    install: |
      bin.install "abrowse"
      doc.install "THIRD-PARTY-LICENSES.txt", Dir["docs/*"]
    test: |
      assert_match version.to_s, shell_output("#{bin}/abrowse --version")

changelog:
  disable: true
release:
  disable: true
