"""The answer to one interaction, deferred by itself if it would miss Discord's three seconds."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import aiohttp
import discord

from blackjack.seat import Player
from bot.client import Holecard
from bot.command_list import link_commands
from bot.runtime import logs
from bot.runtime.language import say
from bot.runtime.signs import signed_if_room
from bot.runtime.taps import Screen, Tap, Tapper
from bot.service import members
from bot.service.errors import ButtonOutdated
from bot.service.work import Caller
from bot.text import name_of
from bot.time_limit import time_limit
from cogs.kit.layout import Layout
from db.guilds import HouseSettings
from db.personal import books_of, is_personal

T = TypeVar("T")
Interaction = discord.Interaction[Holecard]
Response = discord.InteractionCallbackResponse[Holecard]
Remove = Callable[[], Awaitable[None]]

# Both count from when the member acted.
ANSWER_SECONDS, DEFER_AFTER_SECONDS = 3, 1.5
# A response that takes longer is given up, while there is still time to defer.
RESPONSE_SECONDS = 1
UPLOAD_SECONDS = 10
MAX_CONTENT = 2000
TOKEN_SECONDS = 14 * 60
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED, UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS = 40060, 10008, 30046

log = logs.Log(__name__)


def describe(fault: BaseException) -> str:
    """A fault for the log. Its own text may hold a URL, and with it an interaction's token."""
    if isinstance(fault, discord.HTTPException):
        return f"HTTP {fault.status}, code {fault.code}"
    return type(fault).__name__


def books_for(interaction: Interaction) -> int:
    """The server's id or, away from any that has the app, that of the member's personal books."""
    guild_id = interaction.guild_id
    if guild_id and (interaction.is_guild_integration() or interaction.client.get_guild(guild_id)):
        return guild_id
    return books_of(interaction.user.id)


def screen_of(message: discord.Message) -> Screen:
    return Screen(message.id, (message.edited_at or message.created_at).timestamp())


def _edited_screen(message: discord.Message, bot: Holecard) -> Screen:
    """Discord need not date an edit, such as the one that takes the place of "thinking"."""
    return screen_of(message) if message.edited_at else Screen(message.id, bot.discord_clock.now())


async def deliver(layout: Layout, send: Callable[[Layout], Awaitable[T]], *, edits: bool = False) -> T:
    """If Discord refuses its files, or an edit hangs on them, it goes as text."""
    if not layout.contents:
        return await send(layout)
    try:
        # A post that is given up might arrive all the same, and then there would be two.
        async with time_limit(UPLOAD_SECONDS if edits else None):
            return await send(layout)
    except discord.HTTPException as error:
        if error.status not in (400, 403, 413) or error.code in (ALREADY_ANSWERED, TOO_MANY_OLD_EDITS):
            raise
        log.warning("Discord refused a file, so the message goes as text: %s", describe(error))
    except TimeoutError:
        if not edits:
            raise
        log.warning("An upload was too slow, so the message goes as text")
    return await send(layout.as_text())


async def post(channel: discord.abc.Messageable, layout: Layout) -> discord.Message:
    send = partial(channel.send, allowed_mentions=layout.mentions)
    return await deliver(layout, lambda shown: send(view=shown, files=shown.files()))


async def edit_with(edit: Callable[..., Awaitable[discord.Message]], layout: Layout, bot: Holecard) -> Screen:
    edited = await deliver(layout, lambda shown: edit(view=shown, attachments=shown.files()), edits=True)
    return _edited_screen(edited, bot)


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.data = cast(dict[str, Any], interaction.data)
        self.is_command = interaction.type is discord.InteractionType.application_command
        self.language = self.bot.languages.of_member(interaction)
        self.answered = self.was_slow = False
        # Whether it is for an admin's command, button or form.
        self.for_admin = False
        # A command is not a tap, so its screens go to a throwaway record.
        self.tapper = self.bot.gate.tapper_of(interaction.user.id) if self.tap else Tapper()
        # The last screen that it has drawn.
        self.screen: Screen | None = None
        self._thinking = self._tried_deferring = False
        self._arrived = time.monotonic()
        self._lock = asyncio.Lock()
        casino = self.bot.casino
        self._expires_at = casino.clock.now() + TOKEN_SECONDS
        self._age_on_arrival = self.bot.discord_clock.age_of(interaction.created_at)
        self._watchdog = casino.clock.call_later(
            max(DEFER_AFTER_SECONDS - self.age, 0), lambda: casino.tasks.spawn(self.acknowledge)
        )

    @property
    def age(self) -> float:
        """The seconds since the member acted."""
        return max(self._age_on_arrival, 0) + time.monotonic() - self._arrived

    async def in_time(self) -> bool:
        """False if its member has seen it fail, or will. In doubt Discord decides, by taking a deferral."""
        if self._age_on_arrival <= DEFER_AFTER_SECONDS:
            return True
        if self._age_on_arrival <= ANSWER_SECONDS or self.bot.discord_clock.may_have_drifted:
            await self.acknowledge()
        return self.answered

    @cached_property
    def caller(self) -> Caller:
        interaction, user = self.interaction, self.interaction.user
        assert interaction.channel_id is not None
        joined = user.joined_at if isinstance(user, discord.Member) else None
        return Caller(
            guild_id=books_for(interaction),
            channel_id=interaction.channel_id,
            player=Player(user.id, name_of(user), user.name),
            cause=interaction.id,
            parent_id=getattr(interaction.channel, "parent_id", None),
            joined_at=joined.timestamp() if joined else None,
            role_ids=frozenset(role.id for role in getattr(user, "roles", ())),
        )

    @cached_property
    def tap(self) -> Tap | None:
        """None unless it comes from a message's button, menu or form."""
        if (message := self.interaction.message) is None:
            return None
        button = self.data["custom_id"], *self.values
        return Tap(self.interaction.created_at.timestamp(), button, screen_of(message))

    @property
    def personal(self) -> bool:
        """Whether it is for the member's own bankroll, and no server's."""
        return is_personal(self.caller.guild_id)

    def for_everyone(self) -> AbstractAsyncContextManager[None]:
        """Write in the server's language. Away from a server, there is only the member's."""
        return self.bot.languages.addressing(self.caller.guild_id, self.language if self.personal else None)

    async def settings(self) -> HouseSettings:
        return await members.settings(self.bot.casino, self.caller.guild_id)

    @property
    def message_id(self) -> int | None:
        """The message that was clicked."""
        return self.interaction.message.id if self.interaction.message and not self.is_command else None

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def values(self) -> list[str]:
        """What was chosen in a select menu."""
        return list(self.data.get("values", []))

    @property
    def chosen(self) -> str:
        """The choice in a menu that takes one."""
        if not self.values:
            raise ButtonOutdated
        return self.values[0]

    @property
    def fields(self) -> dict[str, str]:
        """What was typed into a form, by field name."""
        rows = self.data.get("components", [])
        inputs = [field for row in rows for field in row.get("components") or [row.get("component", {})]]
        return {field["custom_id"]: field.get("value") or "" for field in inputs if "custom_id" in field}

    def treat_as_command(self) -> None:
        """Answer a click with a new message, and leave the clicked one as it is."""
        self.is_command = True

    @property
    def expired(self) -> bool:
        """Whether its token can no longer edit or delete what it showed."""
        return self._expires_at <= self.bot.casino.clock.now()

    async def edit(self, layout: Layout) -> Screen:
        """Redraw its message through its token, once it has been answered."""
        return await edit_with(self.interaction.edit_original_response, layout, self.bot)

    async def private(self, message: str | Layout) -> Remove:
        """Show something to this member alone, and give the way to remove it."""
        async with self._lock:
            if isinstance(message, str):
                text = signed_if_room(link_commands(message), MAX_CONTENT)
                return await self._send_private(list, content=text)
            return await deliver(message, lambda shown: self._send_private(shown.files, view=shown))

    async def public(self, layout: Layout) -> int | None:
        """Post for all to see, and give the message's id. None if it is too late for a public response."""
        send = partial(self.interaction.response.send_message, allowed_mentions=layout.mentions)
        async with self._lock:
            if self.answered:
                return None
            sent = await deliver(layout, lambda shown: self._respond(send(view=shown, files=shown.files())))
            return sent.message_id if sent else None

    async def share(self, layout: Layout) -> None:
        """Answer in public or, if the reply had to be deferred, in private."""
        if await self.public(layout) is None:
            await self.private(layout)

    async def follow_up(self, layout: Layout) -> None:
        """Post for all to see, once it has been answered. That needs no permission of the bot's."""
        await deliver(layout, lambda shown: self.interaction.followup.send(view=shown, files=shown.files()))

    async def update(self, layout: Layout) -> None:
        """Redraw the message that was clicked or, if it has gone since, answer in private."""

        def respond(shown: Layout) -> Awaitable[Response | None]:
            edit = self.interaction.response.edit_message
            return self._respond(edit(view=shown, attachments=shown.files()))

        async with self._lock:
            try:
                if not self.answered and await deliver(layout, respond) is not None:
                    return
            except discord.HTTPException as error:
                if error.code == UNKNOWN_MESSAGE:
                    # Unanswered, a click or a form that counted would look as if it had failed.
                    await deliver(layout, lambda shown: self._send_private(shown.files, view=shown))
                    return
                if error.code != ALREADY_ANSWERED:
                    raise
            self._note(await self.edit(layout))

    async def ask(self, form: discord.ui.Modal) -> None:
        """Open a form. Discord takes one only as the first response, so do nothing slow before."""
        async with self._lock:
            if not self.answered:
                await self._first(self.interaction.response.send_modal(form))
                return
        await self.private(say("That took too long to open. Please try again."))

    async def acknowledge(self) -> None:
        """Tell Discord that it arrived, and show nothing yet."""
        async with self._lock:
            try:
                if not self.answered:
                    await self._defer()
            except DISCORD_FAULTS as fault:
                log.warning("An interaction could not be acknowledged: %s", describe(fault))

    def close(self) -> None:
        """Its handler has ended."""
        self.tapper.stop_expecting(self)
        self._watchdog.cancel()

    def _note(self, screen: Screen) -> None:
        self.screen = screen
        self.tapper.was_shown(screen)

    async def _send_private(self, files: Callable[[], list[discord.File]], **content: Any) -> Remove:
        interaction = self.interaction
        if not self.answered:
            send, deferred_before = interaction.response.send_message, self._tried_deferring
            try:
                if await self._respond(send(**content, files=files(), ephemeral=True)) is not None:
                    return interaction.delete_original_response
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
                if not deferred_before:
                    # It arrived, and only Discord's answer was slow or lost.
                    return interaction.delete_original_response
        if self._thinking:
            edited = await interaction.edit_original_response(**content, attachments=files())
            self._note(_edited_screen(edited, self.bot))
            self._thinking = False
            return interaction.delete_original_response
        followup = await interaction.followup.send(**content, files=files(), ephemeral=True, wait=True)
        self._note(screen_of(followup))
        return followup.delete

    async def _respond(self, response: Awaitable[Response | None]) -> Response | None:
        """The first response. None if it was slow, or rate limited, and a deferral took its place."""
        try:
            async with asyncio.timeout(max(DEFER_AFTER_SECONDS - self.age, RESPONSE_SECONDS)):
                sent = await self._first(response)
        except TimeoutError:
            self.was_slow = True
            # If the response did arrive, this raises as any second response does.
            await self._defer()
            return None
        if sent and isinstance(drawn := sent.resource, discord.Message):
            self._note(_edited_screen(drawn, self.bot) if drawn.id == self.message_id else screen_of(drawn))
        return sent

    async def _defer(self) -> None:
        self._tried_deferring = True
        # Never a public defer: the first follow-up to one is public, whatever it asks for.
        await self._first(self.interaction.response.defer(ephemeral=True, thinking=self.is_command))
        self._thinking = self.is_command

    async def _first(self, response: Awaitable[T]) -> T:
        self._watchdog.cancel()
        try:
            result = await response
        except discord.HTTPException as error:
            # Discord took an earlier try, whose answer was lost. Follow-ups will work.
            self.answered = error.code == ALREADY_ANSWERED
            raise
        self.answered = True
        self.bot.metrics.reply_seconds.observe(time.monotonic() - self._arrived)
        return result
