name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The linters' verdicts depend on their versions, so this uses the system that the scripts name.
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install cmocka pkgconf sdl2 libpng zstd expat jansson
      # Apple's compiler has warnings of its own, which must not hide the tests' results.
      - run: env -u CI scripts/test --quick
      - run: cmake -S . -B build/all && cmake --build build/all -j 3

  msvc:
    runs-on: windows-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        platform: [x64, Win32]
        config: [Debug, Release]
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S tests/same/standalone -B build -A ${{ matrix.platform }}
      - run: cmake --build build --config ${{ matrix.config }}
      - run: ctest --test-dir build -C ${{ matrix.config }} --output-on-failure --no-tests=error
