"""The drill and the practice table."""
