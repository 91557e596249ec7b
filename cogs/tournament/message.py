"""A tournament's one message, and the private ones that its buttons open."""

from collections.abc import Iterable

from discord import ButtonStyle, SelectOption, ui

from blackjack.chips import CHIP
from bot.runtime.language import say, say_as
from bot.text import number
from cogs.kit.confirmation import confirmation
from cogs.kit.layout import CLOSED, Item, Layout, button, custom_id, row
from cogs.tournament import words
from cogs.tournament.result import result
from cogs.tournament.rules.state import MIN_ENTRANTS, Ending, Tournament
from cogs.tournament.store import StoredTournament

_GOLD = 0xE0B040
_BUTTONS_IN_A_ROW = 5


async def tournament_message(stored: StoredTournament) -> Layout:
    tournament = stored.tournament
    if tournament.signing_up:
        return Layout(*_ruled(words.sign_up(tournament)), *_sign_up_buttons(stored), colour=_GOLD)
    if tournament.ending is Ending.PAID:
        return Layout(*await result(stored), _play_again(tournament), *_proofs_menu(tournament), colour=_GOLD)
    if tournament.ending:
        return Layout(words.cancelled(tournament), *_proofs_menu(tournament), colour=CLOSED)
    stop = row(button(say_as("button", "Cancel (admins)"), "tstop", stored.id))
    standings = words.standings(tournament, stored.channel_id)
    return Layout(*_ruled(standings), *_proofs_menu(tournament), stop, colour=_GOLD)


def details(tournament: Tournament) -> Layout:
    points = "\n".join(f"- {point}" for point in words.small_print(tournament))
    return Layout(points, f"-# {words.rules_and_host(tournament)}", colour=_GOLD)


def confirm_cancelling(tournament_id: int) -> Layout:
    return confirmation(
        say("Cancel this tournament?"),
        say("Its tables close at once, nobody wins, and every buy-in goes back."),
        say_as("button", "Cancel the tournament"),
        "tabort",
        tournament_id,
    )


def proof_buttons(table_id: int, rounds: int) -> Layout:
    buttons = [button(str(round_), "proof", table_id, round_) for round_ in range(1, rounds + 1)]
    return Layout(
        say("Pick a round for the proof of its shuffle."),
        *(row(*buttons[first : first + _BUTTONS_IN_A_ROW]) for first in range(0, rounds, _BUTTONS_IN_A_ROW)),
    )


def _ruled(sections: Iterable[str]) -> list[str | Item]:
    parts: list[str | Item] = []
    for section in sections:
        parts += [ui.Separator(), section]
    return parts[1:]


def _sign_up_buttons(stored: StoredTournament) -> list[Item]:
    tournament = stored.tournament
    entered = tournament.entered
    join = say_as("button", "Join")
    if tournament.buy_in:
        join = say_as("button", "Join for {amount}", amount=number(tournament.buy_in))
    room, enough = entered < tournament.capacity, entered >= MIN_ENTRANTS
    return [
        row(
            button(join, "tjoin", stored.id, style=ButtonStyle.success, enabled=room),
            button(say_as("button", "Leave"), "tleave", stored.id),
        ),
        row(
            button(say_as("button", "Details"), "tinfo", stored.id),
            button(say_as("button", "Start now"), "tstart", stored.id, enabled=enough),
            button(say_as("button", "Cancel"), "tcancel", stored.id),
        ),
    ]


def _play_again(tournament: Tournament) -> Item:
    same = tournament.buy_in // CHIP, tournament.terms.rounds, tournament.terms.preset
    return row(button(say_as("button", "Play again"), "tagain", *same, style=ButtonStyle.success))


def _proofs_menu(tournament: Tournament) -> list[Item]:
    """Its options name the tables, so it works after the tournament is gone. There are at most 24."""
    options = [
        SelectOption(label=words.title(tournament, heat, play_off), value=f"{game.table_id}:{game.played}")
        for heat in tournament.heats
        for play_off, game in enumerate(heat.games)
        if game.played
    ]
    if not options:
        return []
    prompt = say_as("option", "Check a shuffle")
    return [row(ui.Select(custom_id=custom_id("tproofs"), placeholder=prompt, options=options))]
