"""`/blackjack duel`, the same from a member's context menu, and a duel's buttons."""

from dataclasses import replace

import discord
from discord import app_commands

from blackjack.chips import CHIP
from blackjack.seat import Player
from bot.runtime.events import after_commit
from bot.runtime.language import lazy, say, say_as
from bot.service.errors import Rejected
from bot.text import name_of
from cogs.duel import service
from cogs.duel.message import DuelMessage
from cogs.kit.confirmation import confirmation
from cogs.kit.declarations import HelpTip, PrivacyPhrase
from cogs.kit.feature import Count, Feature, Id, answers, on_click, subcommand
from cogs.kit.layout import Layout
from cogs.kit.permissions import require_posting
from cogs.kit.reply import Reply
from cogs.tournament.events import TournamentTouched
from cogs.tournament.message import proof_buttons

STORED = PrivacyPhrase(lazy("your duel scores and invitations"))
TIP = HelpTip(lazy("Challenge a friend with `/blackjack duel`."), needs_server=True)
_OUT_OF_SIGHT = lazy("That member can't see this channel. Challenge them in one that they can.")


class Duels(Feature):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.tree.add_command(
            app_commands.ContextMenu(name="Challenge to a duel", callback=self.from_menu)
        )

    @after_commit
    def on_change(self, event: TournamentTouched) -> None:
        if event.stored.tournament.heads_up and not event.answered:
            DuelMessage.of(self, event.stored).refresh_in_turn()

    @app_commands.describe(member="Whom to challenge", stake="What each of you stakes: 200, 1.5k, free")
    @subcommand("blackjack duel")
    async def duel(self, reply: Reply, member: discord.User, stake: str | None = None) -> None:
        """Challenge a member to five rounds. The bigger stack wins"""
        await self._challenge(reply, member, stake)

    @answers
    async def from_menu(self, reply: Reply, member: discord.User) -> None:
        await self._challenge(reply, member, None)

    @on_click("rematch")
    async def rematch(self, reply: Reply, first: Id, second: Id, stake: Id) -> None:
        # The result stays as it is.
        reply.treat_as_command()
        guild, opponents = reply.interaction.guild, {first: second, second: first}
        if guild is None or reply.personal or reply.caller.player.id not in opponents:
            raise service.not_yours()
        try:
            opponent = await guild.fetch_member(opponents[reply.caller.player.id])
        except discord.NotFound:
            raise Rejected(_OUT_OF_SIGHT()) from None
        await self._challenge(reply, opponent, str(stake // CHIP))

    @on_click("duel-accept")
    async def accept(self, reply: Reply, duel: Id) -> None:
        require_posting(reply)
        stored = await service.accept(self.casino, reply.caller, duel)
        await DuelMessage.of(self, stored).refresh(reply)

    @on_click("duel-decline")
    async def decline(self, reply: Reply, duel: Id) -> None:
        stored = await service.decline(self.casino, reply.caller, duel)
        await DuelMessage.of(self, stored).refresh(reply)

    @on_click("duel-stop", admin=True)
    async def ask_before_cancelling(self, reply: Reply, duel: Id) -> None:
        effect = say("Its table closes at once, nobody wins, and the stakes go back.")
        label = say_as("button", "Cancel the duel")
        await reply.private(confirmation(say("Cancel this duel?"), effect, label, "duel-cancel", duel))

    @on_click("duel-cancel", admin=True)
    async def cancel(self, reply: Reply, duel: Id) -> None:
        await service.cancel(self.casino, reply.caller, duel)
        await reply.update(Layout(say("The duel was called off.")))

    @on_click("duel-proofs")
    async def list_proofs(self, reply: Reply, table: Id, rounds: Count) -> None:
        await reply.private(proof_buttons(table, min(rounds, service.ROUNDS)))

    async def _challenge(
        self, reply: Reply, member: discord.User | discord.Member, stake: str | None
    ) -> None:
        require_posting(reply)
        if member.bot:
            raise Rejected(say("Bots don't duel. To play against me, use `/blackjack solo`."))
        if not (isinstance(member, discord.Member) and await _sees_channel(member, reply)):
            raise Rejected(_OUT_OF_SIGHT())
        joined_at = member.joined_at.timestamp() if member.joined_at else None
        player = Player(member.id, name_of(member), member.name)
        target = replace(reply.caller, player=player, joined_at=joined_at, role_ids=frozenset())
        challenge = await service.challenge(self.casino, reply.caller, target, stake)
        message = DuelMessage.of(self, challenge.stored)
        message.pings = challenge.pings
        await message.refresh(reply)


async def _sees_channel(member: discord.Member, reply: Reply) -> bool:
    channel = reply.interaction.channel
    assert channel is not None
    if isinstance(channel, discord.Thread) and channel.is_private():
        # A ping would add them to it.
        try:
            await channel.fetch_member(member.id)
        except discord.NotFound:
            return False
    return channel.permissions_for(member).view_channel
