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
      - uses: actions/upload-artifact@v7
        with:
          name: fonts
          path: debian

  build:
    needs: fonts
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        include:
          # A Linux download runs on nothing older than the system that built it: this has glibc 2.35.
          - os: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: |
          sh .ci/packages
          # The runner's own copies of Python need a newer glibc, so setup-python must not find them.
          echo AGENT_TOOLSDIRECTORY=/opt/tools >> "$GITHUB_ENV"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: fonts
          path: debian
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python run.py test
      - run: python run.py bundle --debian debian
      - if: runner.os == 'Linux'
        run: .venv/bin/python -m tools.try_install dist/*.tar.xz
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          build/out/RhunDesktop/rhun.exe cards build/cards.pdf
          .venv/Scripts/python -m tools.try_start build/out/RhunDesktop/rhun-desktop.exe
      - if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/*.zip build/unpacked
          app="build/unpacked/Rhun Desktop.app"
          codesign --verify --deep --strict "$app"
          "$app/Contents/MacOS/rhun" cards build/cards.pdf
          .venv/bin/python -m tools.try_start "$app/Contents/MacOS/rhun-desktop"
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" RhunDesktop-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
