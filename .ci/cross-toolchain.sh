# shellcheck shell=bash
# Sourced by the scripts that build for another system. Installs a Rust from conda-forge that has the
# standard libraries for macOS and Windows, and their source for all other targets.

TOOLS=${TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/testat-ci}
rust_version=1.94.0
rust=$TOOLS/rust-$rust_version

# Takes pairs of COMMAND:PACKAGE.
need() {
    for pair in "$@"; do
        command -v "${pair%:*}" >/dev/null || { echo "install ${pair#*:} first" >&2; exit 1; }
    done
}

if [ ! -x "$rust/bin/cargo" ]; then
    need micromamba:micromamba
    micromamba create -qy -p "$rust" -c conda-forge \
        {rust,rust-src,rust-std-x86_64-pc-windows-msvc,rust-std-aarch64-apple-darwin}="$rust_version"
fi

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/cross
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# RUSTC_BOOTSTRAP unlocks -Zbuild-std. It is always set, because a change would rebuild the macros.
cross_cargo() {
    PATH=$rust/bin:$PATH RUSTC_BOOTSTRAP=1 cargo "$@"
}
