"""How anything runs: events, jobs, the backlog and worker threads. It names no feature."""
