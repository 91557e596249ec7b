"""Ranks, which missions, challenges and achievements earn, and which outlast seasons."""
