# Textport, PostgreSQL, and Caddy for HTTPS. Put these in deploy/.env:
#   TEXTPORT_HOST=docs.example.com
#   POSTGRES_PASSWORD=<the output of: openssl rand -hex 24>
# `docker compose up --detach` starts it, and `docker compose logs textport` shows the first account's link.

name: textport

services:
  textport:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      TP_PUBLIC_URL: https://${TEXTPORT_HOST:?name the public host}
      TP_DATABASE: postgres://textport:${POSTGRES_PASSWORD:?choose a password}@postgres/textport
      # Only this file's containers can reach the port.
      TP_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      TP_LOG_FORMAT: json
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Reaps a Tesseract whose worker was ended.
    init: true
    stop_grace_period: 140s
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: textport
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=textport]
      interval: 5s
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      TEXTPORT_HOST: ${TEXTPORT_HOST}
      TEXTPORT_NODES: textport:8080
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    restart: unless-stopped

volumes:
  caddy:
  data:
  postgres:
