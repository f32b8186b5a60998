version: "2"
linters:
  default: standard
  settings:
    errcheck:
      exclude-functions:
        # It never fails.
        - (*github.com/hibana-go/hibana/emitters.System).Close
formatters:
  enable:
    - gofmt
