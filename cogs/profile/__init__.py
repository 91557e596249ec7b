"""`/profile`, and what it leads to: achievements, missions and the shop."""
