"""How each member stands after a round."""

from collections.abc import Iterator, Mapping

from blackjack.seat import Player
from blackjack.view import Stage, TableView
from bot.runtime.language import say
from bot.text import bold, chips, number
from cogs.picture.styles import Decor


def score_lines(view: TableView, decor: Decor, *, pictured: bool) -> Iterator[str]:
    """Between rounds: what each member has. What they won is with their hand."""
    titles = [decor.titles] if pictured else [decor.ranks, decor.titles]
    if view.stage is Stage.LOBBY:
        for seat in view.seats:
            # Translators: after a member's name: whether they may be picked as dealer.
            role = say("may be picked") if seat.will_deal else say("only plays")
            yield f"{_titled(seat.player, titles)} · {chips(seat.funds)} · {role}"
        return
    # A bare number would say nothing to someone who has yet to play.
    amount = number if view.round else chips
    scores = []
    for seat in view.seats:
        # Translators: after the name of a player who has stopped answering.
        away = "(" + say("away") + ")" if seat.away and view.terms.rounds else ""
        scores.append(f"{_titled(seat.player, titles)}\u00a0{amount(seat.funds)} {away}".rstrip())
    if view.bank:
        scores.append(f"{_titled(view.bank.dealer, titles)}\u00a0{amount(view.bank.chips)}")
    yield " · ".join(scores)


def _titled(player: Player, titles: list[Mapping[int, str]]) -> str:
    held = ", ".join(each[player.id] for each in titles if player.id in each)
    return f"{bold(player.name)} *{held}*" if held else bold(player.name)
