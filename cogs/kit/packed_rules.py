"""A set of rules as part of a button's id, so that the button is about the same rules as its message."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated

from pydantic import PlainValidator

from blackjack.rules import CHOICES, RuleSet


def pack(rules: RuleSet) -> str:
    """Each rule's place among its choices. Posted buttons keep these, so new rules and choices go last."""
    places = bytes(choices.index(getattr(rules, key)) for key, choices in CHOICES.items())
    return urlsafe_b64encode(places).decode()


def _unpack(packed: str) -> RuleSet:
    places = zip(CHOICES.items(), urlsafe_b64decode(packed), strict=False)
    try:
        return RuleSet().changed({key: choices[place] for (key, choices), place in places})
    except IndexError:
        raise ValueError("no such rules") from None


PackedRules = Annotated[RuleSet, PlainValidator(_unpack)]
