"""The Share buttons, and what they post."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import SelectOption, ui

from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.language import lazy, say, say_as
from bot.service.casino import Casino
from bot.service.errors import Rejected
from bot.service.public_table import PublicTable
from bot.text import bold, cards, chips, countdown
from cogs.kit.declarations import PrivacyPhrase
from cogs.kit.feature import Count, Feature, Id, on_click
from cogs.kit.layout import Item, Layout, Picture, button, row
from cogs.kit.next_steps import play_button
from cogs.kit.permissions import may_draw, missing_to_post
from cogs.kit.reply import DISCORD_FAULTS, Reply, describe
from cogs.picture import TABLE_FILE, describe_table
from cogs.picture.decor import Decor
from cogs.picture.profile import ProfileCard
from cogs.profile.card import fill_page, show_card
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile, own_profile
from cogs.share import service
from cogs.share.limit import FloodLimit
from cogs.share.service import SharedRound
from cogs.stats.history import RoundMenu, chosen_round
from cogs.table.buttons import ResultButton
from cogs.table.decor import BIG_WIN
from cogs.table.hands import round_lines
from cogs.table.hooks import decor_of
from cogs.table.painter import paint
from cogs.table.scores import titled

STORED = PrivacyPhrase(lazy("which rounds you shared"))

log = logs.Log(__name__)


class Share(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._limit = FloodLimit()

    @on_click("share-profile")
    async def share_profile(self, reply: Reply) -> None:
        player = reply.caller.player
        with self._allowed(reply):
            profile = await own_profile(self.casino, reply.caller)
            service.check_channel(profile.settings, reply.caller)
            async with reply.for_everyone():
                page = await fill_page(self.casino, player, profile)
                page.lines.insert(0, say("Bankroll: {chips}.", chips=chips(profile.member.worth)))
                card = await show_card(player, page, pictures=await may_draw(reply))
                line = say("{name} shared their profile.", name=bold(player.name))
                post = Layout(card, line, row(play_button()))
            await _post(reply, post)

    @on_click("share-past")
    async def share_from_history(self, reply: Reply) -> None:
        await self.share_round(reply, *chosen_round(reply))

    @on_click("share")
    async def share_round(self, reply: Reply, table: Id, number: Count) -> None:
        with self._allowed(reply):
            shared = await service.claim_round(self.casino, reply.caller, table, number)
            async with reply.for_everyone():
                line = _line(shared, bold(reply.caller.player.name))
                post = Layout(await self._hands(reply, shared), line, row(play_button()))
            try:
                await _post(reply, post)
            except Rejected:
                await service.release_round(self.casino, reply.caller, table, number)
                raise

    @contextmanager
    def _allowed(self, reply: Reply) -> Iterator[None]:
        """Discord lets an app answer in public even where its member may not write."""
        interaction = reply.interaction
        if interaction.guild_id and missing_to_post(interaction.channel, interaction.permissions):
            raise Rejected(say("You can't post in this channel. Share it in one where you can."))
        with self._limit.counting(reply.caller, self.casino.clock.now()):
            yield

    async def _hands(self, reply: Reply, shared: SharedRound) -> str | Item:
        player, profile = reply.caller.player, await own_profile(self.casino, reply.caller)
        view, page = shared.view_for(player), await fill_page(self.casino, player, profile)
        decor = _decor(player.id, page.card)._replace(big_win=profile.settings.scaled(BIG_WIN))
        text = "\n".join(round_lines(view, cards, decor))
        if decor.standing(player):
            text += f"\n-# {titled(player, decor)}"
        if await may_draw(reply) and (drawn := await paint(self.casino.backlog, view, decor)):
            return Picture(TABLE_FILE, drawn, describe_table(view, decor), text)
        return text


def _decor(user_id: int, card: ProfileCard) -> Decor:
    """A shared round has its member's own looks, as their profile does. No chips or backs are on show."""
    return Decor(
        felt=card.felt,
        titles={user_id: card.title} if card.title else {},
        ranks={user_id: card.rank} if card.rank else {},
        avatars={user_id: card.avatar} if card.avatar else {},
    )


async def _post(reply: Reply, post: Layout) -> None:
    """As a follow-up, which needs no permission of the bot's, and is public however slow it was."""
    await reply.acknowledge()
    try:
        await reply.follow_up(post)
    except DISCORD_FAULTS as fault:
        log.warning("A share could not be posted: %s", describe(fault))
        raise Rejected(say("Discord didn't take that post. Try again soon.")) from None


def _line(shared: SharedRound, name: str) -> str:
    amount, when = chips(abs(shared.net)), countdown(shared.settled_at)
    if shared.net > 0:
        # Translators: {when} is such as "2 minutes ago".
        return say("{name} won **{chips}** {when}.", name=name, chips=amount, when=when)
    if shared.net < 0:
        return say("{name} lost **{chips}** {when}.", name=name, chips=amount, when=when)
    return say("{name} broke even {when}.", name=name, when=when)


@ResultButton
def after_a_win(table: PublicTable) -> Item | None:
    """The channel has seen a public table's round, so there it takes a blackjack or a big win."""
    round_ = table.view.round
    if round_ is None or table.view.terms.rounds:
        return None
    won = [seat for seat in round_.seats if seat.net > 0]
    if table.owner_id is None:
        big = decor_of(table).big_win
        won = [seat for seat in won if seat.hands[0].natural or (big and seat.net >= big)]
    return button(say_as("button", "Share"), "share", table.id, round_.number) if won else None


@RoundMenu
def in_history(rounds: list[SelectOption]) -> Item:
    return ui.Select(custom_id="share-past", placeholder=say_as("option", "Share a round"), options=rounds)


@ProfileHook
async def on_profile(casino: Casino, profile: Profile, page: ProfilePage) -> None:
    page.buttons.append(button(say_as("button", "Share"), "share-profile"))
