# docker compose run --rm holecard setup
# docker compose up --detach --build
services:
  holecard:
    build: .
    restart: unless-stopped
    # Without this file, the bot reads the .env that `setup` wrote in the volume.
    env_file:
      - path: .env
        required: false
    volumes:
      - data:/data
    # The bot takes up to 8 s to finish the moves in hand.
    stop_grace_period: 15s
    logging:
      driver: local

volumes:
  data:
    # Fixed, so that the bankrolls are found from a folder of any name, and by `docker run -v holecard:/data`.
    name: holecard
