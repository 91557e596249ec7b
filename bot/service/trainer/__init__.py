"""Learning with the coach at no stake: the drill and the practice table."""
