"""The roles on sale, and those that members have bought."""

from typing import NamedTuple

from sqlalchemy import Boolean, Column, ColumnElement, Connection, case, delete, func, select

from blackjack.chips import Chips
from cogs.roles.store import Holding
from db import member_rows
from db.columns import amount, discord_id, member_table, moment, number
from db.schema import accounts, in_server
from db.settings import Setting

bought_roles = member_table(
    "bought_roles",
    discord_id("role_id", primary_key=True),
    amount("price"),
    number("days"),
    moment("bought_at"),
    # Until Discord has given the role, the price may yet go back.
    Column("delivered", Boolean, nullable=False),
    moment("ends_at", nullable=True),
)


class Offer(NamedTuple):
    price: Chips
    # 0 is for good.
    days: int


# By role.
STOCK = Setting[dict[int, Offer]]("roles_for_sale", dict[int, Offer], {})


class Sale(NamedTuple):
    account_id: int
    user_id: int
    role_id: int
    price: Chips
    days: int
    bought_at: int
    delivered: bool = False
    ends_at: int | None = None

    @property
    def holding(self) -> Holding:
        return Holding(self.role_id, self.user_id)


_SALES = select(accounts.c.user_id, bought_roles).join_from(bought_roles, accounts)


def _read(connection: Connection, *which: ColumnElement[bool]) -> list[Sale]:
    rows = connection.execute(_SALES.where(*which).order_by(*bought_roles.primary_key))
    return [Sale(**row) for row in rows.mappings()]


def of_member(connection: Connection, account_id: int) -> dict[int, Sale]:
    """By role."""
    return {sale.role_id: sale for sale in _read(connection, bought_roles.c.account_id == account_id)}


def of_server(connection: Connection, guild_id: int) -> list[Sale]:
    return _read(connection, accounts.c.guild_id == guild_id)


def undelivered(connection: Connection, guild_id: int) -> list[Sale]:
    return _read(connection, accounts.c.guild_id == guild_id, ~bought_roles.c.delivered)


def holdings(connection: Connection, guild_id: int, now: float) -> list[Holding]:
    sales = of_server(connection, guild_id)
    return [sale.holding for sale in sales if sale.ends_at is None or sale.ends_at > now]


def servers(connection: Connection, guild_id: int | None) -> list[int]:
    query = _SALES.with_only_columns(accounts.c.guild_id).where(in_server(accounts, guild_id))
    return list(connection.scalars(query.distinct()))


def next_due(connection: Connection, guild_id: int) -> int | None:
    """When a role is next to be delivered, or to end."""
    due = case((bought_roles.c.delivered, bought_roles.c.ends_at), else_=bought_roles.c.bought_at)
    query = _SALES.with_only_columns(func.min(due)).where(accounts.c.guild_id == guild_id)
    soonest: int | None = connection.scalar(query)
    return soonest


def save(connection: Connection, sale: Sale) -> None:
    values = {name: value for name, value in sale._asdict().items() if name in bought_roles.c}
    member_rows.save(connection, bought_roles, **values)


def drop(connection: Connection, sale: Sale) -> None:
    connection.execute(delete(bought_roles).filter_by(account_id=sale.account_id, role_id=sale.role_id))


def drop_ended(connection: Connection, guild_id: int, now: float) -> None:
    for sale in _read(connection, accounts.c.guild_id == guild_id, bought_roles.c.ends_at <= int(now)):
        drop(connection, sale)


def drop_role(connection: Connection, role_id: int) -> None:
    """Those that were not delivered stay, to be refunded."""
    connection.execute(delete(bought_roles).filter_by(role_id=role_id, delivered=True))
