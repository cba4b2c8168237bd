version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [errorlint, misspell, revive, unconvert]
  settings:
    misspell:
      ignore-rules: [colour]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
