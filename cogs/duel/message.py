"""A duel's one message: the challenge, the terms while it is played, and the result."""

import discord
from discord import ButtonStyle

from blackjack.chips import Chips
from blackjack.seat import Player
from bot.runtime.language import lazy, say, say_as
from bot.runtime.signs import without_sign
from bot.text import bold, chips, countdown, number, plain
from cogs.kit.layout import CLOSED, Layout, button, row
from cogs.kit.podium import Medallist, podium
from cogs.table.words import round_count
from cogs.tournament.rules.ranking import rank_heat, with_places
from cogs.tournament.rules.state import STACK, Ending, HeadsUp, Tournament
from cogs.tournament.standings import Standings
from cogs.tournament.words import CANCELLED

_STEEL = 0x5B8DEF
_WITHDREW = lazy("One player withdrew.")
_NOTHING_LOST = lazy("Nobody lost any chips.")


class DuelMessage(Standings):
    # Only for the next drawing, so that a challenge which is posted again does not ping again.
    pings = False

    async def layout(self) -> Layout:
        duel, heads_up = self.latest.tournament, self.latest.tournament.heads_up
        assert heads_up is not None
        pings, self.pings = self.pings, False
        if duel.signing_up:
            return _challenge(self.latest.id, duel, heads_up, pings=pings)
        if duel.ending is None:
            return _in_play(self.latest.id, duel)
        if duel.ending is Ending.PAID:
            return await _result(self.guild_id, duel, heads_up)
        return _called_off(duel, heads_up)


def _challenge(duel_id: int, duel: Tournament, heads_up: HeadsUp, *, pings: bool) -> Layout:
    host, invited = duel.host, heads_up.invited
    assert host is not None and invited is not None
    target = f"<@{invited.id}>" if pings else bold(invited.name)
    news = say("{name} challenges {other} to a duel.", name=bold(host.name), other=target)
    score = _score([host.name, invited.name], list(heads_up.wins))
    lapses = say("The challenge lapses {when}.", when=countdown(duel.starts_at))
    layout = Layout(
        f"⚔️ {news} {_stake(duel)}\n{score}".rstrip() + f"\n-# {_rules(duel)} {lapses}",
        row(
            button(say_as("button", "Accept"), "duel-accept", duel_id, style=ButtonStyle.success),
            button(say_as("button", "Decline"), "duel-decline", duel_id),
        ),
        colour=_STEEL,
    )
    if pings:
        layout.mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(invited.id)]
        )
    return layout


def _in_play(duel_id: int, duel: Tournament) -> Layout:
    names = [bold(entrant.player.name) for entrant in duel.entrants.values()]
    news = (
        say("{name} and {other} are duelling.", name=names[0], other=names[1]) if names[1:] else _WITHDREW()
    )
    return Layout(
        f"⚔️ {news} {_stake(duel)}\n-# {_rules(duel)}",
        row(button(say_as("button", "Cancel (admins)"), "duel-stop", duel_id)),
        colour=_STEEL,
    )


async def _result(guild_id: int, duel: Tournament, heads_up: HeadsUp) -> Layout:
    assert duel.final is not None
    game, players = duel.final.game, {user: entrant.player for user, entrant in duel.entrants.items()}
    if len(duel.winners) == 1:
        heading = say("{name} wins the duel", name=plain(players[duel.winners[0]].name))
        prize = say("The winner takes {chips}.", chips=f"**{chips(duel.pool)}**")
    else:
        heading, prize = say("The duel is a draw"), _NOTHING_LOST()
    said, buttons, places = [prize] if duel.pool else [], [], []
    if duel.forfeited:
        said.append(_WITHDREW())
    else:
        wins = [old + (duel.winners == [user]) for user, old in zip(players, heads_up.wins, strict=True)]
        said.append(_score([player.name for player in players.values()], wins))
        label = say_as("button", "Rematch")
        buttons.append(button(label, "rematch", *players, duel.buy_in, style=ButtonStyle.success))
        places = [
            _medallist(place, players[user], game.stacks[user].chips)
            for place, tie in with_places(rank_heat(duel.final))
            for user in tie
        ]
    if duel.cut_short:
        said.append("-# " + say("The season ended, so the stacks were ranked as they stood."))
    if game.played:
        buttons.append(button(say_as("button", "Fairness"), "duel-proofs", game.table_id, game.played))
    return Layout(
        f"### ⚔️ {heading}",
        *await podium(guild_id, places, pictures=duel.terms.picture),
        "\n".join(filter(None, said)),
        row(*buttons) if buttons else "",
        colour=_STEEL,
    )


def _medallist(place: int, player: Player, stack: Chips) -> Medallist:
    """The stack is named, or it would be taken for the prize."""
    return Medallist(place, player, say("stack {amount}", amount=without_sign(number(stack))))


def _called_off(duel: Tournament, heads_up: HeadsUp) -> Layout:
    if heads_up.invited and duel.ending is Ending.TOO_FEW:
        news = (
            lazy("{name} declined the duel.")
            if heads_up.declined
            else lazy("{name} didn't answer the challenge.")
        )
        said = [news(name=bold(heads_up.invited.name))]
    else:
        said = [say("The duel was called off.")]
        said += [CANCELLED[duel.ending]()] if duel.ending in (Ending.BY_ADMIN, Ending.NEW_SEASON) else []
    return Layout(" ".join(["⚔️", *said, _NOTHING_LOST()]), colour=CLOSED)


def _stake(duel: Tournament) -> str:
    if duel.buy_in:
        return say("Each stakes {chips}.", chips=f"**{chips(duel.buy_in)}**")
    return say("No chips are at stake.")


def _rules(duel: Tournament) -> str:
    return say(
        "Each plays {rounds} against me, with a stack of {amount}. The bigger stack wins.",
        rounds=round_count(duel.terms.rounds or 0),
        amount=number(STACK),
    )


def _score(names: list[str], wins: list[int]) -> str:
    """Nothing, until one has beaten the other."""
    score = f"{max(wins)}–{min(wins)}"
    if wins[0] == wins[1]:
        return say("The score is {score}.", score=score) if any(wins) else ""
    return say("{name} leads {score}.", name=bold(names[wins.index(max(wins))]), score=score)
