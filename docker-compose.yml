# Settings go in a file named .env beside this one: see docs/hosting.md.

x-salient: &salient
  build: .
  restart: unless-stopped
  init: true
  # Holds the secret key, so every container has the same one.
  volumes:
    - data:/data
  env_file: .env
  environment:
    DATABASE_URL: postgres://salient:${POSTGRES_PASSWORD:?Set it in .env}@postgres/salient
    REDIS_URL: redis://redis:6379/0
    SALIENT_DATA_DIR: /data
    SALIENT_HOST: 0.0.0.0
    SALIENT_PORT: "8000"

x-worker: &worker
  <<: *salient
  # The web process is healthy only once it has migrated.
  depends_on:
    web:
      condition: service_healthy
  stop_grace_period: 30s
  healthcheck:
    test: ["CMD-SHELL", "celery -A salient inspect ping --timeout 10 -d celery@$$HOSTNAME"]
    interval: 60s
    timeout: 30s
    start_period: 30s

services:
  web:
    <<: *salient
    command: ["salient", "serve"]
    # Loopback only: the proxy's headers are believed, so nothing else may reach this port.
    ports:
      - "127.0.0.1:${WEB_PORTS:-8000}:8000"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - |
          import http.client, os, sys
          site = http.client.HTTPConnection("127.0.0.1", int(os.environ["SALIENT_PORT"]))
          site.request("GET", "/healthz")
          sys.exit(site.getresponse().status != 200)
      interval: 10s
      timeout: 5s
      start_period: 120s

  # Closes phases, and nothing else.
  worker:
    <<: *worker
    command: ["celery", "-A", "salient", "worker", "--queues", "clock", "--concurrency", "2"]

  # Mail, webhooks and simulations.
  slow-worker:
    <<: *worker
    command: ["celery", "-A", "salient", "worker", "--queues", "celery", "--concurrency", "2"]

  beat:
    <<: *worker
    command: ["celery", "-A", "salient", "beat"]
    healthcheck:
      # A beat that is sending tasks saves its schedule every three minutes.
      test: ["CMD-SHELL", "find \"$$SALIENT_DATA_DIR\" -name 'celerybeat-*' -mmin -5 | grep -q ."]
      interval: 60s
      timeout: 5s
      start_period: 30s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: salient
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "salient"]
      interval: 5s
      timeout: 5s
      start_period: 60s

  # Saves nothing: deadlines and unsent mail are rows, which the next sweep finds again.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli -p $${REDIS_PORT:-6379} ping | grep -q PONG"]
      interval: 5s
      timeout: 5s

volumes:
  data:
  postgres:
