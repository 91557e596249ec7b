"""Share: a member posts their profile, or a round of theirs."""
