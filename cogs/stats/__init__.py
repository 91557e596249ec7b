"""Results: statistics, history and leaderboards."""
