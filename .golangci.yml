version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocritic:
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/cmd/internal/lintrules/rules.go
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      ignore-rules: [colour]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable # generated code is linted like the rest
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
run:
  allow-parallel-runners: true
  relative-path-mode: gomod
