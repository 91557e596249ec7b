"""The shop, and its looks."""
