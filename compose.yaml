# docker compose up -d --build. docs/install.md has the recipe.
name: doublets

services:
  bot:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    environment:
      # In the volume, whatever .env says. The ledger goes there on PostgreSQL too.
      DOUBLETS_DATABASE: /data/doublets.db
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  # It publishes no port, and refuses to make its database until .env gives it a password.
  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: doublets
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=doublets]
      interval: 5s
      retries: 12

volumes:
  data:
    name: doublets
  postgres:
