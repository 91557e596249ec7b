"""Tournaments as members see them: the sign-up, the standings and the threads."""
