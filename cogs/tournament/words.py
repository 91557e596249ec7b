"""What a tournament's message says: the sign-up, the standings and the result, each in sections."""

from collections.abc import Iterable, Iterator

from blackjack.rules import MAX_SEATS
from blackjack.tournament import prizes
from blackjack.tournament.flow import MAX_PLAY_OFFS
from blackjack.tournament.ranking import rank, rank_heat, through, tie_across, with_places
from blackjack.tournament.state import STACK, Ending, Game, Heat, Tournament
from cogs.kit.text import MEDALS, chips, countdown, counted, listed, number, plain
from cogs.table.words import limits, rules_name

# So that 49 names, every character of them escaped, fit in one message.
NAME_LENGTH = 18

_CANCELLED = {
    Ending.TOO_FEW: "Too few signed up.",
    Ending.BY_HOST: "The host cancelled it.",
    Ending.BY_ADMIN: "An admin cancelled it.",
    Ending.CHANNEL_LOST: "The bot could no longer post here.",
    Ending.NEW_SEASON: "A new season began.",
    Ending.ALL_FORFEITED: "Every player withdrew.",
}


def sign_up(tournament: Tournament) -> Iterator[str]:
    terms, buy_in = tournament.terms, tournament.buy_in
    host = f" · hosted by {_short(tournament.host.name)}" if tournament.host else ""
    price = f"buy-in **{number(buy_in)}**" if buy_in else "**free**"
    more = f" More than {MAX_SEATS} play in threads, then a final." if tournament.capacity > MAX_SEATS else ""
    yield (
        f"### 🏆 Blackjack tournament\n-# {rules_name(terms)} · pays {terms.rules.blackjack_pays}{host}\n"
        f"Starts {countdown(tournament.starts_at)} · {price}\n"
        f"Everyone gets a stack of {number(STACK)} for {counted(terms.rounds or 0, 'round')}. "
        "The biggest stack wins.\n"
        f"-# {limits(terms).capitalize()}, in turn. No hints. Ties get up to {MAX_PLAY_OFFS} play-offs.{more}"
    )
    yield f"{_pool(tournament)}\n-# {_splits(tournament)}" if buy_in else _pool(tournament)
    entrants = ", ".join(_name(tournament, user) for user in tournament.entrants) or "Nobody yet."
    refund = "\n-# Leave before the start for a full refund." if buy_in else ""
    yield f"**{tournament.entered} of {tournament.capacity} players**\n{entrants}{refund}"


def standings(tournament: Tournament) -> Iterator[str]:
    heading = f"### 🏆 Tournament standings\n{_pool(tournament)}"
    if tournament.final:
        yield from (heading, _heat(tournament, tournament.final))
    else:
        going = going_through(tournament.qualifiers[0], "each table")
        yield f"{heading}\n-# {going} to the final, in this channel."
        yield from (_heat(tournament, heat) for heat in tournament.qualifiers)


def result(tournament: Tournament) -> Iterator[str]:
    assert tournament.ending is not None
    if tournament.ending is not Ending.PAID:
        refunds = " Every buy-in went back in full." if tournament.pool else ""
        yield f"### Tournament cancelled\n{_CANCELLED[tournament.ending]}{refunds}"
        return
    assert tournament.final is not None
    final = tournament.final
    winners = [prize.user for prize in tournament.prizes if prize.place == 1]
    who = f"{_name(tournament, winners[0])} wins" if len(winners) == 1 else f"{len(winners)} players share"
    pool = f" · pool {number(tournament.pool)}" if tournament.pool else ""
    podium = "\n".join(
        f"{MEDALS[prize.place]} **{_name(tournament, prize.user)}**"
        + (f" wins {chips(prize.amount)}" if prize.amount else "")
        for prize in tournament.prizes
    )
    yield f"### 🏆 {who} the tournament\n-# {counted(tournament.entered, 'player')}{pool}\n{podium}"
    yield "\n".join(["**Final stacks**", *_stacks(tournament, final.games)])
    for play_off, game in enumerate(final.games[1:], 1):
        yield "\n".join(
            [f"**Play-off {play_off}**, with fresh stacks", *_stacks(tournament, [game], ranked=False)]
        )
    if notes := list(_result_notes(tournament, final)):
        yield "\n".join(f"-# {note}" for note in notes)


def title(tournament: Tournament, heat: Heat, play_off: int) -> str:
    name = f"Table {heat.number}" if heat.number else "Final" if tournament.qualifiers else "Main table"
    return f"{name}, play-off {play_off}" if play_off else name


def going_through(heat: Heat, where: str) -> str:
    return f"The leader of {where} goes" if heat.advancing == 1 else f"The top {heat.advancing} of {where} go"


def names(tournament: Tournament, users: Iterable[int]) -> str:
    return listed([f"**{_name(tournament, user)}**" for user in users] or ["nobody"])


def _result_notes(tournament: Tournament, final: Heat) -> Iterator[str]:
    if any(stack.out for game in final.games for stack in game.stacks.values()):
        yield "Those who went out rank by rounds lasted, then by chips left."
    if len({prize.place for prize in tournament.prizes}) < len(tournament.prizes):
        yield "Those still tied share their prizes."
    if not prizes.earn_titles(tournament):
        yield f"This win earns no title: that takes {prizes.TITLE_FIELD} players."


def _pool(tournament: Tournament) -> str:
    if not tournament.buy_in:
        return f"The winner earns a title if {prizes.TITLE_FIELD} or more play."
    if not tournament.pool:
        return "All buy-ins go into the prize pool."
    amounts = prizes.purses(tournament.pool, tournament.entered)
    places = (
        f"{medal}\u00a0{number(amount)}" for medal, amount in zip(MEDALS.values(), amounts, strict=False)
    )
    return " · ".join([f"Pool **{number(tournament.pool)}**", *places])


def _splits(tournament: Tournament) -> str:
    larger = (
        f"{'/'.join(map(str, split))}% from {least} players"
        for least, split in prizes.SPLITS.items()
        if len(split) > 1 and least <= tournament.capacity
    )
    return f"The winner takes all, or it splits {listed(larger)}."


def _heat(tournament: Tournament, heat: Heat) -> str:
    game = heat.game
    heading = [f"**{title(tournament, heat, 0 if game.over else heat.play_offs)}**", _progress(game)]
    if heat.number and heat.channel_id:
        heading.append(f"<#{heat.channel_id}>")
    if not game.over:
        return "\n".join([" · ".join(heading), *_stacks(tournament, [game])])
    by_draw = " (a tie went by the seat draw)" if tie_across(rank_heat(heat), (heat.advancing,)) else ""
    return f"{' · '.join(heading)}\nTo the final: {names(tournament, through(heat))}{by_draw}"


def _progress(game: Game) -> str:
    if game.over:
        return "finished"
    return f"after round {game.played} of {game.rounds}" if game.played else "starting"


def _stacks(tournament: Tournament, games: list[Game], *, ranked: bool = True) -> Iterator[str]:
    stacks = games[0].stacks
    for place, tie in with_places(rank(games, stacks)):
        for user in tie:
            stack = stacks[user]
            held = number(stack.chips)
            if stack.out:
                # The standings of 49 have no room for the chips.
                held = f"out in round {stack.rounds}" + (f" with {held}" if games[0].over else "")
            yield (f"`{place}` " if ranked else "") + f"{_name(tournament, user)} · {held}"


def _name(tournament: Tournament, user: int) -> str:
    return _short(tournament.entrants[user].player.name)


def _short(name: str) -> str:
    return plain(name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1]}…")
