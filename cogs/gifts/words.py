"""What a giver is told of each limit on a gift."""

from typing import NamedTuple

from blackjack.chips import Chips
from bot.runtime.language import LazyText, lazy
from bot.text import chips


class Limit(NamedTuple):
    some_left: LazyText
    none_left: LazyText

    def text(self, most: Chips, **amounts: Chips) -> str:
        written = {name: chips(amount) for name, amount in amounts.items()}
        return (self.some_left if most else self.none_left)(most=chips(most), **written)


WINNINGS = Limit(
    lazy("You can give up to {most}. Starting chips, dailies, top-ups and rewards can't be passed on."),
    lazy(
        "You have {has}, and can give once you have {needs}. "
        "Starting chips, dailies, top-ups and rewards can't be passed on."
    ),
)
IN_PLAY = Limit(
    lazy("You can give up to {most} now. The rest are in play."),
    lazy("Your chips are in play. Give some when they come back."),
)
GIVEN = Limit(
    lazy("You can give up to {most} now. The limit is {cap} a day."),
    lazy("You've reached the limit of {cap} a day. Give more tomorrow."),
)
RECEIVED = Limit(
    lazy("That member can be given up to {most} now. The limit is {cap} a day."),
    lazy("That member has reached the limit of {cap} a day. Give more tomorrow."),
)
ALLOWANCE = Limit(
    lazy("That member can be given up to {most} now, because of the limit on winnings from members."),
    lazy("That member can't be given more now, because of the limit on winnings from members."),
)
