"""Learning the game: help, the rules and the strategy chart."""
