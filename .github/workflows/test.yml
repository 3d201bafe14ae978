# Builds the program and runs the tests that need no window, on each system and for each push.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: make set-up-tests
      - if: runner.os != 'Linux'
        run: scripts/set-up
      - name: Run the windowless tests
        run: cargo test --release --locked --no-default-features --no-fail-fast
      - name: Type-check the window
        run: cargo check --release --locked
