#!/bin/sh
# Installs those of the named Debian packages that are missing. Without apt it does nothing, and a test that needs one says so.
set -eu
command -v apt-get >/dev/null || exit 0

missing=$(for package in "$@"; do dpkg -s "$package" >/dev/null 2>&1 || echo "$package"; done)
[ -n "$missing" ] || exit 0

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
