# Needs the three variables below in a .env file beside this one: see docs/running.md.

# Or the project, and so its volumes, would be named for the folder: "docker", like many others.
name: cupboard

x-cupboard: &cupboard
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    CUPBOARD_URL: ${CUPBOARD_URL:?Set it to the public address}
    CUPBOARD_SECRET_KEY: ${CUPBOARD_SECRET_KEY:?Set it to 50 or more random characters}
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a random password}
    DATABASE_URL: postgres://cupboard@postgres:5432/cupboard?connect_timeout=5
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    CUPBOARD_MAIL_FROM: ${CUPBOARD_MAIL_FROM:-}
    CUPBOARD_WEBHOOK_NETWORKS: ${CUPBOARD_WEBHOOK_NETWORKS:-}
    # A proxy on the host arrives from Docker's own network.
    FORWARDED_ALLOW_IPS: 127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - home:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-timing: &timing
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 60s

x-web: &web
  <<: *cupboard
  command: ["cupboard", "serve", "--host", "0.0.0.0", "--port", "8000"]
  ulimits:
    nofile: 65536  # one for each open stream
  healthcheck:
    <<: *timing
    test:
      - CMD
      - python
      - -c
      - >-
        from http.client import HTTPConnection;
        web = HTTPConnection('127.0.0.1', 8000);
        web.request('GET', '/healthz');
        raise SystemExit(web.getresponse().status != 200)

services:
  migrate:
    <<: *cupboard
    command: ["cupboard", "migrate", "--no-input"]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *web
    ports: ["127.0.0.1:8000:8000"]

  web-2:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]

  worker:
    <<: *cupboard
    command: ["cupboard", "worker", "--heartbeat", "heartbeat"]
    deploy:
      replicas: 2
    stop_grace_period: 30s
    healthcheck:
      <<: *timing
      test: ["CMD-SHELL", "find heartbeat -mmin -1 | grep -q ."]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cupboard
      POSTGRES_DB: cupboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to a random password}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *timing
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "cupboard"]

  redis:
    image: redis:7
    restart: unless-stopped
    # It keeps nothing: every job is a row in the database.
    command: ["redis-server", "--port", "6379", "--save", ""]
    healthcheck:
      <<: *timing
      test: ["CMD", "redis-cli", "-h", "127.0.0.1", "-p", "6379", "ping"]

volumes:
  database:
  home:
