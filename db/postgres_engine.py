"""How the bot connects to PostgreSQL: hosts' URLs, the lock on a server's books, and time limits."""

import asyncio
from typing import Any

from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

POOL_SIZE = 10
CONNECT_SECONDS = 5
# Either end hangs up on a transaction that is silent for longer, so that neither can freeze with a lock held.
TRANSACTION_SECONDS = 30.0

# Hosts put these in their URLs for other clients. asyncpg would send them to the server as settings.
_FOREIGN_OPTIONS = (
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "gssencmode",
    "pgbouncer",
    "pool_timeout",
    "schema",
    "socket_timeout",
    "ssl",
    "statement_cache_size",
    "supa",
)
# The limits are set for each transaction, because a pooler refuses them as connection settings.
_LOCK = text(
    "SELECT set_config('lock_timeout', :wait, true),"
    " set_config('idle_in_transaction_session_timeout', :idle, true),"
    " pg_advisory_xact_lock(:key)"
)
# A claim matters for a moment only, so it takes an older one's slot and does not wait for the disk.
_CLAIM_SLOTS = 65_521
_CLAIM = text(
    "INSERT INTO claims (slot, interaction_id) VALUES (:slot, :id)"
    " ON CONFLICT (slot) DO UPDATE SET interaction_id = :id WHERE claims.interaction_id <> :id"
    " RETURNING set_config('synchronous_commit', 'off', true)"
)


def create(url: URL) -> AsyncEngine:
    engine = create_async_engine(
        "postgresql+asyncpg://",
        hide_parameters=True,
        pool_size=POOL_SIZE,
        max_overflow=0,
        pool_timeout=CONNECT_SECONDS,
        connect_args=connect_arguments(url),
    )
    # First in line, because SQLAlchemy's own listeners already query the server.
    event.listen(engine.sync_engine, "connect", lambda link, record: _watch(link, record.info), insert=True)
    event.listen(engine.sync_engine, "checkout", _check_out)
    event.listen(engine.sync_engine, "before_cursor_execute", _renew_watch)
    event.listen(engine.sync_engine, "checkin", lambda _, record: _stop_watch(record.info))
    return engine


def connect_arguments(url: URL) -> dict[str, Any]:
    """asyncpg reads libpq's options, such as `sslmode`, only from a URL of its own."""
    query = {name: value for name, value in url.query.items() if name not in _FOREIGN_OPTIONS}
    query.setdefault("application_name", "holecard")
    if (ssl := url.query.get("ssl")) not in (None, "false"):
        query.setdefault("sslmode", "require" if ssl == "true" else ssl)
    # No statement stays prepared on the server: a pooler may give each transaction another connection,
    # and not every URL tells that there is one.
    arguments: dict[str, Any] = {"timeout": CONNECT_SECONDS, "statement_cache_size": 0}
    # asyncpg has no channel binding. Checking the certificate keeps out the same impostor.
    bound = url.query.get("channel_binding") == "require"
    if query.get("sslrootcert", "system" if bound else None) == "system":
        query.pop("sslrootcert", None)
        arguments["ssl"] = True
    dsn = URL.create("postgresql", url.username, None, url.host, url.port, url.database, query)
    return arguments | {"dsn": dsn.render_as_string(), "password": url.password}


def lock(connection: Connection, key: int, wait_seconds: float | None) -> None:
    """Hold `key` until the transaction ends. With no `wait_seconds`, it has no time limit of any kind."""
    if wait_seconds is None:
        lift_time_limit(connection)
    wait, idle = (0, 0) if wait_seconds is None else (wait_seconds, TRANSACTION_SECONDS)
    connection.execute(_LOCK, {"key": key, "wait": f"{wait}s", "idle": f"{idle}s"})


def claim(interaction_id: int, connection: Connection) -> bool:
    place = {"slot": interaction_id % _CLAIM_SLOTS, "id": interaction_id}
    return connection.execute(_CLAIM, place).first() is not None


def lift_time_limit(connection: Connection) -> None:
    _stop_watch(connection.info)


def _check_out(connection: Any, record: Any, _: object) -> None:
    if connection.driver_connection.is_closed():
        # The server has restarted. The pool connects again, and the caller never knows.
        raise DisconnectionError
    _watch(connection, record.info)


def _renew_watch(connection: Connection, *_: object) -> None:
    if "watch" in connection.info:
        _watch(connection.connection, connection.info)


def _watch(connection: Any, info: dict[str, Any]) -> None:
    _stop_watch(info)
    # Cancelling a query would wait for the very server that has stopped answering.
    hang_up = connection.driver_connection.terminate
    info["watch"] = asyncio.get_running_loop().call_later(TRANSACTION_SECONDS, hang_up)


def _stop_watch(info: dict[str, Any]) -> None:
    if watch := info.pop("watch", None):
        watch.cancel()
