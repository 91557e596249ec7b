"""Servers, channels, members, messages and interactions, with the least of their payloads."""

import asyncio
import inspect
import time
from contextlib import suppress
from enum import IntEnum

TOKEN = "bG9vcGJhY2s.made-up.token-for-the-loopback-discord"
BOT_ID = 1 << 50
BOT_USER = {"id": str(BOT_ID), "username": "Holecard", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 64
ANSWER_SECONDS = 3

_EPOCH_MS = 1_420_070_400_000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_ALL_PERMISSIONS = str(2**53 - 1)
_BUTTON, _TEXT = 2, 10
_COMMAND, _COMPONENT = 2, 3
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Response(IntEnum):
    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGED = 6
    UPDATE = 7
    FORM = 9


async def until(condition, seconds=60):
    """Wait for a condition, which may be async, and give its value. The limit only ends a hang."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := (await value if inspect.isawaitable(value) else value):
                return value
            await asyncio.sleep(0.02)


class Snowflakes:
    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(time.time() * 1000) - _EPOCH_MS) << 22)
        return self._last


class Guild:
    def __init__(self, discord, number):
        self.discord = discord
        # The first term is a multiple of every small shard count.
        self.id = (720_720 * 1000 + number) << 22
        self.channels = []
        self.members = {}

    def add_channel(self):
        channel = Channel(self)
        self.channels.append(channel)
        self.discord.channels[channel.id] = channel
        return channel

    def add_member(self, name):
        member = Member(self, name)
        self.members[member.id] = member
        return member

    def payload(self):
        return {
            "id": str(self.id),
            "name": "Loopback",
            "member_count": len(self.members) + 1,
            "channels": [channel.payload for channel in self.channels],
            "unavailable": False,
        }


class Channel:
    def __init__(self, guild):
        self.guild, self.id = guild, guild.discord.new_id()
        # The public ones, oldest first.
        self.messages = {}
        self.payload = {"id": str(self.id), "type": 0, "name": "casino", "position": 0}
        self._watchers = set()

    @property
    def table(self):
        """The newest public message that shows a table."""
        return next((message for message in reversed(self.messages.values()) if message.is_table), None)

    async def changed(self, seconds):
        """Wait for a message here to be drawn, or for the time to pass."""
        change = asyncio.get_running_loop().create_future()
        self._watchers.add(change)
        await asyncio.wait([change], timeout=seconds)
        self._watchers.discard(change)

    def announce(self):
        while self._watchers:
            self._watchers.pop().set_result(None)


class Message:
    def __init__(self, channel, flags):
        self.channel, self.id, self.flags = channel, channel.guild.discord.new_id(), flags
        self.content, self.components, self.deleted = "", [], False
        self.text = ""
        # Each label's custom id, for the buttons that can be pressed.
        self.buttons = {}
        # The custom ids of all its buttons, the disabled ones too.
        self.custom_ids = []

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def is_table(self):
        return "🔒" in self.text

    def button(self, label):
        """The custom id of the first enabled button whose label starts so, or None."""
        return next((id_ for name, id_ in self.buttons.items() if name.startswith(label)), None)

    def write(self, data):
        self.content = data.get("content", self.content) or ""
        self.components = data.get("components", self.components) or []
        self.flags |= data.get("flags") or 0
        parts = list(_walk(self.components))
        self.text = "\n".join([self.content, *(p["content"] for p in parts if p["type"] == _TEXT)]).strip()
        buttons = [part for part in parts if part["type"] == _BUTTON and "custom_id" in part]
        self.custom_ids = [part["custom_id"] for part in buttons]
        self.buttons = {part["label"]: part["custom_id"] for part in buttons if not part.get("disabled")}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "guild_id": str(self.channel.guild.id),
            "author": BOT_USER,
            "type": 0,
            "content": self.content,
            "components": self.components,
            "flags": self.flags,
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }


class Member:
    def __init__(self, guild, name):
        self.guild, self.name, self.id = guild, name, guild.discord.new_id()
        self.payload = {
            "user": {"id": str(self.id), "username": name, "discriminator": "0", "avatar": None},
            "roles": [],
            "joined_at": _LONG_AGO,
            "flags": 0,
            "permissions": _ALL_PERMISSIONS,
        }

    def slash(self, channel, command, /, **options):
        name, *subcommands = command.split()
        given = [{"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()]
        for subcommand in reversed(subcommands):
            given = [{"name": subcommand, "type": 1, "options": given}]
        return Interaction(self, channel, {"id": "1", "name": name, "type": 1, "options": given}).dispatch()

    def click(self, message, custom_id):
        data = {"custom_id": custom_id, "component_type": _BUTTON}
        return Interaction(self, message.channel, data, message).dispatch()


class Interaction:
    def __init__(self, member, channel, data, clicked=None):
        self.member, self.channel, self.data, self.clicked = member, channel, data, clicked
        self.id = member.guild.discord.new_id()
        self.token = f"interaction-token-{self.id}"
        # The first response: its type, how long it took, and the message that it made or redrew.
        self.kind = self.seconds = self.message = None
        self.followups = []
        self.sent_at = time.perf_counter()
        self._answered = asyncio.Event()

    def dispatch(self):
        """Send it to the bot. A second call is a redelivery."""
        discord, guild = self.member.guild.discord, self.member.guild
        payload = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": _COMPONENT if self.clicked else _COMMAND,
            "data": self.data,
            "token": self.token,
            "version": 1,
            "guild_id": str(guild.id),
            "channel": self.channel.payload,
            "member": self.member.payload,
            "app_permissions": _ALL_PERMISSIONS,
            "attachment_size_limit": 10 * 2**20,
        }
        if self.clicked:
            payload["message"] = self.clicked.payload()
        discord.interactions[self.token] = self
        for listener in discord.on_dispatch:
            listener(self)
        discord.gateway.emit(guild.id, "INTERACTION_CREATE", payload)
        return self

    def answer(self, kind, message):
        self.kind, self.message, self.seconds = Response(kind), message, time.perf_counter() - self.sent_at
        self._answered.set()

    @property
    def told(self):
        """What it has told its member in private so far."""
        own = [self.message] if self.message and self.message is not self.clicked else []
        return "\n".join(message.text for message in own + self.followups if message.private)

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        with suppress(TimeoutError):
            left = self.sent_at + self.member.guild.discord.answer_seconds - time.perf_counter()
            async with asyncio.timeout(left):
                await self._answered.wait()
        return self


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))
