#!/bin/sh
# Prints the licence of everything that is compiled or embedded into the program. Fails if one is missing.
set -eu

section() {
	files=$(find "$2" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort)
	[ -n "$files" ] || { echo "$1 has no licence file" >&2; exit 1; }
	printf '\n======== %s ========\n\n' "$1"
	echo "$files" | while read -r file; do cat "$file"; done
}

echo "abrowse contains the following software."
# Homebrew keeps Go's licence one folder above GOROOT.
goroot=$(go env GOROOT)
[ -f "$goroot/LICENSE" ] || goroot=$goroot/..
section Go "$goroot"

for system in darwin linux; do
	CGO_ENABLED=0 GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/abrowse
done | sort -u | while read -r module folder; do
	section "$module" "$folder"
done

for folder in browser/script/bundle/licenses/*; do
	section "$(basename "$folder")" "$folder"
done
