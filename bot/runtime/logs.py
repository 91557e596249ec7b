"""Log lines that say which server, table and interaction they are about."""

import logging
from collections.abc import MutableMapping
from contextvars import ContextVar
from typing import Any

_about: ContextVar[dict[str, int | None]] = ContextVar("about")


def begin(*, server: int | None = None, table: int | None = None, interaction: int | None = None) -> None:
    """This task, and those that it starts, are about something new."""
    # A negative id stands for one user, whom no log names.
    _about.set({"server": server and max(server, 0), "table": table, "interaction": interaction})


def note(**found: int) -> None:
    """Add to it. A transaction shares this with its caller, so a later error names the table too."""
    _about.get({}).update(found)


def branch() -> None:
    """Keep what this task notes from the one that started it."""
    begin(**_about.get({}))


class Log(logging.LoggerAdapter[logging.Logger]):
    def __init__(self, name: str) -> None:
        super().__init__(logging.getLogger(name))

    def process(self, msg: str, kwargs: MutableMapping[str, Any]) -> tuple[str, MutableMapping[str, Any]]:
        about = ", ".join(f"{name} {id_ or 'none'}" for name, id_ in _about.get({}).items())
        return f"{msg} ({about})" if about else msg, kwargs
