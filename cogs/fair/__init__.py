"""Checking the shuffle."""
