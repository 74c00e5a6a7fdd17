version: "2"

run:
  timeout: 20m
  allow-parallel-runners: true
  build-tags: [faults, install, trained]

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

    # The layers of docs/contributing/layout.md. Each rule lists what its packages
    # may import from this module. Tests may reach further.
    depguard:
      rules:
        leaves:
          files:
            - "${base-path}/internal/contract/**"
            - "${base-path}/internal/base/**"
            - "!${base-path}/internal/base/schema/**"
            - "!$test"
          list-mode: lax
          allow: [cardroom/internal/contract, cardroom/internal/base]
          deny:
            - {pkg: cardroom, desc: "a package imports only from the layers before it"}
            - {pkg: cardroom/internal/base/schema, desc: "schema belongs to a later layer"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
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
          files:
            - "${base-path}/observation/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/room, cardroom/observation
          ]
          deny:
            - {pkg: cardroom, desc: "views are built from room alone"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        records:
          files:
            - "${base-path}/session/record/**"
            - "${base-path}/ledger/points/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/room, cardroom/observation, cardroom/session/record,
            cardroom/ledger/points
          ]
          deny:
            - {pkg: cardroom, desc: "a package imports only from the layers before it"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        poker-text-schema:
          files:
            - "${base-path}/internal/poker/**"
            - "${base-path}/internal/text/**"
            - "${base-path}/internal/base/schema/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text
          ]
          deny:
            - {pkg: cardroom, desc: "a package imports only from the layers before it"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        matchapi:
          files:
            - "${base-path}/internal/matchapi/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text,
            cardroom/internal/matchapi
          ]
          deny:
            - {pkg: cardroom, desc: "a package imports only from the layers before it"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        # The player's side.
        remote:
          files:
            - "${base-path}/internal/remote/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text,
            cardroom/internal/matchapi, cardroom/internal/remote
          ]
          deny:
            - {pkg: cardroom, desc: "the player's side imports only earlier layers, and nothing of the server's"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        client:
          files:
            - "${base-path}/client/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text,
            cardroom/internal/matchapi, cardroom/internal/remote, cardroom/client
          ]
          deny:
            - {pkg: cardroom, desc: "the player's side imports only earlier layers, and nothing of the server's"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        agent:
          files:
            - "${base-path}/internal/agent/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text,
            cardroom/internal/matchapi, cardroom/internal/remote, cardroom/client, cardroom/internal/agent
          ]
          deny:
            - {pkg: cardroom, desc: "the player's side imports only earlier layers, and nothing of the server's"}
            - {pkg: github.com/jackc/pgx, desc: only the server's side knows Postgres}
            - {pkg: github.com/redis, desc: only the server's side knows Redis}
        # The server's side.
        postgres:
          files:
            - "${base-path}/internal/postgres/**"
            - "!**/*test/*.go"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text,
            cardroom/internal/matchapi, cardroom/internal/postgres
          ]
          deny:
            - {pkg: cardroom, desc: "the server's side imports only earlier layers, and nothing of the player's"}
        auth:
          files:
            - "${base-path}/internal/auth/**"
            - "!**/*test/*.go"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/session/record, cardroom/ledger/points, cardroom/internal/poker, cardroom/internal/text,
            cardroom/internal/matchapi, cardroom/internal/postgres, cardroom/internal/auth
          ]
          deny:
            - {pkg: cardroom, desc: "the server's side imports only earlier layers, and nothing of the player's"}
        hub:
          files:
            - "${base-path}/hub/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/internal/poker, cardroom/internal/text, cardroom/internal/matchapi, cardroom/internal/postgres,
            cardroom/internal/auth, cardroom/hub
          ]
          deny:
            - {pkg: cardroom, desc: "a Room's stacks never meet the ledger or a Session"}
        ledger:
          files:
            - "${base-path}/ledger/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/internal/postgres, cardroom/internal/auth,
            cardroom/ledger
          ]
          deny:
            - {pkg: cardroom, desc: "the ledger knows no game"}
        session:
          files:
            - "${base-path}/session/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/internal/poker, cardroom/internal/text, cardroom/internal/matchapi, cardroom/internal/postgres,
            cardroom/internal/auth, cardroom/ledger, cardroom/session
          ]
          deny:
            - {pkg: cardroom, desc: "Rooms and Sessions meet only in later layers"}
        measure:
          files:
            - "${base-path}/internal/measure/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/internal/poker, cardroom/internal/text, cardroom/internal/matchapi, cardroom/internal/postgres,
            cardroom/internal/auth, cardroom/hub, cardroom/ledger, cardroom/session, cardroom/internal/measure
          ]
          deny:
            - {pkg: cardroom, desc: "the server's side imports only earlier layers, and nothing of the player's"}
        web:
          files:
            - "${base-path}/web/**"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/internal/poker, cardroom/internal/text, cardroom/internal/matchapi, cardroom/internal/auth,
            cardroom/hub, cardroom/ledger, cardroom/session, cardroom/internal/measure, cardroom/web
          ]
          deny:
            - {pkg: cardroom, desc: "the server's side imports only earlier layers, and nothing of the player's"}
            - {pkg: github.com/jackc/pgx, desc: web only translates; internal/server builds the stores}
        server:
          files:
            - "${base-path}/internal/server/**"
            - "!**/*test/*.go"
            - "!$test"
          list-mode: lax
          allow: [
            cardroom/internal/contract, cardroom/internal/base, cardroom/room, cardroom/observation,
            cardroom/internal/poker, cardroom/internal/text, cardroom/internal/matchapi, cardroom/internal/postgres,
            cardroom/internal/auth, cardroom/hub, cardroom/ledger, cardroom/session, cardroom/internal/measure,
            cardroom/web, cardroom/internal/server
          ]
          deny:
            - {pkg: cardroom, desc: "the server's side imports only earlier layers, and nothing of the player's"}
        product:
          files: ["!$test", "!**/*test/*.go", "!${base-path}/internal/testkit/**", "!${base-path}/internal/e2e/**"]
          deny:
            - {pkg: cardroom/internal/testkit, desc: for tests only}
            - {pkg: cardroom/internal/e2e, desc: for tests only}
            - {pkg: cardroom/internal/postgres/pgtest, desc: for tests only}
            - {pkg: cardroom/internal/server/servertest, desc: for tests only}
