# Builds and tests the binaries of a tag, each on its own system, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, ending: "" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, ending: "" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, ending: "" }
          - { runner: macos-15, target: aarch64-apple-darwin, ending: "" }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, ending: .exe }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      ENDING: ${{ matrix.ending }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: denoland/setup-deno@v2
        with: { deno-version: 2.9.6 }
      - run: deno task compile "$TARGET"
      - run: deno task compile:bun "dist/fastcontext-bun-$TARGET$ENDING"
      - name: Check the version, and run the black-box tests on both binaries
        run: |
          for program in "dist/fastcontext-$TARGET$ENDING" "dist/fastcontext-bun-$TARGET$ENDING"; do
            test "$("$program" --version)" = "fastcontext ${GITHUB_REF_NAME#v}"
            FASTCONTEXT_TEST_PROGRAM=$program deno test -A --no-check --parallel test/black_box/
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/fastcontext-*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v4
        with: { path: dist/release, merge-multiple: true }
      - name: Add the npm package, the licences and the checksums
        run: |
          npm pack --pack-destination dist/release
          cp dist/LICENCES.txt dist/release/
          cd dist/release
          sha256sum -- * > ../SHA256SUMS
          mv ../SHA256SUMS .
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
