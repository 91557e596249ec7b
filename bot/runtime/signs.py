"""The currency's sign in the server that is being addressed. It is markdown that shows as text."""

import re
from contextvars import ContextVar

_sign: ContextVar[str] = ContextVar("currency's sign", default="")


def sign() -> str:
    return _sign.get()


def use_sign(new: str) -> None:
    """For the rest of this task, and in those that it starts."""
    _sign.set(new)


def with_sign(amount: str) -> str:
    return f"{amount}\u00a0{sign()}" if sign() else amount


def without_sign(text: str) -> str:
    """For wherever the sign cannot show, or has no room."""
    return re.sub(rf"(?<=\d)\u00a0{re.escape(sign())}(?!\w)", "", text) if sign() else text
