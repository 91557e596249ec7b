"""Letting go of old rounds, shoes and ledger lines. No balance, statistic or net between members changes."""
