"""Set up: the casino's channel, each declared step, and then the lobby."""

from collections.abc import Iterator
from typing import Annotated

from discord import ButtonStyle, ChannelType, ui
from pydantic import PlainValidator

from blackjack.errors import Refusal
from bot.client import Holecard
from bot.runtime.language import say, say_as
from bot.service.house.settings import amend
from cogs.house.fields import FOR_TABLES, check_channel, check_tables_allowed, exists_for, preselected
from cogs.house.section import SettingsRow, titled_line
from cogs.house.setup_step import SetupStep, steps
from cogs.kit.drafts import Drafts
from cogs.kit.feature import Feature, Id, on_click
from cogs.kit.layout import Item, Layout, button, custom_id, form, row
from cogs.kit.next_steps import play_button
from cogs.kit.refusals import explain
from cogs.kit.reply import Reply
from cogs.lobby.service import LOBBY_CHANNEL
from db.guilds import HouseSettings


def _by_key(key: str) -> SetupStep:
    if key not in steps():
        raise ValueError("no such step")
    return steps()[key]


NamedStep = Annotated[SetupStep, PlainValidator(_by_key)]


@SettingsRow
def lobby_row(settings: HouseSettings) -> tuple[str, list[str], Item]:
    channel_id = settings[LOBBY_CHANNEL]
    where = say("In {channel}", channel=f"<#{channel_id}>") if channel_id else say("Not posted")
    style = ButtonStyle.secondary if channel_id else ButtonStyle.primary
    return say("Lobby"), [where], button(say_as("button", "Set up"), "setup", style=style)


class Setup(Feature):
    """Until the end, the chosen channel is only in the buttons' ids. Each step saves at once."""

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._drafts = Drafts()

    @on_click("setup", admin=True)
    async def begin(self, reply: Reply) -> None:
        lobby, caller = (await reply.settings())[LOBBY_CHANNEL], reply.caller
        # In a thread, the parent is its channel.
        here = caller.parent_id or caller.channel_id
        screen = await self._screen(reply, lobby if lobby and exists_for(reply)(lobby) else here)
        await (reply.update if reply.on_private_message else reply.private)(screen)

    @on_click("setup-channel", admin=True)
    async def pick_channel(self, reply: Reply) -> None:
        await reply.update(await self._screen(reply, int(reply.chosen)))

    @on_click("setup-step", admin=True)
    async def open_step(self, reply: Reply, step: NamedStep, channel_id: Id, draft: Id) -> None:
        fields = step.fields(await reply.settings(), exists_for(reply), channel_id)
        # A phone fills in a form with what it last sent under the same id.
        identifier = custom_id("setup-saved", step.key, channel_id, reply.interaction.id)
        modal = form(step.title(), identifier, *fields)
        self._drafts.fill_in(modal, draft)
        await reply.ask(modal)

    @on_click("setup-saved", admin=True)
    async def save_step(self, reply: Reply, step: NamedStep, channel_id: Id, _opening: Id) -> None:
        # So that a step may send a message of its own, and the screen still be redrawn.
        await reply.acknowledge()
        try:
            await step.submit(reply)
        except Refusal as refusal:
            self._drafts.keep(reply)
            await reply.update(await self._screen(reply, channel_id, step, explain(refusal)))
        else:
            await reply.update(await self._screen(reply, channel_id))

    @on_click("setup-post", admin=True)
    async def post_lobby(self, reply: Reply, channel_id: Id) -> None:
        check_channel(reply, channel_id)
        check_tables_allowed(await reply.settings(), channel_id)
        done = say("All set. Members play from the lobby in {channel}.", channel=f"<#{channel_id}>")
        await self._finish(reply, channel_id, done)

    @on_click("setup-remove", admin=True)
    async def remove_lobby(self, reply: Reply) -> None:
        await self._finish(reply, None, say("The lobby is removed. Open tables play on."))

    async def _finish(self, reply: Reply, channel_id: int | None, done: str) -> None:
        caller = reply.caller
        await amend(
            self.casino,
            caller.guild_id,
            lambda now: now.changed(lobby_channel=channel_id),
            None,
            caller.player.id,
        )
        await reply.update(Layout(done, row(play_button(), button(say_as("button", "Settings"), "settings"))))

    async def _screen(
        self, reply: Reply, channel_id: int, refused: SetupStep | None = None, why: str = ""
    ) -> Layout:
        settings, lines, buttons = await reply.settings(), [], []
        for key, step in steps().items():
            lines.append(titled_line(step.title(), await step.summary(settings, reply)))
            draft = reply.interaction.id if step is refused else 0
            buttons.append(button(step.title(), "setup-step", key, channel_id, draft))
        menu: Item = ui.ChannelSelect(
            custom_id="setup-channel",
            channel_types=[ChannelType.text, ChannelType.news],
            default_values=preselected(channel_id, exists_for(reply)),
        )
        return Layout(
            "### " + say("Where do members play?"),
            row(menu),
            _channel_warning(reply, settings, channel_id),
            "\n".join(lines),
            "⚠️ " + say("Nothing was changed.") + f" {why}" if refused else "",
            *map(row, buttons),
            ui.Separator(),
            *_last_rows(settings[LOBBY_CHANNEL], channel_id),
        )


def _channel_warning(reply: Reply, settings: HouseSettings, channel_id: int) -> str:
    try:
        check_channel(reply, channel_id, *FOR_TABLES)
        check_tables_allowed(settings, channel_id)
    except Refusal as refusal:
        return f"⚠️ {explain(refusal)}"
    return ""


def _last_rows(lobby: int | None, chosen: int) -> Iterator[Item]:
    if lobby is None:
        label = say_as("button", "Post the lobby")
    else:
        label = say_as("button", "Done") if lobby == chosen else say_as("button", "Move the lobby")
    yield row(button(label, "setup-post", chosen, style=ButtonStyle.success))
    if lobby:
        yield row(button(say_as("button", "Remove the lobby"), "setup-remove"))
