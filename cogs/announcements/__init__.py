"""Tells the lobby's channel of rare things."""
