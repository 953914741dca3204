services:
  boonkeeper:
    build: .
    restart: unless-stopped
    init: true
    ports:
      - "8000:8000"
    volumes:
      - data:/data
    environment:
      # Set these in a file named .env beside this one. See docs/hosting.md.
      BOONKEEPER_LAN_URL: ${BOONKEEPER_LAN_URL:-}
      BOONKEEPER_PUBLIC_URL: ${BOONKEEPER_PUBLIC_URL:-}
      BOONKEEPER_PROXIES: ${BOONKEEPER_PROXIES:-}
      BOONKEEPER_BACKUPS: ${BOONKEEPER_BACKUPS:-}
      BOONKEEPER_SIGNUP: ${BOONKEEPER_SIGNUP:-}

volumes:
  data:
