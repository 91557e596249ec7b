"""What is kept of a deleted member: a keyed hash of their id, and the limits that deleting must not reset."""

import hmac
import json
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from db.database import upsert_into
from db.member_rows import Kept
from db.personal import DELETED, is_personal
from db.schema import meta, tombstones

_HASH_KEY = "tombstone_key"


class Tombstone(NamedTuple):
    daily_on: int | None = None
    break_until: int | None = None
    kept: Kept | None = None


def leave(connection: Connection, guild_id: int, user_id: int, today: int, tombstone: Tombstone) -> None:
    new_key = upsert_into(connection.dialect.name, meta).values(key=_HASH_KEY, value=secrets.token_hex())
    connection.execute(new_key.on_conflict_do_nothing())
    row = tombstone._asdict() | {"kept": json.dumps(tombstone.kept), "erased_on": today}
    connection.execute(insert(tombstones), row | _whose(connection, guild_id, user_id))


def take(connection: Connection, guild_id: int, user_id: int) -> Tombstone:
    """Remove the tombstone of a member who has come back. A newcomer's is blank."""
    theirs = delete(tombstones).filter_by(**_whose(connection, guild_id, user_id))
    row = connection.execute(theirs.returning(tombstones)).first()
    return Tombstone(row.daily_on, row.break_until, json.loads(row.kept or "{}")) if row else Tombstone()


def break_until(connection: Connection, guild_id: int, user_id: int) -> int | None:
    query = select(tombstones.c.break_until).filter_by(**_whose(connection, guild_id, user_id))
    return connection.execute(query).scalar()


def is_from_this_season(connection: Connection, guild_id: int, user_id: int) -> bool:
    """Never for a personal bankroll, which has nobody to gain on by starting afresh."""
    query = select(tombstones).filter_by(**_whose(connection, guild_id, user_id), season_ended=None)
    return not is_personal(guild_id) and connection.execute(query).first() is not None


def note_season_end(connection: Connection, guild_id: int) -> None:
    connection.execute(update(tombstones).filter_by(guild_id=guild_id).values(season_ended=True))


def among(connection: Connection, guild_id: int, user_ids: Iterable[int]) -> set[int]:
    """Those of the users who have one."""
    hashes = set(connection.scalars(select(tombstones.c.user_hash).filter_by(guild_id=guild_id)))
    key = _key(connection)
    return {user for user in user_ids if hashes and _hash(key, guild_id, user) in hashes}


def _whose(connection: Connection, guild_id: int, user_id: int) -> dict[str, int | str]:
    kept_under = DELETED if is_personal(guild_id) else guild_id
    return {"guild_id": kept_under, "user_hash": _hash(_key(connection), guild_id, user_id)}


def _key(connection: Connection) -> bytes:
    """Empty until the first deletion, and so while there is nothing to find."""
    return bytes.fromhex(connection.scalar(select(meta.c.value).filter_by(key=_HASH_KEY)) or "")


def _hash(key: bytes, guild_id: int, user_id: int) -> str:
    return hmac.digest(key, f"{guild_id}:{user_id}".encode(), "sha256").hex()
