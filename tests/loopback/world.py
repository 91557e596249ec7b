"""Servers, channels, members, messages and interactions, with the least of their payloads."""

import asyncio
import inspect
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import formatdate
from enum import IntEnum
from functools import partial
from itertools import count

TOKEN = "bG9vcGJhY2s.made-up.token-for-the-loopback-discord"
BOT_ID = 1 << 50
BOT_USER = {"id": str(BOT_ID), "username": "Holecard", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 64
ANSWER_SECONDS = 3
READING_SECONDS = 0.7

_EPOCH_MS = 1_420_070_400_000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_ALL_PERMISSIONS = 2**53 - 1
_ADMINISTRATOR = 1 << 3
_BUTTON, _TEXT_INPUT, _CHANNEL_SELECT, _TEXT, _LABEL, _RADIO_GROUP = 2, 4, 8, 10, 18, 21
_COMMAND, _COMPONENT, _SUBMISSION = 2, 3, 5
_STRING_SELECT, _USER_OPTION, _PUBLIC_THREAD = 3, 6, 11
_ROW, _GALLERY = 1, 12
_TABLE_HEADING = re.compile(r"(### |-# )(Blackjack|Solo blackjack|Tournament table)( ·|\n)")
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


class Clock:
    """Discord's own, which shows in its ids and its Date header."""

    def __init__(self):
        # Seconds ahead of this machine's.
        self.ahead = 0
        # Each drawing is dated this much earlier, so that a tap made at once is that of a member who has
        # read it. At 0, such a tap is a second tap.
        self.reading_seconds = READING_SECONDS
        self._serial = count()

    def now(self):
        return time.time() + self.ahead

    def date(self):
        return formatdate(self.now(), usegmt=True)

    def new_id(self, later=0):
        return (int((self.now() + later) * 1000) - _EPOCH_MS) << 22 | next(self._serial) % 2**22


class Guild:
    def __init__(self, discord, number):
        self.discord = discord
        # The first term is a multiple of every small shard count.
        self.id = (720_720 * 1000 + number) << 22
        self.channels = []
        self.members = {}
        # Besides @everyone, highest first. The bot has the first.
        self.roles = []
        # Of @everyone, and so of the bot.
        self.permissions = _ALL_PERMISSIONS & ~_ADMINISTRATOR

    def add_channel(self, type=0):
        channel = Channel(self, type)
        self.channels.append(channel)
        self.discord.channels[channel.id] = channel
        return channel

    def add_member(self, name, permissions=_ALL_PERMISSIONS):
        member = Member(self, name, permissions)
        self.members[member.id] = member
        return member

    def add_role(self):
        """One that the bot can give. Gives its id."""
        self.roles = [*(self.roles or [self.discord.new_id()]), self.discord.new_id()]
        return self.roles[-1]

    @property
    def bot_payload(self):
        return member_payload(BOT_USER, self.roles[:1])

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(self.permissions)}
        lowest_first = enumerate(reversed(self.roles), 1)
        return {
            "id": str(self.id),
            "name": "Loopback",
            "member_count": len(self.members) + 1,
            "roles": [
                everyone,
                *({"id": str(id_), "name": "Role", "position": at} for at, id_ in lowest_first),
            ],
            "channels": [channel.payload for channel in self.channels],
            "members": [self.bot_payload],
            "unavailable": False,
        }


class Channel:
    def __init__(self, guild, type, parent=None):
        self.guild, self.id, self.type, self.parent = guild, guild.discord.new_id(), type, parent
        # The public ones, oldest first.
        self.messages = {}
        # Permissions that this channel takes from @everyone.
        self.denied = 0
        self.name, self.threads, self.archived = "casino", [], False
        self._watchers = set()

    def add_thread(self, name="casino"):
        thread = Channel(self.guild, _PUBLIC_THREAD, self)
        thread.name = name
        self.threads.append(thread)
        self.guild.discord.channels[thread.id] = thread
        return thread

    @property
    def permissions(self):
        return self.guild.permissions & ~(self.parent or self).denied

    @property
    def payload(self):
        overwrite = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(self.denied)}
        thread = self.parent and {
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {
                "archived": self.archived,
                "auto_archive_duration": 60,
                "archive_timestamp": _LONG_AGO,
            },
        }
        return (thread or {}) | {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": self.type,
            "name": self.name,
            "position": 0,
            "permission_overwrites": [overwrite] if self.denied else [],
        }

    def origin(self, member):
        """Where an interaction comes from, and through which installs."""
        guild = self.guild
        owners = {"0": str(guild.id)} if guild.id in guild.discord.guilds else {}
        return {
            "context": 0,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": member.payload,
            "authorizing_integration_owners": owners | member.install,
        }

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
        self._clock = channel.guild.discord.clock
        self.channel, self.id, self.flags = channel, self._clock.new_id(-self._clock.reading_seconds), flags
        self._edited_at = None
        self.content, self.components, self.deleted = "", [], False
        self.text = self.alt_text = ""
        # Each label's custom id, for the buttons that can be pressed.
        self.buttons = {}
        # The custom ids of all its buttons, the disabled ones too.
        self.custom_ids = []
        self._uploads = {}

    @property
    def files(self):
        """By name, the uploads that a member can see: those that a component names."""
        shown = [item for part in _walk(self.components) for item in (part, *part.get("items", ()))]
        urls = {(item.get("media") or item.get("file") or {}).get("url") for item in shown}
        return {name: content for name, content in self._uploads.items() if f"attachment://{name}" in urls}

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def is_table(self):
        return bool(_TABLE_HEADING.match(self.text))

    def button(self, label):
        """The custom id of the first enabled button whose label starts so, or None."""
        return next((id_ for name, id_ in self.buttons.items() if name.startswith(label)), None)

    @property
    def places(self):
        """By row and column, the custom id of each button that can be pressed."""
        rows = [part["components"] for part in _walk(self.components) if part["type"] == _ROW]
        return {
            (row, column): part["custom_id"]
            for row, parts in enumerate(rows)
            for column, part in enumerate(parts)
            if "custom_id" in part and not part.get("disabled")
        }

    def note_edit(self):
        self._edited_at = datetime.fromtimestamp(self._clock.now() - self._clock.reading_seconds, UTC)

    def write(self, data):
        self.content = data.get("content", self.content) or ""
        self.components = data.get("components", self.components) or []
        self.flags |= data.get("flags") or 0
        if "attachments" in data:
            self._uploads = data.get("uploads", {})
        parts = list(_walk(self.components))
        self.text = "\n".join([self.content, *(p["content"] for p in parts if p["type"] == _TEXT)]).strip()
        self.alt_text = "".join(
            p["items"][0].get("description") or "" for p in parts if p["type"] == _GALLERY
        )
        buttons = [part for part in parts if part["type"] == _BUTTON and "custom_id" in part]
        self.custom_ids = [part["custom_id"] for part in buttons]
        self.buttons = {part["label"]: part["custom_id"] for part in buttons if not part.get("disabled")}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            **({"guild_id": str(self.channel.guild.id)} if self.channel.guild.id else {}),
            "author": BOT_USER,
            "type": 0,
            "content": self.content,
            "components": self.components,
            "flags": self.flags,
            "timestamp": _LONG_AGO,
            "edited_timestamp": self._edited_at and self._edited_at.isoformat(),
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }


def member_payload(user, roles=()):
    return {"user": user, "roles": list(map(str, roles)), "joined_at": _LONG_AGO, "flags": 0}


class Member:
    def __init__(self, guild, name, permissions):
        self.guild, self.name, self.id = guild, name, guild.discord.new_id()
        self.permissions = permissions
        self.install, self.roles = {}, set()

    def add_app(self):
        """Install the app on their own account."""
        self.install = {"1": str(self.id)}
        return self

    @property
    def payload(self):
        user = {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}
        return member_payload(user, self.roles) | {"permissions": str(self.permissions)}

    def slash(self, channel, command, /, **options):
        name, *subcommands = command.split()
        given = [{"name": key, **_option(value)} for key, value in options.items()]
        for subcommand in reversed(subcommands):
            given = [{"name": subcommand, "type": 1, "options": given}]
        data = {"id": "1", "name": name, "type": 1, "options": given}
        if named := {str(value.id): value.payload for value in options.values() if isinstance(value, Member)}:
            data["resolved"] = {"users": {id_: m.pop("user") for id_, m in named.items()}, "members": named}
        self._attach(data, options.values())
        return Interaction(self, channel, data).dispatch()

    def click(self, message, custom_id):
        data = {"custom_id": custom_id, "component_type": _BUTTON}
        return Interaction(self, message.channel, data, message).dispatch()

    def select(self, message, custom_id, choice):
        """`choice` is an option's value, or a channel."""
        data = {"custom_id": custom_id, "component_type": _STRING_SELECT, "values": [choice]}
        if isinstance(choice, Channel):
            resolved = {"channels": {str(choice.id): choice.payload | {"permissions": str(self.permissions)}}}
            data |= {"component_type": _CHANNEL_SELECT, "values": [str(choice.id)], "resolved": resolved}
        return Interaction(self, message.channel, data, message).dispatch()

    def submit(self, opening, **changes):
        """Send the form that `opening` was answered with, as it was filled in but for `changes`.

        The shape is that of the "Interaction Response Structure" tables in Discord's component reference.
        """
        fields = [label["component"] for label in opening.form["components"]]
        assert set(changes) <= {field["custom_id"] for field in fields}
        answers = [_answer(field, changes) for field in fields]
        labels = [
            {"type": _LABEL, "id": 2 * place + 1, "component": {"id": 2 * place + 2, **answer}}
            for place, answer in enumerate(answers)
        ]
        data = {"custom_id": opening.form["custom_id"], "components": labels}
        if picked := [id_ for a in answers if a["type"] == _CHANNEL_SELECT for id_ in a["values"]]:
            channels, allowed = self.guild.discord.channels, {"permissions": str(self.permissions)}
            data["resolved"] = {"channels": {id_: channels[int(id_)].payload | allowed for id_ in picked}}
        self._attach(data, changes.values())
        return Interaction(self, opening.channel, data, opening.clicked).dispatch()

    def _attach(self, data, given):
        for content in (value for value in given if isinstance(value, bytes)):
            url = self.guild.discord.attach(content)
            file = {"id": "1", "filename": "file", "size": len(content), "url": url, "proxy_url": url}
            data.setdefault("resolved", {})["attachments"] = {"1": file}


def _option(value):
    if isinstance(value, bytes):
        return {"type": 11, "value": "1"}
    if isinstance(value, Member):
        return {"type": _USER_OPTION, "value": str(value.id)}
    return {"type": _OPTION_TYPES[type(value)], "value": value}


def _answer(field, changes):
    kind, name = field["type"], field["custom_id"]
    ticked = [option["value"] for option in field.get("options", ()) if option.get("default")]
    if kind == _TEXT_INPUT:
        key, shown = "value", field.get("value") or ""
    elif kind == _RADIO_GROUP:
        key, shown = "value", next(iter(ticked), None)
    else:
        key, shown = "values", ticked + [str(value["id"]) for value in field.get("default_values", ())]
    given = changes.get(name, shown)
    return {"type": kind, "custom_id": name, key: ["1"] if isinstance(given, bytes) else given}


class Interaction:
    def __init__(self, member, channel, data, clicked=None):
        self.member, self.channel, self.data, self.clicked = member, channel, data, clicked
        discord = member.guild.discord
        # The bot, too, takes it to expire when this Discord does, so a busy machine makes none late.
        self.id = discord.new_id(later=discord.answer_seconds - ANSWER_SECONDS)
        self.token = f"interaction-token-{self.id}"
        # The first response: its type, how long it took, and the message that it made or redrew.
        self.kind = self.seconds = self.message = None
        self.form = None
        self.followups = []
        self.sent_at = time.perf_counter()
        self._answered = asyncio.Event()

    def dispatch(self):
        """Send it to the bot. A second call is a redelivery."""
        discord, guild = self.member.guild.discord, self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": _SUBMISSION if "components" in self.data else _COMPONENT if self.clicked else _COMMAND,
            "data": self.data,
            "token": self.token,
            "version": 1,
            "channel": self.channel.payload,
            "channel_id": str(self.channel.id),
            "locale": "en-US",
            "entitlements": [],
            **self.channel.origin(self.member),
            "app_permissions": str(self.channel.permissions),
            "attachment_size_limit": 10 * 2**20,
        }
        if self.clicked:
            payload["message"] = self.clicked.payload()
        discord.interactions[self.token] = self
        for listener in discord.on_dispatch:
            listener(self)
        emit = partial(discord.gateway.emit, guild.id, "INTERACTION_CREATE", payload)
        if discord.latency:
            asyncio.get_running_loop().call_later(discord.latency.least, emit)
        else:
            emit()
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
