#!/usr/bin/env bash
# Builds a static testat with musl in debug, and grades with it at each sandbox level.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/cross-toolchain.sh
. .ci/cross-toolchain.sh
need musl-gcc:musl-tools file:file jq:jq

target=x86_64-unknown-linux-musl
testat=$CARGO_TARGET_DIR/$target/debug/testat

# -Zbuild-std leaves out musl and the unwinder, so Debian's and gcc's stand in.
libraries=$rust/lib/rustlib/$target/lib/self-contained
mkdir -p "$libraries"
cp /usr/lib/x86_64-linux-musl/{*.o,libc.a} "$(gcc -print-file-name=crtbeginS.o)" "$(gcc -print-file-name=crtendS.o)" "$libraries"
cp "$(gcc -print-file-name=libgcc_eh.a)" "$libraries/libunwind.a"
# That unwinder asks glibc for this. With the stand-in, a panic aborts.
echo 'int _dl_find_object(void) { return -1; }' | gcc -c -fPIC -x c - -o "$libraries/find-object.o"
ar r "$libraries/libunwind.a" "$libraries/find-object.o"

TARGET_CC=musl-gcc cross_cargo build --locked -Zbuild-std --target "$target"
file "$testat" | grep -E 'static(ally|-pie) linked'
for level in namespaces landlock none; do
    .ci/try-binary.sh "$testat" --sandbox "$level"
done
echo "== All marks are right"
