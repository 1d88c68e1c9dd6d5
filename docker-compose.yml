# Run deploy/make-secrets.sh first. See docs/deployment.md.
name: pagehound

include:
  - deploy/compose.gpu.yml

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-variables: &variables
  PAGEHOUND_HOST: 0.0.0.0
  PAGEHOUND_PORT: "8470"
  PAGEHOUND_HEALTH_PORT: "8471"
  PAGEHOUND_HOME: /var/lib/pagehound
  PAGEHOUND_DOWNLOADS: /var/cache/pagehound
  HF_HOME: /var/cache/pagehound/huggingface
  PAGEHOUND_DATABASE_URL: postgresql://pagehound_app:${POSTGRES_APP_PASSWORD:?run deploy/make-secrets.sh}@postgres:5432/pagehound
  PAGEHOUND_BROKER_URL: amqp://pagehound:${RABBITMQ_PASSWORD:?run deploy/make-secrets.sh}@rabbitmq:5672/%2F
  PAGEHOUND_S3_URL: http://minio:9000
  PAGEHOUND_S3_ACCESS_KEY: ${S3_ACCESS_KEY:?run deploy/make-secrets.sh}
  PAGEHOUND_S3_SECRET_KEY: ${S3_SECRET_KEY:?run deploy/make-secrets.sh}
  PAGEHOUND_MODEL_URL: ${PAGEHOUND_MODEL_URL:-}
  PAGEHOUND_MODEL: ${PAGEHOUND_MODEL:-}
  PAGEHOUND_MODEL_API_KEY: ${PAGEHOUND_MODEL_API_KEY:-}
  PAGEHOUND_CAPTIONING_MODEL_URL: ${PAGEHOUND_CAPTIONING_MODEL_URL:-}
  PAGEHOUND_CAPTIONING_MODEL: ${PAGEHOUND_CAPTIONING_MODEL:-}
  PAGEHOUND_LAYOUT_URL: ${PAGEHOUND_LAYOUT_URL:-}
  PAGEHOUND_VISUAL_URL: ${PAGEHOUND_VISUAL_URL:-}
  PAGEHOUND_VISUAL_MODEL: ${PAGEHOUND_VISUAL_MODEL:-}
  PAGEHOUND_EMBEDDING_URL: ${PAGEHOUND_EMBEDDING_URL:-}
  PAGEHOUND_EMBEDDING_MODEL: ${PAGEHOUND_EMBEDDING_MODEL:-}
  PAGEHOUND_WEBHOOK_NETWORKS: ${PAGEHOUND_WEBHOOK_NETWORKS:-}
  PAGEHOUND_WEBHOOK_SECONDS: ${PAGEHOUND_WEBHOOK_SECONDS:-}
  PAGEHOUND_WEBHOOKS_PER_TENANT: ${PAGEHOUND_WEBHOOKS_PER_TENANT:-}
  PAGEHOUND_TRACE_URL: ${PAGEHOUND_TRACE_URL:-http://127.0.0.1:${TRACES_PORT:-16686}/trace/{trace_id}}
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318
  DO_NOT_TRACK: "1"

x-probe:
  - &probe "import sys, urllib.request as web; web.build_opener(web.ProxyHandler({})).open(sys.argv[1], timeout=4)"

x-timing: &timing
  interval: 10s
  timeout: 8s
  retries: 5
  start_period: 90s

x-pagehound: &pagehound
  <<: *confined
  build: {context: ., dockerfile: deploy/Dockerfile, target: server}
  user: "10001:10001"
  init: true
  environment: *variables
  # Not .env, which holds the password of the database's owner.
  env_file: [{path: deploy/settings.env, required: false}]
  # Only a cache of public models: no role needs what another wrote.
  volumes: ["downloads:/var/cache/pagehound"]

x-role: &role
  <<: *pagehound
  stop_grace_period: 60s
  depends_on:
    migrate: {condition: service_completed_successfully}
  healthcheck:
    <<: *timing
    test: [CMD, python, -c, *probe, "http://127.0.0.1:8471/healthz"]

services:
  api:
    <<: *role
    command: [serve, api]
    ports: ["127.0.0.1:${API_PORT:-8470}:8470"]
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, *probe, "http://127.0.0.1:8470/readyz"]
  ingestion:
    <<: *role
    build: {context: ., dockerfile: deploy/Dockerfile, target: ingestion}
    command: [serve, ingestion]
  captioning: {<<: *role, command: [serve, captioning]}
  belief: {<<: *role, command: [serve, belief]}
  explorer: {<<: *role, command: [serve, explorer]}
  refiner: {<<: *role, command: [serve, refiner]}
  reflector: {<<: *role, command: [serve, reflector]}
  dispatcher: {<<: *role, command: [serve, dispatcher]}

  migrate:
    <<: *pagehound
    command: [migrate]
    restart: "no"
    environment:
      <<: *variables
      PAGEHOUND_DATABASE_ADMIN_URL: postgresql://pagehound_owner:${POSTGRES_OWNER_PASSWORD:?run deploy/make-secrets.sh}@postgres:5432/pagehound
    depends_on:
      postgres: {condition: service_healthy}
      rabbitmq: {condition: service_healthy}
      minio: {condition: service_healthy}

  postgres:
    <<: *confined
    image: pgvector/pgvector:0.8.2-pg18-trixie
    user: postgres
    # Terse logs, because parameters and failing rows can hold a document's text.
    command: postgres -c max_connections=200 -c log_error_verbosity=terse -c log_min_error_statement=panic
    environment:
      POSTGRES_DB: pagehound
      # The image makes this user a superuser, so the migration can create the vector extension.
      POSTGRES_USER: pagehound_owner
      POSTGRES_PASSWORD: ${POSTGRES_OWNER_PASSWORD:?run deploy/make-secrets.sh}
      POSTGRES_INITDB_ARGS: --auth=scram-sha-256
    shm_size: 256m
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *timing
      # Over TCP, since the image's set-up server answers on the Unix socket before the real one starts.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pagehound_owner, --dbname=pagehound]

  rabbitmq:
    <<: *confined
    image: rabbitmq:4.2.5-alpine
    user: rabbitmq
    # Its data is filed under the host's name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: pagehound
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?run deploy/make-secrets.sh}
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    healthcheck:
      <<: *timing
      test: [CMD, nc, -z, 127.0.0.1, "5672"]

  minio:
    <<: *confined
    build: {context: deploy, dockerfile: Dockerfile.minio}
    user: "10001:10001"
    command: [server, /objects]
    environment:
      MINIO_ROOT_USER: ${S3_ACCESS_KEY:?run deploy/make-secrets.sh}
      MINIO_ROOT_PASSWORD: ${S3_SECRET_KEY:?run deploy/make-secrets.sh}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
      MINIO_CALLHOME_ENABLE: "off"
    volumes: ["objects:/objects"]
    healthcheck:
      <<: *timing
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:9000/minio/health/cluster"]

  collector:
    <<: *confined
    build: {context: deploy, dockerfile: Dockerfile.collector}
    user: "10001:10001"
    ports: ["127.0.0.1:${METRICS_PORT:-8889}:8889"]
    healthcheck:
      <<: *timing
      test: [CMD, /busybox, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:13133/"]

  jaeger:
    <<: *confined
    image: jaegertracing/jaeger:2.19.0
    user: "10001"
    ports: ["127.0.0.1:${TRACES_PORT:-16686}:16686"]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:13133/status"]

volumes:
  downloads:
  objects:
  postgres:
  rabbitmq:
