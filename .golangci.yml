version: "2"

run:
  timeout: 20m
  allow-parallel-runners: true

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - gocyclo
    - lll
    - makezero
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign

  exclusions:
    presets: [std-error-handling] # Close, Flush, Remove and printing
    rules:
      # Only the rules have to be pure.
      - linters: [forbidigo]
        path-except: ^room/
      - linters: [forbidigo, gocyclo]
        path: _test\.go$
      # A struct tag cannot be broken across lines.
      - linters: [lll]
        source: '`\w+:".*"`$'

  settings:
    errcheck:
      exclude-functions:
        - (github.com/jackc/pgx/v5.Tx).Rollback
        - (*github.com/coder/websocket.Conn).CloseNow
    errorlint:
      errorf: false # %v is how an error is kept from being unwrapped
    gocritic:
      disabled-checks: [ifElseChain]
    gocyclo:
      min-complexity: 25
    lll:
      line-length: 140
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^rand\.(Exp|Float|Int|N$|Norm|Perm|Shuffle|Uint)
          pkg: ^math/rand/v2$
          msg: the rules draw only from a seed that they are given
        - pattern: ^(fmt\.Print.*|print|println)$
          msg: the rules do no I/O

    # Imports point one way: cmd > web > hub > observation > room, and
    # web > session > ledger. Tests may reach further.
    depguard:
      rules:
        room:
          files: ["${base-path}/room/**", "!$test"]
          list-mode: lax
          allow: [cardroom/room, cardroom/internal/contract/problem, math/rand/v2]
          deny:
            - {pkg: cardroom, desc: "the rules depend on nothing else, and a Room's stacks never meet the ledger"}
            - {pkg: time, desc: the rules have no clock; time-outs are inputs}
            - {pkg: context, desc: the rules never wait}
            - {pkg: net, desc: the rules do no I/O}
            - {pkg: os, desc: the rules do no I/O}
            - {pkg: syscall, desc: the rules do no I/O}
            - {pkg: log, desc: the rules do no I/O}
            - {pkg: database, desc: the rules do no I/O}
            - {pkg: github.com, desc: the rules use only the standard library}
            - {pkg: go.uber.org, desc: the rules use only the standard library}
            - {pkg: crypto/rand, desc: seeds are inputs}
            - {pkg: math/rand$, desc: seeds are inputs}
        observation:
          files: ["${base-path}/observation/**", "!$test"]
          deny:
            - {pkg: cardroom/hub, desc: views are built from room alone}
            - {pkg: cardroom/session, desc: views are built from room alone}
            - {pkg: cardroom/ledger, desc: views are built from room alone}
        hub:
          files: ["${base-path}/hub/**", "!$test"]
          deny:
            - {pkg: cardroom/ledger, desc: a Room's stacks never meet the ledger}
            - {pkg: cardroom/session, desc: Rooms and Sessions meet only in web}
        session:
          files: ["${base-path}/session/**", "!$test"]
          deny:
            - {pkg: cardroom/hub, desc: Rooms and Sessions meet only in web}
        ledger:
          files: ["${base-path}/ledger/**", "!$test"]
          deny:
            - {pkg: cardroom/room, desc: the ledger knows no game}
            - {pkg: cardroom/observation, desc: the ledger knows no game}
            - {pkg: cardroom/hub, desc: the ledger knows no game}
            - {pkg: cardroom/session, desc: the ledger knows no game}
        below-web:
          files:
            - ${base-path}/observation/**
            - ${base-path}/hub/**
            - ${base-path}/session/**
            - ${base-path}/ledger/**
          deny:
            - {pkg: cardroom/web, desc: "web calls this package, never the reverse"}
        product:
          files: ["!$test", "!**/*test/*.go", "!${base-path}/internal/testkit/testenv/**"]
          deny:
            - {pkg: cardroom/internal/testkit/testenv, desc: for tests only}
            - {pkg: cardroom/internal/postgres/pgtest, desc: for tests only}
            - {pkg: github.com/alicebob/miniredis, desc: for tests only}
