"""Only for `python -m holecard`."""
