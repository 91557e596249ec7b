"""`/tournament create`, and a tournament's buttons."""

import re
from typing import Any

import discord
from discord import app_commands

from blackjack.errors import Refusal
from bot.runtime.events import after_commit
from bot.runtime.language import lazy, say, speaking
from bot.runtime.typed import time_in_english
from cogs.kit.declarations import LedgerReason
from cogs.kit.feature import Count, Feature, Id, answers, on_click
from cogs.kit.layout import Layout
from cogs.kit.permissions import is_admin, require_posting
from cogs.kit.reply import Interaction, Reply
from cogs.table.rules_text import offer_presets
from cogs.tournament import service as tournaments
from cogs.tournament.events import TournamentTouched
from cogs.tournament.message import confirm_cancelling, details, proof_buttons
from cogs.tournament.rules.delay import OFFERED_DELAYS, delay_name, parse_delay
from cogs.tournament.rules.signup import MAX_ROUNDS, USUAL_ROUNDS
from cogs.tournament.standings import Standings
from db.pools import Reason

_TABLE_AND_ROUNDS = re.compile(r"(\d{1,19}):(\d{1,2})")
BUY_IN = LedgerReason(Reason.BUY_IN, lazy("buy-in"))
REFUND = LedgerReason(Reason.REFUND, lazy("buy-in back"))
PRIZE = LedgerReason(Reason.PRIZE, lazy("prize"))


class Tournaments(Feature):
    tournament = app_commands.Group(name="tournament", description="Blackjack tournaments")

    @after_commit
    def on_change(self, event: TournamentTouched) -> None:
        if not event.answered and not event.stored.tournament.heads_up:
            Standings.of(self, event.stored).refresh_in_turn()

    @tournament.command()
    @app_commands.describe(
        buy_in="What each player pays into the pool: 100, 1.5k, free",
        rounds=f"Rounds at each table. Usually {USUAL_ROUNDS}",
        starts_in="How long the sign-up lasts. Usually 5 minutes",
        rules="Which rules to play",
    )
    @offer_presets
    @answers
    async def create(
        self,
        reply: Reply,
        buy_in: str | None = None,
        rounds: app_commands.Range[int, 1, MAX_ROUNDS] = USUAL_ROUNDS,
        starts_in: str | None = None,
        rules: str | None = None,
    ) -> None:
        """Post a sign-up for a tournament of 2 to 49 players"""
        await self._create(reply, buy_in=buy_in, rounds=rounds, starts_in=starts_in, preset=rules)

    @on_click("tagain")
    async def play_again(self, reply: Reply, buy_in: Id, rounds: Count, preset: str) -> None:
        """However many tap it, there is one sign-up."""
        reply.treat_as_command()
        await self._create(reply, buy_in=str(buy_in), rounds=rounds, preset=preset, or_find=True)

    async def _create(self, reply: Reply, **terms: Any) -> None:
        # A thread or a voice channel's chat can have no threads.
        has_threads = isinstance(reply.interaction.channel, discord.TextChannel)
        require_posting(
            reply, *(("create_public_threads", "send_messages_in_threads") if has_threads else ())
        )
        stored = await tournaments.create(
            self.casino, reply.caller, one_table=not has_threads, admin=is_admin(reply), **terms
        )
        await Standings.of(self, stored).refresh(reply)

    @create.autocomplete("starts_in")
    async def offer_delays(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """The usual ones, or the one that is being typed."""
        with speaking(self.bot.languages.of_member(interaction)):
            try:
                delays = [parse_delay(time_in_english(typed))]
            except Refusal:
                delays = list(OFFERED_DELAYS)
            return [app_commands.Choice(name=delay_name(delay), value=f"{delay}s") for delay in delays]

    @on_click("tinfo")
    async def small_print(self, reply: Reply, tournament: Id) -> None:
        await reply.private(details(await tournaments.read(self.casino, reply.caller.guild_id, tournament)))

    @on_click("tjoin")
    async def join(self, reply: Reply, tournament: Id) -> None:
        require_posting(reply)
        stored = await tournaments.join(self.casino, reply.caller, tournament)
        await Standings.of(self, stored).refresh(reply)

    @on_click("tleave")
    async def leave(self, reply: Reply, tournament: Id) -> None:
        stored = await tournaments.leave(self.casino, reply.caller, tournament)
        await Standings.of(self, stored).refresh(reply)

    @on_click("tstart")
    async def start(self, reply: Reply, tournament: Id) -> None:
        require_posting(reply)
        stored = await tournaments.start(self.casino, reply.caller, tournament, admin=is_admin(reply))
        await Standings.of(self, stored).refresh(reply)

    @on_click("tcancel")
    async def cancel(self, reply: Reply, tournament: Id) -> None:
        stored = await tournaments.cancel(self.casino, reply.caller, tournament, admin=is_admin(reply))
        await Standings.of(self, stored).refresh(reply)

    @on_click("tstop", admin=True)
    async def ask_before_cancelling(self, reply: Reply, tournament: Id) -> None:
        await reply.private(confirm_cancelling(tournament))

    @on_click("tabort")
    async def cancel_in_play(self, reply: Reply, tournament: Id) -> None:
        stored = await tournaments.cancel(self.casino, reply.caller, tournament, admin=is_admin(reply))
        Standings.of(self, stored).refresh_in_turn()
        await reply.update(Layout(say("The tournament is cancelled, and every buy-in went back.")))

    @on_click("tproofs")
    async def list_proofs(self, reply: Reply) -> None:
        chosen = _TABLE_AND_ROUNDS.fullmatch(reply.chosen)
        if chosen:
            await reply.private(proof_buttons(int(chosen[1]), min(int(chosen[2]), MAX_ROUNDS)))
        else:
            await reply.private(say("Pick one of the tables in that menu."))
