"""The currency's sign in the server that is being addressed.

`bot.text` puts it after every amount. Buttons, forms and pictures take it off again, with `without_sign`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Markdown that shows as text: cogs/house/currency.py accepts nothing else.
_sign: ContextVar[str] = ContextVar("currency's sign", default="")


def sign() -> str:
    return _sign.get()


@contextmanager
def using_sign(new: str) -> Iterator[None]:
    token = _sign.set(new)
    try:
        yield
    finally:
        _sign.reset(token)


def with_sign(amount: str) -> str:
    return f"{amount}\u00a0{sign()}" if sign() else amount


def without_sign(text: str) -> str:
    return re.sub(rf"(?<=\d)\u00a0{re.escape(sign())}(?!\w)", "", text) if sign() else text


def signed_if_room(text: str, most_characters: int) -> str:
    """A server's own emoji takes up to 57 characters, each time."""
    return text if len(text) <= most_characters else without_sign(text)
