"""What tables are declared with. A table of members' data says what export and deletion do with it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Any

from sqlalchemy import BigInteger, Column, ColumnElement, ForeignKey, MetaData, Table, Text
from sqlalchemy.schema import SchemaItem

from blackjack.chips import format_chips

DAY = 86_400
Data = dict[str, Any]

# Every constraint has a name, because a SQLite table rebuild drops the unnamed ones.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class OnDeletion(Enum):
    DELETE = auto()
    # For a limit that deleting must not reset. The rows wait in the member's tombstone until they return.
    RESTORE_ON_RETURN = auto()


@dataclass(frozen=True)
class Policy:
    """For a table whose rows are each one member's: by `account_id`, or by `guild_id` and `user_id`."""

    on_deletion: OnDeletion = OnDeletion.DELETE
    # Makes the export's entries of a member's rows. By default they are listed under the table's name.
    export: Callable[[list[Data]], Data] | None = None
    # Picks the rows that are too old to keep at a given time. They are dropped once a day.
    expired: Callable[[float], ColumnElement[bool]] | None = None


def member_table(name: str, *columns: SchemaItem, **policy: Any) -> Table:
    """Its key begins with `account_id`. `policy` is the fields of `Policy`."""
    owner = account("account_id", primary_key=True)
    return Table(name, metadata, owner, *columns, info={"policy": Policy(**policy)})


def user_table(name: str, *columns: SchemaItem, **policy: Any) -> Table:
    """The same for users who may have no account. `columns` include `user_id`."""
    return Table(name, metadata, key("guild_id"), *columns, info={"policy": Policy(**policy)})


def policies() -> dict[Table, Policy]:
    return {table: table.info["policy"] for table in metadata.sorted_tables if "policy" in table.info}


def iso_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def iso_day(days: int) -> str:
    return datetime.fromtimestamp(days * DAY, UTC).date().isoformat()


def number(name: str, *constraints: ForeignKey, **options: Any) -> Column[int]:
    return Column(name, BigInteger, *constraints, **{"nullable": False, "autoincrement": False, **options})


def key(name: str) -> Column[int]:
    return number(name, primary_key=True)


def counter(name: str) -> Column[int]:
    return number(name, server_default="0")


def account(name: str, **options: Any) -> Column[int]:
    return number(name, ForeignKey("accounts.id"), **options)


def text(name: str, **options: Any) -> Column[str]:
    return Column(name, Text, **{"nullable": False, **options})


def amount(name: str, **options: Any) -> Column[int]:
    """In hundredths of a chip."""
    return number(name, info={"export": format_chips}, **options)


def moment(name: str, **options: Any) -> Column[int]:
    """In Unix seconds."""
    return number(name, info={"export": iso_time}, **options)


def day(name: str, **options: Any) -> Column[int]:
    """The server's day, counted from 1970."""
    return number(name, info={"export": iso_day}, **options)


def discord_id(name: str, **options: Any) -> Column[int]:
    # Too large for a reader that holds numbers as floats.
    return number(name, info={"export": str}, **options)
