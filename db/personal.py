"""Personal play, away from any server. A user's books are a server of one, whose id is minus their own."""

from sqlalchemy import Connection, select, update

from db.schema import ROUND_IS_KEPT, plays

# Holds the tombstones of all personal bankrolls, since a bankroll's own id names its user.
DELETED = -1


def books_of(user_id: int) -> int:
    return -user_id


def is_personal(guild_id: int) -> bool:
    return guild_id < 0


def note_unseen(connection: Connection, table_id: int, number: int) -> None:
    played = plays.c.table_id == table_id, plays.c.number == number
    connection.execute(update(plays).where(*played).values(unseen=True))


def take_unseen(connection: Connection, account_id: int, among_last: int) -> int | None:
    """The newest play that was noted so, which then no longer is."""
    last = select(plays.c.id).where(plays.c.account_id == account_id).order_by(plays.c.id.desc())
    noted = update(plays).where(plays.c.id.in_(last.limit(among_last)), plays.c.unseen, ROUND_IS_KEPT)
    return max(connection.scalars(noted.values(unseen=None).returning(plays.c.id)), default=None)
