# A tag such as v0.1.0 drafts a release. Started by hand, this only builds and tries the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  install:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The tag names the crate's version
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - run: rustup update stable && rustup default stable
      - run: .ci/try-install.sh --debug

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, levels: namespaces landlock none }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, levels: namespaces landlock none }
          - { target: aarch64-apple-darwin, runner: macos-15, levels: none }
          - { target: x86_64-apple-darwin, runner: macos-15-intel, levels: none }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, levels: none, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      LEVELS: ${{ matrix.levels }}
      BINARY: target/${{ matrix.target }}/release/testat${{ matrix.suffix }}
    steps:
      - name: Keep the line ends of the files that the binary embeds
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - name: Install musl, and allow user namespaces
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Link Windows' C runtime in, so that students need not install it
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - run: rustup update stable --no-self-update && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: The binary is static
        if: runner.os == 'Linux'
        run: file "$BINARY" | grep -E 'static(ally|-pie) linked'
      - name: Grade with each bundled exercise
        run: for level in $LEVELS; do .ci/try-binary.sh "$BINARY" --sandbox "$level"; done
      - run: .ci/archive.sh "$BINARY" "$TARGET" target/archives
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/archives
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: [install, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum testat-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes testat-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
