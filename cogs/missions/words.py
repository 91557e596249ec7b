"""The missions' names, by their stored keys, and their headlines."""

from dataclasses import dataclass

from blackjack.chips import Chips
from bot.runtime.language import lazy, say, say_count
from bot.text import chips, listed

NAMES = {
    "played": lazy("Play rounds"),
    "rounds": lazy("Play rounds without a mistake"),
    "hits": lazy("Hit when that is right"),
    "stands": lazy("Stand when that is right"),
    "stiff_hits": lazy("Hit a hard 12 to 16 when that is right"),
    "stiff_stands": lazy("Stand on 12 to 16 when that is right"),
    "soft_hands": lazy("Play a soft hand right"),
    "long_rounds": lazy("Make two right moves in one round"),
    "against_tens": lazy("Make the right move against a 10"),
    "company": lazy("Play rounds with another member"),
    "shared_win": lazy("Win in the same round as another member"),
}


@dataclass(frozen=True)
class Finished:
    """A headline's sentence. Equal ones are told as one."""

    missions: int
    paid: Chips

    def __call__(self, names: list[str]) -> str:
        if self.missions > 1:
            # Translators: {number} is 2 or 3.
            return "🎯 " + say_count(
                "{names} finished {number} missions and got {chips}.",
                "{names} each finished {number} missions and got {chips}.",
                len(names),
                names=listed(names),
                number=self.missions,
                chips=chips(self.paid),
            )
        return "🎯 " + say_count(
            "{names} finished a mission and got {chips}.",
            "{names} each finished a mission and got {chips}.",
            len(names),
            names=listed(names),
            chips=chips(self.paid),
        )


@dataclass(frozen=True)
class GoalReached:
    paid: Chips

    def __call__(self, _names: list[str]) -> str:
        return "🎉 " + say("The week's goal is reached: {chips} for all who helped.", chips=chips(self.paid))
