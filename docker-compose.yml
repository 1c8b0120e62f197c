# Settings go in a file named .env beside this one: see docs/online.md.
# Write each as NAME='value'. Outside single quotes, Compose takes a $ for a variable and drops it.

x-salient: &salient
  build: .
  restart: unless-stopped
  init: true
  # Holds the secret key, so every container has the same one.
  volumes:
    - data:/data
  env_file: .env
  environment:
    DATABASE_URL: postgres://salient@postgres/salient
    # Apart from the address, where a % would mean something else.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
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

  # HTTPS for SALIENT_URL. It runs only with COMPOSE_PROFILES=https, since it takes both web ports.
  caddy:
    image: caddy:2
    profiles: ["https"]
    restart: unless-stopped
    environment:
      SALIENT_URL: ${SALIENT_URL:-}
      SALIENT_SERVER: web:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      # Its certificates, of which only a few are issued in a week.
      - caddy:/data
    depends_on:
      - web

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
    # When full it drops what is cached, which all has an expiry, and never a queued task.
    command: ["redis-server", "--save", "", "--maxmemory", "128mb", "--maxmemory-policy", "volatile-lru"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli -p $${REDIS_PORT:-6379} ping | grep -q PONG"]
      interval: 5s
      timeout: 5s

volumes:
  caddy:
  data:
  postgres:
