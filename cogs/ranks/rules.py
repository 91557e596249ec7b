"""The points that each rank takes. Ranks count from 1, and 0 is none."""

from bisect import bisect_right

# The milestones that give a point. A day has four at most, and each achievement comes once.
COUNTED = ("mission", "challenge", "achievement")
# The first takes one mission. The last takes a year of five days a week: see `benchmarks.economy`.
THRESHOLDS = (1, 5, 12, 25, 45, 75, 120, 190, 290, 430, 630, 900)
# The server hears of this rank and those above it.
HIGH = 6


def rank_of(points: int) -> int:
    return bisect_right(THRESHOLDS, points)
