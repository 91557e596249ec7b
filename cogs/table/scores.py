"""How each member stands: after a round, and when the table closes."""

from collections.abc import Iterator, Mapping

from blackjack.chips import Chips
from blackjack.recap import Recap
from blackjack.seat import Player
from blackjack.view import Stage, TableView
from bot.runtime.language import say, say_count
from bot.text import bold, chips, medal, number, signed
from cogs.picture.styles import Decor
from cogs.table.words import round_count

_MOST_RANKED = 8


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


def recap_lines(recap: Recap, rounds: int) -> Iterator[str]:
    yield "### " + say("That's the night: {rounds}", rounds=round_count(rounds))
    for score in recap.scores[:_MOST_RANKED]:
        place = 1 + sum(other.net > score.net for other in recap.scores)
        mark = (medal(place, score.net) or "▫️") + " " if len(recap.scores) > 1 else ""
        bluffs = " · 🎭 " + say_count("{count} bluff", "{count} bluffs", score.bluffs) if score.bluffs else ""
        yield f"{mark}{bold(score.player.name)} {_score(score.net)}{bluffs}"
    if win := recap.biggest_win:
        yield say("Biggest win: {name}, {net}", name=bold(win.player.name), net=signed(win.net))
    if beat := recap.worst_beat:
        # Translators: the best hand that lost, and the dealer's total.
        yield say(
            "Worst beat: {name}, {total} against {dealer}",
            name=bold(beat.player.name),
            total=beat.total,
            dealer=beat.dealer_total,
        )


def _score(net: Chips) -> str:
    return signed(net) if net else "±0"
