"""Letting go of old rounds, shoes and ledger lines. No balance, statistic or net between members changes."""

from typing import NamedTuple


class Found(NamedTuple):
    """A row that may be due. Rows are found in the order of their ids, which is nearly that of their age."""

    id: int
    guild_id: int
    old: bool
