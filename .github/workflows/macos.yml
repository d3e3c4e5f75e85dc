name: macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: brew install ffmpeg
      - name: Tests, with Google Chrome and the real osascript
        run: make test-setup test-go
      - name: The darwinkit variant
        if: ${{ !cancelled() }}
        run: go test -tags darwinkit -gcflags all=-N -run TestReal ./native
      # A runner has no person to grant the Automation permission, so this is a report and no verdict.
      - name: What the real Safari does
        if: ${{ !cancelled() }}
        continue-on-error: true
        timeout-minutes: 5
        run: go run ./cmd/abrowse doctor --native
