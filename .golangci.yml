version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, lll, misspell, modernize, nilerr, revive, unconvert, unparam]
  settings:
    lll:
      line-length: 120
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
