"""The two places where a live message can be: in a channel, or in an ephemeral message."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.language import say, speaking, spoken
from bot.runtime.taps import Screen
from cogs.kit.layout import Layout
from cogs.kit.reply import (
    ALREADY_ANSWERED,
    DISCORD_FAULTS,
    TOO_MANY_OLD_EDITS,
    UNKNOWN_MESSAGE,
    Reply,
    describe,
    edit_with,
    post,
    screen_of,
)

BURIED_AFTER_MESSAGES = 6
# Discord caps the edits of a message that is over an hour old.
OLD_AFTER_SECONDS = 45 * 60

_UNKNOWN_CHANNEL, _THREAD_ARCHIVED, _THREAD_LOCKED = 10003, 50083, 160005

log = logs.Log(__name__)


class Undeliverable(Exception):
    """The message cannot be shown, and trying again will not help."""


class ChannelSurface:
    def __init__(
        self, bot: Holecard, channel_id: int, message_id: int | None, posted: Callable[[int], Awaitable[None]]
    ) -> None:
        self._bot, self._posted = bot, posted
        self.channel = bot.get_partial_messageable(channel_id)
        self.message_id = message_id
        self.screen: Screen | None = None
        # False after a refusal such as a 403. Only a member's own interaction tries again.
        self.reachable = True
        self.messages_below = 0
        # Since the last change of what it shows.
        self.deletions = 0
        self._last_deleted_id = 0
        # Its token makes the next drawing, which spares the channel's rate limit.
        self._click: Reply | None = None

    @property
    def buried(self) -> bool:
        return self.messages_below >= BURIED_AFTER_MESSAGES

    @property
    def old(self) -> bool:
        if self.message_id is None:
            return False
        posted_at = discord.utils.snowflake_time(self.message_id).timestamp()
        return self._bot.casino.clock.now() - posted_at > OLD_AFTER_SECONDS

    def members_language(self, reply: Reply | None) -> None:
        """Everyone reads it, so it is in the server's."""

    def was_deleted(self) -> None:
        self._last_deleted_id, self.message_id = self.message_id or 0, None
        self.deletions += 1

    def follow(self, message_id: int | None) -> None:
        """Another process on this shard may have moved on to a newer message."""
        if (message_id or 0) > (self.message_id or self._last_deleted_id):
            self.message_id = message_id

    def is_newer(self, message_id: int) -> bool:
        """Whether it was posted, but the bot stopped or Discord failed before its id was known."""
        return message_id > (self.message_id or 0)

    def keep_token(self, click: Reply) -> None:
        self.reachable = True
        if click.answered and click.message_id == self.message_id:
            self._click = click

    async def put(self, layout: Layout, reply: Reply | None, *, move: bool = False) -> None:
        """Show `layout`, as the response to `reply` if there is one. To `move` is to post it afresh."""
        self.reachable = True
        clicked = reply.message_id if reply and not reply.on_private_message else None
        if clicked and self.is_newer(clicked):
            await self.adopt(clicked)
            move = False
        move = move or (reply is not None and reply.is_command)
        try:
            if reply and await self._respond(layout, reply, move=move):
                self.screen = reply.screen
                return
            # Taken only now: one kept during a response is for the drawing after it.
            click, self._click = self._click, None
            if click and not move and self.message_id:
                self.screen = await click.edit(layout)
                return
        except DISCORD_FAULTS as fault:
            log.warning("A response failed, so the channel is used: %s", describe(fault))
        try:
            if move or not await self._edit(layout):
                await self._post(layout)
        except discord.HTTPException as error:
            if error.status == 403 or error.code in (_UNKNOWN_CHANNEL, _THREAD_ARCHIVED, _THREAD_LOCKED):
                self.reachable = False
                raise Undeliverable(describe(error)) from None
            raise

    async def put_frame(self, layout: Layout, reply: Reply | None) -> None:
        """One click's token serves all the frames of a reveal, and its result."""
        if reply is None and self._click and self._click.message_id == self.message_id:
            click, self._click = self._click, None
            self.screen = await click.edit(layout)
            self.keep_token(click)
        else:
            await self.put(layout, reply)
            if reply:
                self.keep_token(reply)

    async def _respond(self, layout: Layout, reply: Reply, *, move: bool) -> bool:
        """Whether the response itself could carry the drawing."""
        if reply.is_command:
            if message_id := await _post_as_response(layout, reply):
                await self.adopt(message_id)
                return True
            await point_below(reply)
        elif reply.message_id != self.message_id:
            await reply.update(Layout(say("This has moved further down the channel.")))
        elif move:
            await reply.acknowledge()
        else:
            await reply.update(layout)
            return True
        return False

    async def _edit(self, layout: Layout) -> bool:
        if self.message_id is None:
            return False
        edit = self.channel.get_partial_message(self.message_id).edit
        try:
            self.screen = await edit_with(edit, layout, self._bot)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS):
                return False
            raise
        return True

    async def _post(self, layout: Layout) -> None:
        posted = await post(self.channel, layout)
        self.screen = screen_of(posted)
        await self.adopt(posted.id)

    async def adopt(self, message_id: int) -> None:
        earlier, self.message_id = self.message_id, message_id
        self.messages_below, self._click = 0, None
        await self._posted(message_id)
        if earlier:
            # If it stays, its buttons still reach the table.
            with suppress(*DISCORD_FAULTS):
                await self.channel.get_partial_message(earlier).delete()


async def point_below(reply: Reply) -> None:
    with speaking(reply.language):
        await reply.private(say("Done. The table is below."))


async def _post_as_response(layout: Layout, reply: Reply) -> int | None:
    try:
        return await reply.public(layout)
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
        # It is there, and posting again would leave two.
        return (await reply.interaction.original_response()).id


class PrivateSurface:
    """An ephemeral message. Without a live token it cannot be reached, and waits for the next click."""

    message_id = None
    buried = old = False

    def __init__(self) -> None:
        self.screen: Screen | None = None
        # The interaction whose token edits the message.
        self._last: Reply | None = None

    @property
    def reachable(self) -> bool:
        return self._last is not None and not self._last.expired

    def members_language(self, reply: Reply | None) -> str:
        owners = reply or self._last
        return owners.language if owners else spoken()

    def keep_token(self, click: Reply) -> None:
        if click.answered:
            self._last = click

    async def put(self, layout: Layout, reply: Reply | None, *, move: bool = False) -> None:
        last = self._last if self.reachable else None
        if reply:
            try:
                await (reply.private(layout) if reply.is_command else reply.update(layout))
                self.screen = reply.screen
            finally:
                # Even after a failure, Discord may have taken the response.
                if reply.answered or last is None:
                    self._last = reply
            if last and reply.is_command:
                with suppress(*DISCORD_FAULTS):
                    await last.interaction.delete_original_response()
        elif last is None:
            raise Undeliverable("no live token")
        else:
            try:
                self.screen = await last.edit(layout)
            except discord.HTTPException as error:
                if error.status not in (401, 403, 404):
                    raise
                if self._last is last:
                    self._last = None
                raise Undeliverable(describe(error)) from None

    put_frame = put
