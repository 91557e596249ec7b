"""How each member stands after a round."""

from collections.abc import Iterator

from blackjack.seat import Player
from blackjack.view import Stage, TableView
from bot.runtime.language import say
from bot.text import bold, chips, number
from cogs.picture.decor import Decor


def score_lines(view: TableView, decor: Decor, *, pictured: bool) -> Iterator[str]:
    """Between rounds: what each member has. What they won is with their hand."""
    if pictured:
        decor = decor._replace(ranks={})
    if view.stage is Stage.LOBBY:
        for seat in view.seats:
            # Translators: after a member's name: whether they may be picked as dealer.
            role = say("may be picked") if seat.will_deal else say("only plays")
            yield f"{titled(seat.player, decor)} · {chips(seat.funds)} · {role}"
        return
    # A bare number would say nothing to someone who has yet to play.
    amount = number if view.round else chips
    scores = []
    for seat in view.seats:
        # Translators: after the name of a player who has stopped answering.
        away = "(" + say("away") + ")" if seat.away and view.terms.rounds else ""
        scores.append(f"{titled(seat.player, decor)}\u00a0{amount(seat.funds)} {away}".rstrip())
    if view.bank:
        scores.append(f"{titled(view.bank.dealer, decor)}\u00a0{amount(view.bank.chips)}")
    yield " · ".join(scores)


def titled(player: Player, decor: Decor) -> str:
    held = ", ".join(decor.standing(player))
    return f"{bold(player.name)} *{held}*" if held else bold(player.name)
