"""What a tournament's message says: the sign-up and the standings, each in sections."""

from collections.abc import Iterable, Iterator

from blackjack.rules import MAX_SEATS
from bot.runtime.language import lazy, say, say_count
from bot.text import MEDALS, chips, countdown, listed, number, plain
from cogs.table.words import rules_label
from cogs.tournament.rules import prizes, titles
from cogs.tournament.rules.flow import MAX_PLAY_OFFS
from cogs.tournament.rules.ranking import rank, rank_heat, through, tie_across, with_places
from cogs.tournament.rules.state import STACK, Ending, Game, Heat, Tournament

# So that 49 names, every character of them escaped, fit in one message.
NAME_LENGTH = 18

CANCELLED = {
    Ending.TOO_FEW: lazy("Too few signed up."),
    Ending.BY_HOST: lazy("The host cancelled it."),
    Ending.BY_ADMIN: lazy("An admin cancelled it."),
    Ending.CHANNEL_LOST: lazy("The bot could no longer post here."),
    Ending.NEW_SEASON: lazy("A new season began."),
    Ending.ALL_FORFEITED: lazy("Every player withdrew."),
    Ending.HOST_LEFT: lazy("The host withdrew."),
    Ending.RESCHEDULED: lazy("An admin changed the schedule."),
}
ONE_TITLE_A_WEEK = lazy("Members' own tournaments give a player at most one title a week.")


def sign_up(tournament: Tournament) -> Iterator[str]:
    buy_in = tournament.buy_in
    price = say("buy-in **{amount}**", amount=number(buy_in)) if buy_in else say("**free**")
    starts = say("Starts {when}", when=countdown(tournament.starts_at))
    yield "\n".join(["### 🏆 " + say("Blackjack tournament"), f"{starts} · {price}", *_pool(tournament)])
    entrants = ", ".join(short_name(tournament, user) for user in tournament.entrants)
    players = say_count("{count} player", "{count} players", tournament.entered)
    yield f"**{players}**\n{entrants}" if entrants else say("Nobody yet.")


def small_print(tournament: Tournament) -> Iterator[str]:
    terms = tournament.terms
    yield say_count(
        "Everyone gets a stack of {amount} for {count} round. The biggest stack wins.",
        "Everyone gets a stack of {amount} for {count} rounds. The biggest stack wins.",
        terms.rounds or 0,
        amount=number(STACK),
    )
    least, most = number(terms.min_bet), number(terms.max_bet)
    yield say("Bets {least} to {most}, in turn. No hints.", least=least, most=most)
    yield say_count("Ties get up to {count} play-off.", "Ties get up to {count} play-offs.", MAX_PLAY_OFFS)
    yield say_count("Up to {count} player can join.", "Up to {count} players can join.", tournament.capacity)
    if tournament.capacity > MAX_SEATS:
        yield say("More than {seats} play in threads, then a final.", seats=MAX_SEATS)
    if tournament.buy_in or tournament.added:
        yield _splits(tournament)
    if tournament.added:
        yield say("The house adds {chips} to the pool.", chips=chips(tournament.added))
    if tournament.buy_in:
        yield say("Leave before the start for a full refund.")
    yield title_rule(tournament)
    if titles.long_enough(tournament) and not tournament.official:
        yield ONE_TITLE_A_WEEK()


def rules_and_host(tournament: Tournament) -> str:
    host = " · " + say("hosted by {name}", name=_short(tournament.host.name)) if tournament.host else ""
    return rules_label(tournament.terms) + host


def standings(tournament: Tournament, channel_id: int) -> Iterator[str]:
    heading = "\n".join(["### 🏆 " + say("Tournament standings"), *_pool(tournament)])
    if tournament.final:
        yield from (heading, _heat(tournament, tournament.final))
    else:
        yield f"{heading}\n-# {going_through(tournament.qualifiers[0], channel_id)}"
        yield from (_heat(tournament, heat) for heat in tournament.qualifiers)


def cancelled(tournament: Tournament) -> str:
    assert tournament.ending is not None
    refunds = " " + say("Every buy-in went back in full.") if tournament.buy_in and tournament.entered else ""
    return "### " + say("Tournament cancelled") + f"\n{CANCELLED[tournament.ending]()}{refunds}"


def title(tournament: Tournament, heat: Heat, play_off: int) -> str:
    if heat.number:
        name = say("Table {number}", number=heat.number)
    else:
        name = say("Final") if tournament.qualifiers else say("Main table")
    return say("{table}, play-off {number}", table=name, number=play_off) if play_off else name


def names(tournament: Tournament, users: Iterable[int]) -> str:
    return listed([f"**{short_name(tournament, user)}**" for user in users] or [say("nobody")])


def going_through(heat: Heat, channel_id: int) -> str:
    if heat.advancing == 1:
        return say("The leader of each table goes to the final, in {channel}.", channel=f"<#{channel_id}>")
    return say_count(
        "The top {count} of each table goes to the final, in {channel}.",
        "The top {count} of each table go to the final, in {channel}.",
        heat.advancing,
        channel=f"<#{channel_id}>",
    )


def title_rule(tournament: Tournament) -> str:
    if not titles.long_enough(tournament):
        return say("A tournament of fewer than {rounds} rounds gives no title.", rounds=titles.TITLE_ROUNDS)
    return say(
        "For a title, the winner and {others} others must each play {rounds} rounds in earnest.",
        others=titles.TITLE_FIELD - 1,
        rounds=titles.TITLE_ROUNDS,
    )


def _pool(tournament: Tournament) -> Iterator[str]:
    if tournament.pool:
        amounts = zip(MEDALS.values(), prizes.purses(tournament.pool, tournament.entered), strict=False)
        places = (f"{medal}\u00a0{number(amount)}" for medal, amount in amounts)
        yield " · ".join([say("Pool **{amount}**", amount=number(tournament.pool)), *places])
    elif tournament.buy_in:
        yield say("All buy-ins go into the prize pool.")


def _splits(tournament: Tournament) -> str:
    larger = (
        # Translators: {shares} is such as 70/30.
        say_count(
            "{shares}% from {count} player",
            "{shares}% from {count} players",
            least,
            shares="/".join(map(str, split)),
        )
        for least, split in prizes.SPLITS.items()
        if len(split) > 1 and least <= tournament.capacity
    )
    return say("The winner takes all, or it splits {splits}.", splits=listed(larger))


def _heat(tournament: Tournament, heat: Heat) -> str:
    game = heat.game
    heading = [f"**{title(tournament, heat, 0 if game.over else heat.play_offs)}**", _progress(game)]
    if heat.number and heat.channel_id:
        heading.append(f"<#{heat.channel_id}>")
    if not game.over:
        return "\n".join([" · ".join(heading), *stack_lines(tournament, heat.games, game)])
    going = say("To the final: {names}", names=names(tournament, through(heat)))
    if tie_across(rank_heat(heat), (heat.advancing,)):
        going += " " + say("(a tie went by the seat draw)")
    return f"{' · '.join(heading)}\n{going}"


def _progress(game: Game) -> str:
    if game.over:
        # Translators: said of a tournament's table.
        return say("finished")
    if game.played:
        return say("after round {number} of {last}", number=game.played, last=game.rounds)
    # Translators: said of a tournament's table.
    return say("starting")


def stack_lines(
    tournament: Tournament, games: list[Game], shown: Game, *, ranked: bool = True
) -> Iterator[str]:
    """Ranked by all of `games`. Those who sit a play-off out keep their place and their first stack."""
    stacks = games[0].stacks | shown.stacks
    for place, tie in with_places(rank(games, stacks)):
        place_mark = f"`{place}` " if ranked else ""
        for user in tie:
            stack = stacks[user]
            held = number(stack.chips)
            if stack.out and shown.over:
                held = say("out in round {number} with {amount}", number=stack.rounds, amount=held)
            elif stack.out:
                # The standings of 49 have no room for the chips.
                held = say("out in round {number}", number=stack.rounds)
            yield f"{place_mark}{short_name(tournament, user)} · {held}"


def short_name(tournament: Tournament, user: int) -> str:
    return _short(tournament.entrants[user].player.name)


def _short(name: str) -> str:
    return plain(name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1]}…")
