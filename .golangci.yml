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
          files: ["**/browser/**/*.go", "**/browser/*.go", "!$test"]
          list-mode: lax
          allow: [abrowse/browser]
          deny: [{ pkg: abrowse/, desc: the controller knows no engine and no front end }]
        engines:
          files: ["**/chromium/**", "**/native/**", "**/dia/**", "**/safari/**", "**/fakehome/**", "!$test"]
          deny: [{ pkg: abrowse/internal, desc: an engine knows only the controller }]
        session:
          files: ["**/internal/session/**", "**/internal/boundary/**", "!$test"]
          deny:
            - { pkg: abrowse/internal/command, desc: commands call sessions and the boundary }
            - { pkg: abrowse/internal/daemon, desc: the daemon calls sessions }
        command:
          files: ["**/internal/command/**", "!$test"]
          deny:
            - { pkg: abrowse/internal/daemon, desc: the daemon calls commands }
            - { pkg: abrowse/chromium, desc: no command asks which engine it has }
            - { pkg: abrowse/native, desc: no command asks which engine it has }
        front-ends:
          files: ["**/internal/tool/**", "**/internal/mcp/**", "!$test"]
          deny:
            - { pkg: abrowse/chromium, desc: a front end holds no browser logic }
            - { pkg: abrowse/native, desc: a front end holds no browser logic }
        product:
          files: ["!$test", "!**/internal/browsertest/**", "!**/evals/**"]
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
