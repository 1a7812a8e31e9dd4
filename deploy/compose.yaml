# Three replicas behind nginx. docs/operations.md says what to put in .env and tls/.
name: oceand

services:
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: oceand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=oceand]
      interval: 2s
      retries: 30

  oceand:
    build: ..
    restart: unless-stopped
    deploy:
      replicas: 3
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      OCEAND_DATABASE: postgres://oceand@postgres/oceand
      PGPASSWORD: ${POSTGRES_PASSWORD}
      OCEAND_TOKEN: ${OCEAND_TOKEN:?set it in deploy/.env}
      OCEAND_READ_TOKEN: ${OCEAND_READ_TOKEN:?set it in deploy/.env}
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 15s
    ulimits:
      nofile: 65536

  nginx:
    image: nginx:1.22
    restart: unless-stopped
    depends_on:
      oceand:
        condition: service_healthy
        restart: true # it looks the replicas up when it starts
    ports: ["443:8443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    ulimits:
      nofile: 65536

volumes:
  database:
