"""How anything runs: transactions, events, jobs, the backlog and worker threads. It names no feature."""
