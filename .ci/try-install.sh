#!/usr/bin/env bash
# Usage: .ci/try-install.sh [--debug] [--jobs N]
# Installs the last commit from its crate and from its git URL, and grades with both binaries.
set -euo pipefail
cd "$(dirname "$0")/.."

# About twice its size, so that a stray build folder or download is noticed.
largest_crate=$((3 * 1024 * 1024))
# Sharing the checkout's folder saves building the dependencies again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

echo "== The crate"
cargo package --locked --no-verify
name=testat-$(cargo pkgid | sed 's/.*[#@]//')
crate=$CARGO_TARGET_DIR/package/$name.crate
[ "$(wc -c <"$crate")" -le "$largest_crate" ] || fail "$crate is larger than $largest_crate bytes"
tar -xzf "$crate" -C "$scratch"
# Cargo silently leaves some files out, such as a sample project with a Cargo.toml of its own.
git ls-files -z src testcases reference tests benches docs | while IFS= read -r -d '' file; do
    cmp -s "$file" "$scratch/$name/$file" || fail "the crate lacks $file"
done
commit=$(git rev-parse HEAD)
cd "$scratch"

echo "== Installing from the crate"
cargo install --locked --root from-crate --path "$name" "$@"
# The binary must need nothing that it was built from.
rm -r "$name"
"$checkout/.ci/try-binary.sh" from-crate/bin/testat

echo "== Installing from git"
cargo install --locked --root from-git --git "file://$checkout" --rev "$commit" testat "$@"
"$checkout/.ci/try-binary.sh" from-git/bin/testat
echo "== Both ways work"
