"""The ranks' names, and the news of a new one."""

from dataclasses import dataclass

from bot.runtime.language import lazy_as, say_count
from bot.text import listed

NAMES = dict(
    enumerate(
        (
            lazy_as("rank", "Copper"),
            lazy_as("rank", "Bronze"),
            lazy_as("rank", "Silver"),
            lazy_as("rank", "Gold"),
            lazy_as("rank", "Platinum"),
            lazy_as("rank", "Pearl"),
            lazy_as("rank", "Jade"),
            lazy_as("rank", "Sapphire"),
            lazy_as("rank", "Emerald"),
            lazy_as("rank", "Ruby"),
            lazy_as("rank", "Diamond"),
            lazy_as("rank", "Legend"),
        ),
        start=1,
    )
)


@dataclass(frozen=True)
class Reached:
    """A headline's sentence. Equal ones are told as one."""

    rank: int

    def __call__(self, names: list[str]) -> str:
        """In other languages the verb agrees with how many are named."""
        return "⭐ " + say_count(
            "{names} reached the rank of **{rank}**.",
            "{names} reached the rank of **{rank}**.",
            len(names),
            names=listed(names),
            rank=NAMES[self.rank](),
        )
