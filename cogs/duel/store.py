"""Each pair's running score, and the challenges that were not accepted."""

from typing import NamedTuple

from sqlalchemy import Boolean, Column, Connection, Index, Table, delete, insert, select, update

from db import member_rows
from db.columns import DAY, Data, OnDeletion, account, key, member_table, moment, number, user_table


def _export(name: str, rows: list[Data], *columns: str) -> Data:
    """Without who the others are, which is their data."""
    return {name: [{column: row[column] for column in columns} for row in rows]}


# A pair has two rows, one from each side.
scores = member_table(
    "duel_scores",
    account("opponent_id", primary_key=True),
    number("wins"),
    number("losses"),
    Index(None, "opponent_id"),
    export=lambda rows: _export("duel_scores", rows, "wins", "losses"),
)
# They are the target's rows, so that a challenger who deletes their data earns no more pings.
challenges: Table = user_table(
    "duel_challenges",
    key("user_id"),
    key("interaction_id"),
    account("challenger_id"),
    moment("made_at"),
    Column("declined", Boolean, nullable=False),
    export=lambda rows: _export("duel_challenges", rows, "made_at", "declined"),
    expired=lambda now: challenges.c.made_at <= now - DAY,
)
# When a member who deleted their data last made one, since their return could otherwise pester anew.
pauses = member_table("duel_pauses", moment("made_at"), on_deletion=OnDeletion.RESTORE_ON_RETURN)


class Unaccepted(NamedTuple):
    user_id: int
    challenger_id: int
    made_at: int
    declined: bool = False


def score(connection: Connection, account_id: int, opponent_id: int) -> tuple[int, int]:
    pair = scores.c.account_id == account_id, scores.c.opponent_id == opponent_id
    row = connection.execute(select(scores).where(*pair)).first()
    return (row.wins, row.losses) if row else (0, 0)


def count_win(connection: Connection, winner_id: int, loser_id: int) -> None:
    wins, losses = score(connection, winner_id, loser_id)
    member_rows.save(connection, scores, winner_id, opponent_id=loser_id, wins=wins + 1, losses=losses)
    member_rows.save(connection, scores, loser_id, opponent_id=winner_id, wins=losses, losses=wins + 1)


def forget_opponent(connection: Connection, account_id: int) -> None:
    connection.execute(delete(scores).where(scores.c.opponent_id == account_id))


def unaccepted(connection: Connection, guild_id: int, now: float) -> list[Unaccepted]:
    """Those of the last 24 hours, oldest first."""
    recent = challenges.c.guild_id == guild_id, challenges.c.made_at > int(now) - DAY
    query = select(*challenges.c[Unaccepted._fields]).where(*recent).order_by(challenges.c.made_at)
    return list(map(Unaccepted._make, connection.execute(query)))


def add_challenge(connection: Connection, guild_id: int, duel_id: int, challenge: Unaccepted) -> None:
    values = {"guild_id": guild_id, "interaction_id": duel_id, **challenge._asdict()}
    connection.execute(insert(challenges), values)


def note_declined(connection: Connection, guild_id: int, duel_id: int) -> None:
    declined = challenges.c.guild_id == guild_id, challenges.c.interaction_id == duel_id
    connection.execute(update(challenges).where(*declined).values(declined=True))


def clear_challenges(connection: Connection, guild_id: int, challenger_id: int, user_id: int) -> None:
    pair = challenges.c.challenger_id == challenger_id, challenges.c.user_id == user_id
    connection.execute(delete(challenges).where(challenges.c.guild_id == guild_id, *pair))
