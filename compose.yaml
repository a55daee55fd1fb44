# A Dask cluster for sdgcount. docs/cluster.md explains it.
#
#   export WORKERS=4
#   docker compose run --rm sdgcount run
#
# No port is published: whoever reaches the scheduler can run code on the workers.
name: sdgcount

x-service: &service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# Passed on from the shell where they are set, for s3:// addresses.
x-store: &store
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_SESSION_TOKEN:
  AWS_DEFAULT_REGION:
  AWS_ENDPOINT_URL:

services:
  scheduler:
    <<: *service
    entrypoint: [dask, scheduler]
    command: [--host, scheduler, --port, "8786", --no-dashboard, --dashboard-address, "127.0.0.1:0"]
    environment:
      DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL: 60s
      DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES: "1"
      DASK_DISTRIBUTED__ADMIN__LOW_LEVEL_LOG_LENGTH: "0"
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('scheduler', 8786))"]
      interval: 5s
      retries: 12
    restart: unless-stopped

  # Workers mount nothing: they are sent each PDF, or read it from the store.
  worker:
    <<: *service
    entrypoint: [dask, worker]
    command:
      ["tcp://scheduler:8786", --nthreads, "1", --memory-limit, 2GB,
       --no-dashboard, --dashboard-address, "127.0.0.1:0"]
    environment: *store
    depends_on:
      scheduler: { condition: service_healthy }
    deploy:
      replicas: ${WORKERS:-2}  # not --scale, which `compose run` would undo
    restart: unless-stopped

  sdgcount:
    <<: *service
    profiles: [command]
    command: [run]
    # So that the results belong to you.
    user: "${HOST_UID:-1000}:${HOST_GID:-1000}"
    volumes:
      - "${STUDY:-.}:/study"
    environment:
      <<: *store
      SDGCOUNT_SCHEDULER: tcp://scheduler:8786
      # Workers may still be starting.
      DASK_DISTRIBUTED__SCHEDULER__NO_WORKERS_TIMEOUT: 2 minutes
    depends_on:
      scheduler: { condition: service_healthy }
      worker: { condition: service_started }
