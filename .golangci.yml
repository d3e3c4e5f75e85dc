version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, revive, unconvert, usetesting]
  settings:
    # A test's own folder has too long a name for a socket's path.
    usetesting:
      os-mkdir-temp: false
    misspell:
      mode: restricted
    # Imports point one way: front end → daemon → command → session → driver → browser.
    depguard:
      rules:
        controller:
          files: ["${base-path}/browser/**/*.go", "${base-path}/browser/*.go", "!$test"]
          list-mode: lax
          allow: [abrowse/browser, abrowse/internal/basic]
          deny: [{ pkg: abrowse/, desc: the controller knows no engine and no front end }]
        engines:
          files: ["${base-path}/chromium/**", "${base-path}/native/**", "${base-path}/dia/**", "${base-path}/safari/**", "${base-path}/fakehome/**", "!$test"]
          list-mode: lax
          allow: [abrowse/internal/basic]
          deny: [{ pkg: abrowse/internal, desc: an engine knows only the controller }]
        below-commands:
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/{command,replay,daemon,doctor,cli,mcp,tool}/**"
            - "!$test"
          deny:
            - { pkg: abrowse/internal/command, desc: commands call sessions and the features' packages }
            - { pkg: abrowse/internal/daemon, desc: the daemon calls commands }
        command:
          files: ["${base-path}/internal/command/**", "!$test"]
          deny:
            - { pkg: abrowse/internal/daemon, desc: the daemon calls commands }
            - { pkg: abrowse/chromium, desc: no command asks which engine it has }
            - { pkg: abrowse/native, desc: no command asks which engine it has }
        below-front-ends:
          files: ["!${base-path}/internal/cli/**", "!${base-path}/cmd/**", "!$test"]
          deny:
            - { pkg: abrowse/internal/cli, desc: only main calls the command line }
            - { pkg: abrowse/internal/mcp, desc: only the command line starts a front end }
            - { pkg: abrowse/internal/tool, desc: only the command line starts a front end }
        front-ends:
          files: ["${base-path}/internal/tool/**", "${base-path}/internal/mcp/**", "!$test"]
          deny:
            - { pkg: abrowse/chromium, desc: a front end holds no browser logic }
            - { pkg: abrowse/native, desc: a front end holds no browser logic }
        before-main:
          files: ["${base-path}/cmd/abrowse/early/**", "${base-path}/internal/{express,places}/**", "!$test"]
          list-mode: strict
          # Each of these starts before the libraries do. fmt and path/filepath would not.
          allow: [abrowse/internal/express, abrowse/internal/places, bufio, bytes, cmp, encoding/binary, errors, io$, os$, path$, runtime$, strconv, strings, sync$, syscall, time]
        product:
          files: ["!$test", "!${base-path}/internal/browsertest/**", "!${base-path}/evals/**"]
          deny: [{ pkg: abrowse/internal/browsertest, desc: it is for tests }]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # A method that implements an interface is documented there.
      - linters: [revive]
        text: "exported method"

formatters:
  enable: [gofmt]
