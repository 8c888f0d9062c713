# The bot with its own PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env; see docs/operating.md.
name: talekeeper

services:
  bot:
    build: .
    env_file: .env
    environment:
      TALEKEEPER_DATABASE_URL: postgresql://talekeeper@postgres/talekeeper
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy
    volumes:
      - backups:/data
    # Compose cannot tell a bad token from a crash, so it gives up on either after ten tries.
    restart: on-failure:10
    stop_grace_period: 30s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: talekeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP: while the image sets a new database up, only its socket answers.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "talekeeper"]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  backups:
  postgres:
