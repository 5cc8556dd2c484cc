# Tests the app and builds its downloads on each system. For a tag, it drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fonts:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update -qq && sh tools/bundle/fonts.sh debian
      - uses: actions/upload-artifact@v4
        with:
          name: fonts
          path: debian

  build:
    needs: fonts
    strategy:
      fail-fast: false
      matrix:
        # A Linux download runs on nothing older than the system that built it.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          name: fonts
          path: ${{ runner.temp }}/debian
      - if: runner.os == 'Linux'
        run: sudo sh .ci/packages
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python run.py test
      - run: python run.py bundle --debian "${{ runner.temp }}/debian"
      - if: runner.os == 'Linux'
        run: .venv/bin/python -m tools.try_install dist/*.tar.xz
      - if: runner.os == 'Windows'
        run: build/out/RhunDesktop/rhun.exe cards build/cards.pdf
      - if: runner.os == 'macOS'
        run: dist/"Rhun Desktop.app"/Contents/MacOS/rhun cards build/cards.pdf
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.os }}
          path: dist/RhunDesktop-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" RhunDesktop-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
