# Two servers on one Redis, at ports 8001 and 8002. Either answers for any table.
x-server: &server
  build: .
  environment:
    CROUPIER_REDIS_URL: redis://redis:6379/0
    # The ports are on loopback, so only a proxy on this machine reaches them, and it arrives from the
    # gateway of a network in one of Docker's default ranges.
    CROUPIER_TRUSTED_PROXIES: ${CROUPIER_TRUSTED_PROXIES:-172.16.0.0/12,192.168.0.0/16}
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

services:
  redis:
    image: redis:8-alpine
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"]
    volumes: ["tables:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 10m # Redis answers LOADING until it has read its whole file
    restart: unless-stopped

  croupier-1:
    <<: *server
    ports: ["127.0.0.1:8001:8000"]

  croupier-2:
    <<: *server
    ports: ["127.0.0.1:8002:8000"]

volumes:
  tables:
