# cardroom with its own Postgres and Redis, on http://localhost:8080.
#
#   docker compose up --build --wait
#   docker compose exec cardroom cardroom owner add NAME    # prints a token
#
# Only cardroom's port is published, and only on loopback. To sign people in through
# a provider, add its variables below together with CARDROOM_ALLOW, such as "@example.com".
name: cardroom

services:
  cardroom:
    build: .
    environment:
      CARDROOM_DATABASE_URL: postgres://cardroom@postgres:5432/cardroom?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:-cardroom} # outside the URL, it needs no escaping
      CARDROOM_REDIS_URL: redis://redis:6379/0
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s # time to drain
    restart: unless-stopped

  postgres:
    image: postgres:17
    # The last two keep rows, and so seeds and hole cards, out of its log.
    command: >-
      postgres -c shared_buffers=256MB -c max_wal_size=2GB -c checkpoint_timeout=15min -c jit=off
      -c log_error_verbosity=terse -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: cardroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-cardroom}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the socket also answers during the first set-up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardroom]
      interval: 2s
      retries: 60
    stop_grace_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    # It holds nothing that Postgres cannot rebuild.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  postgres:
