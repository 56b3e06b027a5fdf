version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, modernize, nilerr, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
