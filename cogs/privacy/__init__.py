"""A member's data and breaks, and how long a server's data is kept."""
