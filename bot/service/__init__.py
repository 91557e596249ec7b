"""The service that runs tables. It knows nothing of Discord: it announces changes, and cogs show them."""
