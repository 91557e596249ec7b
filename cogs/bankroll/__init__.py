"""A member's chips."""
