"""The server whose click or job a task is doing. The tasks that it starts inherit it."""

from contextvars import ContextVar

guild_id: ContextVar[int | None] = ContextVar("guild_id", default=None)
