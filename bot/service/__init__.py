"""What members and admins ask for. It knows nothing of Discord. Start at `casino.py`."""
