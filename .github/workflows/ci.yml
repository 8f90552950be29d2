name: CI
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container: golang:1.26 # Debian, whose packages .ci/run installs
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: .ci/cross
  sandbox:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -v ./cmd/internal/grading/sandbox ./cmd/internal/grading/program
        env:
          QUEENS_CI: 1 # a sandbox that does not start fails, and is not skipped
      - run: go test -v ./cmd/internal/grading/source
      - run: go test ./cmd/queens -run TestScripts/merge-pattern
  arm:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: test "$(go env GOHOSTARCH)" = arm64
      - run: go vet ./generated/...
      - run: go test -short ./...
      - run: go test -timeout 30m ./gen/... ./solvers/... ./verify/...
      - run: go test ./solvers -run '^$' -bench '^Benchmark(Count|List)$/solver=(lattice|sweep)'
