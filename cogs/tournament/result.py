"""What a tournament that has been won shows: its podium, then the stacks and the title in small print."""

from collections.abc import Iterator

from bot.runtime.language import say, say_count
from bot.text import MEDALS, chips, number
from cogs.kit.layout import Item
from cogs.kit.podium import Medallist, podium
from cogs.picture.amounts import spellings
from cogs.tournament import words
from cogs.tournament.rules import titles
from cogs.tournament.rules.ranking import rank_heat, with_places
from cogs.tournament.rules.state import Heat, Tournament
from cogs.tournament.store import StoredTournament


async def result(stored: StoredTournament) -> list[str | Item]:
    tournament, final = stored.tournament, stored.tournament.final
    assert final is not None
    notes = (*_stacks(tournament, final), *_ranking_notes(tournament, final), *_title_notes(tournament))
    return [
        _heading(tournament),
        *await podium(stored.guild_id, _medallists(tournament, final), pictures=tournament.terms.picture),
        "\n".join(f"-# {note}" for note in notes),
    ]


def _heading(tournament: Tournament) -> str:
    winners = tournament.winners
    won = say("{name} wins the tournament", name=words.short_name(tournament, winners[0]))
    if len(winners) > 1:
        won = say_count(
            "{count} player shares the tournament", "{count} players share the tournament", len(winners)
        )
    pool = " · " + say("pool {amount}", amount=number(tournament.pool)) if tournament.pool else ""
    return f"### 🏆 {won}\n-# " + say_count("{count} player", "{count} players", tournament.entered) + pool


def _medallists(tournament: Tournament, final: Heat) -> list[Medallist]:
    """Each with their prize, if they won one. After forfeits, a prize can go to one who missed the final."""
    places = {user: place for place, tie in with_places(rank_heat(final)) for user in tie if place in MEDALS}
    places |= {prize.user: prize.place for prize in tournament.prizes}
    won = {prize.user: prize.amount for prize in tournament.prizes if prize.amount}
    return [
        Medallist(place, tournament.entrants[user].player, f"+{chips(won[user])}", _signed(won[user]))
        if user in won
        else Medallist(place, tournament.entrants[user].player, "")
        for user, place in places.items()
    ]


def _signed(prize: int) -> tuple[str, ...]:
    return tuple(f"+{each}" for each in spellings(prize))


def _stacks(tournament: Tournament, final: Heat) -> Iterator[str]:
    yield say("**Final stacks**")
    yield from words.stack_lines(tournament, final.games, final.games[0])
    for play_off, game in enumerate(final.games[1:], 1):
        if game.played:
            heading = say("**Play-off {number}**, with fresh stacks", number=play_off)
            yield f"{heading}: " + ", ".join(words.stack_lines(tournament, [game], game, ranked=False))


def _ranking_notes(tournament: Tournament, final: Heat) -> Iterator[str]:
    if any(stack.out for game in final.games for stack in game.stacks.values()):
        yield say("Those who went out rank by rounds lasted, then by chips left.")
    if len({prize.place for prize in tournament.prizes}) < len(tournament.prizes):
        yield say("Those still tied share their prizes.")
    if withdrew := len(tournament.forfeited):
        yield say_count("{count} player withdrew.", "{count} players withdrew.", withdrew)
    if tournament.cut_short:
        yield say("The season ended, so the stacks were ranked as they stood.")


def _title_notes(tournament: Tournament) -> Iterator[str]:
    titled = titles.earn_titles(tournament)
    if titled:
        yield say("A title goes to {names}.", names=words.names(tournament, titled))
    elif tournament.cut_short:
        yield say("This win earns no title.")
    if tournament.at_title_limit:
        yield words.ONE_TITLE_A_WEEK()
    if len(titled) + len(tournament.at_title_limit) < len(tournament.winners) and not tournament.cut_short:
        yield words.title_rule(tournament)
