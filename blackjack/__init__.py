"""The game itself. Nothing here does I/O, reads a clock or knows about Discord."""
