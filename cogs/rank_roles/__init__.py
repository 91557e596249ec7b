"""A role for those who have reached a rank."""
