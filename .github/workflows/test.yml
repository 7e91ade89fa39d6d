name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  source:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task check
      - run: deno task test

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task build --package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: dist
          if-no-files-found: error

  # Each executable is built on its own system, since only a Mac signs one for an Intel Mac, and is run there.
  executable:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task build --target ${{ matrix.target }}
      - name: Install the executable, and deliver through it
        run: deno test -A --no-check tests/release/check.ts -- dist/beckon-*
      - uses: actions/download-artifact@v4
        with:
          name: package
          path: packed
      - name: Install from the npm package, and deliver through it
        run: |
          npm install --prefix unpacked ./packed/beckon-*.tgz
          deno test -A --no-check tests/release/check.ts -- node unpacked/node_modules/beckon/bin/beckon.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error
