"""Things to aim for: achievements, missions and the shop's looks."""
