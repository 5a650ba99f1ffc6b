#!/usr/bin/env bash
# Has compare50 look for similar programs in a results folder, and write its pages into a new folder.
# Needs `pip install compare50`. PYTHON names the Python that has it.
set -euo pipefail
[ "$#" -eq 2 ] || { echo "usage: $0 RESULTS PAGES" >&2; exit 2; }
[ ! -e "$2" ] || { echo "$2 is there already" >&2; exit 2; }

sources=$(mktemp -d)
trap 'rm -rf "$sources"' EXIT
testat export "$1" --to sources --out "$sources"
"${PYTHON:-python3}" -m compare50 "$sources"/submissions/* --distro "$sources/provided" --output "$2"
