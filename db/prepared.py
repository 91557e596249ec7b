"""Statements that clicks run, on which SQLAlchemy would spend three times as long as SQLite does."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite

from db import sqlite_engine

Values = Mapping[str, Any]

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """On SQLite's writer it is compiled once, and goes straight to the driver. Elsewhere it runs as usual.

    So no type converts its values: a Boolean may come back as 0 or 1.
    """

    def __init__(self, statement: Any | Callable[[str], Any]) -> None:
        """Give a function of the dialect's name if the statement depends on that."""
        self._for_sqlite, self._for_postgresql = (
            statement(dialect) if callable(statement) else statement for dialect in ("sqlite", "postgresql")
        )
        # By the names of the values: the SQL, and the values that the statement itself holds.
        self._compiled: dict[tuple[str, ...], tuple[str, dict[str, Any]]] = {}

    def rows(self, connection: Connection, values: Values) -> Sequence[Sequence[Any]]:
        if driver := sqlite_engine.driver_of(connection):
            return self._on_driver(driver, [values])[0]
        return connection.execute(self._statement(connection), values).all()

    def run(self, connection: Connection, *rows: Values) -> int:
        """Run it for each of `rows`, which have the same keys. Gives the number of rows changed."""
        if not rows:
            return 0
        if driver := sqlite_engine.driver_of(connection):
            return self._on_driver(driver, rows)[1]
        return connection.execute(self._statement(connection), rows).rowcount

    def _statement(self, connection: Connection) -> Any:
        return self._for_sqlite if connection.dialect.name == "sqlite" else self._for_postgresql

    def _on_driver(self, driver: sqlite3.Connection, rows: Sequence[Values]) -> tuple[list[Any], int]:
        names = tuple(rows[0])
        if names not in self._compiled:
            compiled = self._for_sqlite.compile(dialect=_SQLITE, column_keys=list(names))
            bound = compiled.construct_params(rows[0])
            self._compiled[names] = str(compiled), {name: bound[name] for name in bound if name not in names}
        sql, constants = self._compiled[names]
        return sqlite_engine.execute(
            driver, sql, [{**constants, **row} for row in rows] if constants else rows
        )
