"""Who has earned a reward role, and whom the bot has given one. It takes a role only from those."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Boolean, Column, Connection, delete, insert, select, union

from db import seasons
from db.boards import Board
from db.columns import discord_id, key, user_table
from db.schema import accounts, guilds, in_server, season_winners
from db.settings import Setting

champions = user_table("champions", key("user_id"), export=lambda rows: {"champion": bool(rows)})

role_holders = user_table(
    "role_holders",
    discord_id("role_id", primary_key=True),
    key("user_id"),
    Column("given", Boolean, nullable=False),
    export=lambda rows: {"reward_roles": rows},
)


class Reward(StrEnum):
    CHAMPION = "champion"
    SEASON_WINNER = "season_winner"
    RICHEST = "richest"


REWARD_ROLES = Setting[dict[Reward, int]]("reward_roles", dict[Reward, int], {})


class Holding(NamedTuple):
    role_id: int
    user_id: int


def crown(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    connection.execute(delete(champions).where(champions.c.guild_id == guild_id))
    connection.execute(insert(champions), [{"guild_id": guild_id, "user_id": user} for user in user_ids])


def read_champions(connection: Connection, guild_id: int) -> list[int]:
    return list(connection.scalars(select(champions.c.user_id).where(champions.c.guild_id == guild_id)))


def read_season_winners(connection: Connection, guild_id: int) -> list[int]:
    """All who ended the last season richest."""
    rows = connection.execute(
        select(accounts.c.user_id, season_winners.c.score)
        .join(accounts, accounts.c.id == season_winners.c.account_id)
        .where(season_winners.c.guild_id == guild_id, season_winners.c.board == Board.RICHEST)
        .where(season_winners.c.season == seasons.current(connection, guild_id) - 1)
        .order_by(season_winners.c.position)
    ).all()
    return [row.user_id for row in rows if row.user_id and row.score == rows[0].score]


def read_holdings(connection: Connection, guild_id: int) -> dict[Holding, bool]:
    """Each, and whether Discord has confirmed it."""
    rows = connection.execute(select(role_holders).filter_by(guild_id=guild_id))
    return {Holding(row.role_id, row.user_id): row.given for row in rows}


def is_given(connection: Connection, guild_id: int, holding: Holding) -> bool:
    query = select(role_holders.c.given).filter_by(guild_id=guild_id, **holding._asdict())
    return bool(connection.scalar(query))


def note(connection: Connection, guild_id: int, holding: Holding, *, given: bool) -> None:
    drop(connection, guild_id, holding)
    connection.execute(insert(role_holders).values(guild_id=guild_id, given=given, **holding._asdict()))


def drop(connection: Connection, guild_id: int, holding: Holding) -> None:
    connection.execute(delete(role_holders).filter_by(guild_id=guild_id, **holding._asdict()))


def roles_held(connection: Connection, guild_id: int, user_id: int) -> list[int]:
    return list(
        connection.scalars(select(role_holders.c.role_id).filter_by(guild_id=guild_id, user_id=user_id))
    )


def servers(connection: Connection, guild_id: int | None) -> list[int]:
    """Those that have reward roles, or holders of one that has been turned off."""
    chosen = guilds.c.settings.contains(f'"{REWARD_ROLES.key}"')
    query = union(
        select(guilds.c.guild_id).where(in_server(guilds, guild_id), chosen),
        select(role_holders.c.guild_id).where(in_server(role_holders, guild_id)),
    )
    return list(connection.scalars(query))
