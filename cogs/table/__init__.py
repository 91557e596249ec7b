"""The table's message: its text, buttons and picture, and keeping it on screen."""
