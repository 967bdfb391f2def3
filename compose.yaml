# Settings go in .env beside this file. See docs/hosting.md.
services:
  app:
    build: .
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      DEBATE_DATABASE_URL: postgresql://debate@database/debate
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      STREAMLIT_BROWSER_SERVER_ADDRESS: ${DOMAIN:?Set DOMAIN in .env}
      FORWARDED_ALLOW_IPS: "*" # Only Caddy can reach the app, and it gives each visitor's own address.
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    # By default, a failed statement can put the spec's text in the log.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: debate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=debate]
      interval: 3s
      retries: 20

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [app]

volumes:
  database:
  certificates:
