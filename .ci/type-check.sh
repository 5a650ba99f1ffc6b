#!/usr/bin/env bash
# Usage: .ci/type-check.sh [TARGET...]
# Type-checks and lints testat for other systems, on Linux.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/cross-toolchain.sh
. .ci/cross-toolchain.sh

[ $# -gt 0 ] || set -- x86_64-pc-windows-msvc aarch64-apple-darwin x86_64-unknown-linux-musl

# Nothing is linked, so empty files can stand in for the C code of dependencies.
export TARGET_{CC,AR,CC_MASM_ASM}="$PWD/.ci/empty-output.sh"
# A real build must not find those files.
CARGO_TARGET_DIR+=-checked

for target in "$@"; do
    echo "== $target"
    std=()
    compgen -G "$rust/lib/rustlib/$target/lib/libstd-*" >/dev/null || std=(-Zbuild-std)
    cross_cargo clippy --locked --target "$target" "${std[@]}" -- -D warnings
done
