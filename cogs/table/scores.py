"""How each member stands: after a round, and when the table closes."""

from collections.abc import Iterator, Mapping

from blackjack.chips import Chips
from blackjack.recap import Recap
from blackjack.seat import Player
from blackjack.view import SeatView, Stage, TableView
from cogs.kit.text import MEDALS, bold, chips, counted, number, signed

_MOST_RANKED = 8


def score_lines(view: TableView, titles: Mapping[int, str]) -> Iterator[str]:
    """Between rounds: those who played the last, then those who wait for their first."""
    waiting = {seat.player.id: seat for seat in view.seats}
    if (round_ := view.round) and not round_.aborted:
        nets = [(seat.player, seat.net) for seat in round_.seats]
        if round_.dealer:
            nets.append((round_.dealer, -sum(net for _, net in nets)))
        for player, net in nets:
            # The line of someone who has left is in the news.
            if result := _result(view, player, net, waiting.pop(player.id, None)):
                yield f"{_titled(player, titles)} {result}"
    for seat in waiting.values():
        role = [" may be picked" if seat.will_deal else " only plays"] if view.stage is Stage.LOBBY else []
        yield " ·".join([_titled(seat.player, titles), f" {chips(seat.funds)}", *role])


def _titled(player: Player, titles: Mapping[int, str]) -> str:
    return f"{bold(player.name)} *{titles[player.id]}*" if player.id in titles else bold(player.name)


def _result(view: TableView, player: Player, net: Chips, seat: SeatView | None) -> str:
    if seat:
        has, sitting = seat.funds, seat.sitting
    elif view.bank and view.bank.dealer.id == player.id:
        has, sitting = view.bank.chips, view.bank.sitting
    else:
        return ""
    line = f"{_score(net)} → {number(has)}"
    if view.terms.rounds:
        return f"{line} · away" if seat and seat.away else line
    return f"{line} · tonight\u00a0{_score(sitting.net)}"


def recap_lines(recap: Recap, rounds: int) -> Iterator[str]:
    yield f"### That's the night: {counted(rounds, 'round')}"
    for score in recap.scores[:_MOST_RANKED]:
        place = 1 + sum(other.net > score.net for other in recap.scores)
        medal = MEDALS.get(place, "▫️") + " " if len(recap.scores) > 1 else ""
        bluffs = f" · 🎭 {counted(score.bluffs, 'bluff')}" if score.bluffs else ""
        yield f"{medal}{bold(score.player.name)} {_score(score.net)}{bluffs}"
    if win := recap.biggest_win:
        yield f"Biggest win: {bold(win.player.name)}, {signed(win.net)}"
    if beat := recap.worst_beat:
        yield f"Worst beat: {bold(beat.player.name)}, {beat.total} against {beat.dealer_total}"


def _score(net: Chips) -> str:
    return signed(net) if net else "±0"
