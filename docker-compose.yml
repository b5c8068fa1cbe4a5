# A team's service on one host. See docs/deploying.md.
name: lutsweep

x-unprivileged: &unprivileged
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: { driver: local }

x-lutsweep: &lutsweep
  <<: *unprivileged
  build: .
  user: lutsweep
  init: true
  read_only: true
  tmpfs: [/tmp]
  pids_limit: 8192
  env_file: [{ path: lutsweep.env, required: false }]
  environment: { LUTSWEEP_SECRETS: /secrets }
  networks: [servers, default] # some tools are downloaded when a job first needs them

services:
  secrets:
    <<: *lutsweep
    command: [make-secrets, /secrets]
    restart: "no"
    volumes: ["secrets:/secrets"]

  postgres:
    <<: *unprivileged
    image: postgres:18
    user: postgres
    command: [postgres, -c, max_connections=500, -c, jit=off]
    environment:
      POSTGRES_USER: lutsweep
      POSTGRES_PASSWORD_FILE: /secrets/postgres-password
      POSTGRES_INITDB_ARGS: --encoding UTF8 --locale C
    shm_size: 256mb
    networks: [servers]
    volumes: ["secrets:/secrets:ro", "postgres:/var/lib/postgresql"]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, because the server that first creates the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lutsweep]
      interval: 5s
      start_period: 2m

  redis:
    <<: *unprivileged
    image: redis:8
    user: redis
    command: [redis-server, /secrets/redis.conf]
    networks: [servers]
    volumes: ["secrets:/secrets:ro"]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli ping | grep -q PONG
      interval: 5s

  migrate:
    <<: *lutsweep
    command: [lutsweep, migrate]
    restart: "no"
    volumes: ["secrets:/secrets:ro"]
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *lutsweep
    command: [lutsweep, serve, --host, 0.0.0.0]
    ports: ["${LUTSWEEP_PUBLISH:-127.0.0.1:8420}:8420"]
    volumes: ["secrets:/secrets:ro", "artifacts:/artifacts", "tools:/tools", "data:/data"]
    depends_on:
      migrate: { condition: service_completed_successfully }
      redis: { condition: service_healthy }
    healthcheck:
      test: python -c "import httpx; httpx.get('http://127.0.0.1:8420/readyz', trust_env=False).raise_for_status()"
      interval: 10s
      start_period: 10m

  worker:
    <<: *lutsweep
    command: [lutsweep, worker, --jobs, "${LUTSWEEP_JOBS:-2}"]
    # Each worker has a /data of its own, for its jobs' folders.
    volumes: ["secrets:/secrets:ro", "artifacts:/artifacts", "tools:/tools", /data]
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      test: find "$$LUTSWEEP_HOME/worker-alive" -mmin -1 | grep -q .
      interval: 10s
      start_period: 2m

networks:
  servers: { internal: true }

volumes:
  artifacts:
  data:
  postgres:
  secrets:
  tools:
