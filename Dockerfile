FROM --platform=$BUILDPLATFORM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS
ARG TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -o /out/cardroom ./cmd/cardroom

FROM debian:trixie-slim
# Postgres is here so that the image works alone, without CARDROOM_DATABASE_URL.
# Its major version is fixed, because only that version opens the data in /data.
RUN mkdir -p /etc/postgresql-common/createcluster.d \
    && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.d/none.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates curl postgresql-17 tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 cardroom \
    && useradd --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin cardroom \
    && install -d -o cardroom -g cardroom -m 0700 /data
COPY --from=build /out/cardroom /usr/local/bin/cardroom

USER 10001:10001
WORKDIR /data
VOLUME /data
ENV CARDROOM_LISTEN=0.0.0.0:8080 CARDROOM_DATA=/data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD curl --fail --silent --noproxy '*' \
        "http://127.0.0.1:$(printenv CARDROOM_LISTEN | sed 's/.*://')/readyz" || exit 1
ENTRYPOINT ["tini", "--", "cardroom"]
CMD ["serve"]
