"""The real bot and a real database on a simulated Discord, with the verbs of a member."""

import asyncio
import re
from contextlib import asynccontextmanager
from fractions import Fraction

import discord
import simcord
from simcord._runtime import _BOT_SCOPE
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.results import InteractionResult

from blackjack.chips import CHIP
from blackjack.seat import Player
from bot.client import make_bot
from bot.discord_clock import DiscordClock
from bot.service.events import TableChanged
from bot.settings import Settings
from db import guilds, ledger, members
from db.audit import audit
from db.database import Database
from tests.support.stacking import Stacked

ROW, BUTTON, TEXT, GALLERY = 1, 2, 10, 12
TABLE_HEADING = re.compile(r"(### |-# )(Blackjack|Solo blackjack|Tournament table|Duel)( ·|\n)")
CARD_EMOJI = re.compile(r"<:card_(\w+):\d+>")
PODIUM_PLACE = re.compile(r" ([123])\. (.+?)( · .+?)?\.(?= [123]\. |$)")
COMMAND_LINK = re.compile(r"<(/[a-z ]+):\d+>")
IN_MORE = ("Bet", "Cash out", "Pass", "Offer")
READING_SECONDS = 0.7
# How long the bot may stay busy before a test takes it to hang.
HANG_SECONDS = 300
# A shorter timer only yields to other tasks, so it rings without being waited for.
INSTANT_SECONDS = 0.01


class SimulatedClock(DiscordClock):
    env = None

    def call_later(self, seconds, callback):
        loop = asyncio.get_running_loop()
        # simcord would spin on such a timer while the bot is busy, and starve the threads that it waits for.
        if seconds <= 0:
            return loop.call_soon(callback)
        # Only the bot's timers can be simulated, so one that a test's own transaction sets never rings.
        return loop.call_later(seconds, callback) if self.env.in_bot else loop.create_future()


class PatientEnv(simcord.Env):
    """A simcord in which nothing depends on the machine's speed. It has no public way to ask for that."""

    def __init__(self, bot):
        super().__init__(bot, settle_timeout=HANG_SECONDS)
        # Simulated time stands still, so each interaction is dated this much later, as if its member had
        # read the screen first. At 0, a tap straight after another is a second tap.
        self.reading_seconds = READING_SECONDS
        self._new_interaction, self.backend.new_interaction = (
            self.backend.new_interaction,
            self._after_reading,
        )

    def _after_reading(self, *arguments, **options):
        clock = self.backend.clock
        now = clock.elapsed
        clock.advance(self.reading_seconds)
        try:
            return self._new_interaction(*arguments, **options)
        finally:
            clock.elapsed = now

    @property
    def in_bot(self):
        return _BOT_SCOPE.get() is not None

    def _schedule_timer(self, timer, *details):
        """simcord would also ring each timer and timeout in real time."""
        if timer.when - self.backend.clock.elapsed < INSTANT_SECONDS:
            super()._schedule_timer(timer, *details)

    async def _settle_internal(self, *, timeout=None, idle=None, **options):  # noqa: ASYNC109
        """simcord would give a start only 5 s, and look only every 50 ms whether the bot is idle."""
        await super()._settle_internal(idle=0.005, **options)


def new_bot(url, chance, clock, **settings):
    # Simulated time stands still, so a test's clicks would all count as one instant's flood.
    return make_bot(
        Settings.model_construct(**{"rate_limit": 100_000, **settings}), Database(url), chance, clock
    )


@asynccontextmanager
async def running(url, **settings):
    """The bot on simcord. Afterwards, whatever it raised is raised again."""
    clock = SimulatedClock()
    env = clock.env = PatientEnv(new_bot(url, Stacked(), clock, **settings))
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
        await env.bot.casino.database.close()
    env.raise_errors()


def _as_text_card(emoji):
    return "`??`" if emoji[1] == "back" else f"`{emoji[1].translate(str.maketrans('CDHS', '♣♦♥♠'))}`"


def _podium_as_text(part):
    if part["type"] != GALLERY or "podium" not in part["items"][0]["media"]["url"]:
        return ""
    places = PODIUM_PLACE.findall(part["items"][0]["description"])
    return "\n".join(f"{'🥇🥈🥉'[int(rank) - 1]} **{name}**{score}" for rank, name, score in places)


class Club:
    def __init__(self, env, url, settings):
        self.env, self.url, self.chance, self.settings = env, url, env.bot.casino.chance, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("casino")
        self.alice, self.bob, self.carol = map(self.member, ("Alice", "Bob", "Carol"))
        self._admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.guild.add_member(env.create_user("Ada"), roles=[self._admins])
        # Whether each verb waits out the dealer's beats, as a member would. Off, a test can look at them.
        self.waits_for_dealer = True
        self._result_at = 0
        self._watch_tables()

    def _watch_tables(self):
        tell = self.casino.events.tell_after

        def watched(casino, event):
            if isinstance(event, TableChanged):
                self._result_at = max(self._result_at, event.table.view.result_at)
            tell(casino, event)

        self.casino.events.tell_after = watched

    async def wait_for_dealer(self):
        while self.waits_for_dealer and (left := self._result_at - self.env.now().timestamp()) >= 0:
            await self.env.advance_time(left + INSTANT_SECONDS)

    @property
    def casino(self):
        return self.env.bot.casino

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    def may_manage_roles(self):
        self.edit_role(self._admins, manage_guild=True, manage_roles=True)

    def edit_role(self, role, **permissions):
        self.env.backend.edit_role(
            self.guild.id, role.id, {"permissions": discord.Permissions(**permissions).value}
        )

    def stack(self, *shoes):
        self.chance.stack(*shoes)

    # What members do

    async def slash(self, member, command, /, channel=None, **options):
        result = await member.slash(channel or self.channel, command, **options)
        assert result.acknowledged
        await self.wait_for_dealer()
        return result

    async def start(self, member, bet=None, **options):
        return await self.slash(
            member, "blackjack start", **options, **({"bet": str(bet)} if bet is not None else {})
        )

    async def click(self, member, label, message=None, channel=None):
        """Press the button whose label starts so: on `message`, on the newest that has one, or in More."""
        if message is None and label.startswith(IN_MORE):
            table = self.table(member, channel)
            on_table = any(name.startswith(label) for name in self.buttons(table))
            message = table if on_table else (await self.click(member, "More", table)).response
        message = message or self.message_with(label, member, channel)
        result = await member.click(message, custom_id=self.button(label, message)["custom_id"])
        assert result.acknowledged
        await self.wait_for_dealer()
        return result

    async def learn(self, member, label, channel=None):
        return await self.click(member, label, (await self.slash(member, "learn", channel)).response)

    async def ask_for_break(self, member, length):
        """Up to the question, whose button is "Start my break"."""
        privacy = (await self.slash(member, "privacy")).response
        lengths = (await self.click(member, "Take a break", privacy)).response
        await self.click(member, f"A {length}", lengths)
        return lengths

    async def choose(self, member, label, message):
        """Pick the option whose label starts so, in a message's first menu."""
        menu = next(part for part in self.components(message) if "options" in part)
        value = next(option["value"] for option in menu["options"] if option["label"].startswith(label))
        result = await member.select(message, [value], custom_id=menu["custom_id"])
        assert result.acknowledged
        return result

    async def bet(self, member, amount, channel=None, **other_fields):
        form = await self.click(member, "Bet", channel=channel)
        result = await member.submit_modal(form, {"bet": str(amount), **other_fields})
        assert result.acknowledged
        await self.wait_for_dealer()
        return result

    async def clicks(self, *presses, message=None, deliveries=1):
        """Send (member, custom id) pairs at one instant, whether or not such a button is on show.

        simcord's own clicks are one at a time and never stale, so this uses its private API.
        """
        backend, message = self.env.backend, message or self.table()
        stored = self._stored(message)
        records = []
        for member, custom_id in presses:
            record, payload = base_payload(
                backend,
                type=3,
                channel_id=stored.channel_id,
                guild_id=self.guild.id,
                user_id=member.id,
                data={"custom_id": custom_id, "component_type": BUTTON},
            )
            record.source_message_id = stored.id
            payload["message"] = dict(serializers.message_payload(backend, stored))
            records.append(record)
            self.last_payload = payload
            for _ in range(deliveries):
                backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        await self.wait_for_dealer()
        return [InteractionResult(self.env, record) for record in records]

    def authorize(self, owners):
        """Say which installs each interaction comes through, as Discord does and simcord does not."""
        self.amend_interactions(authorizing_integration_owners=owners)

    def amend_interactions(self, **fields):
        emit = self.env.backend.emit

        def amended(event, payload):
            emit(event, payload | fields if event == "INTERACTION_CREATE" else payload)

        self.env.backend.emit = amended

    def speaks(self, member, locale):
        """Set a member's language in Discord, which simcord always gives as English."""
        emit = self.env.backend.emit

        def with_locale(event, payload):
            if event == "INTERACTION_CREATE" and payload.get("member", payload)["user"]["id"] == str(
                member.id
            ):
                payload["locale"] = locale
            emit(event, payload)

        self.env.backend.emit = with_locale

    def server_speaks(self, locale):
        self.env.backend.edit_guild(self.guild.id, {"preferred_locale": locale})

    async def chat(self, member, lines):
        for line in range(lines):
            await member.send(self.channel, f"chat {line}")

    # What happens to them

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        await self.wait_for_dealer()

    async def restart(self, downtime=0):
        await self.casino.close()
        await self.casino.database.close()
        self.env.backend.advance_clock(downtime)
        await self.env.restart_bot(new_bot(self.url, self.chance, self.casino.clock, **self.settings))
        self._watch_tables()

    async def set_chips(self, member, chips):
        def job(work):
            account = work.member(Player(member.id, member.name))
            change = int(chips * CHIP) - account.balance
            transfer = ledger.Transfer(
                work.guild.house_id, account.id, change, "admin", f"test:{work.new_id()}"
            )
            ledger.post(work.connection, work.guild_id, work.now, [transfer])

        await self.casino.transact(self.guild.id, job)

    async def set_house(self, **changes):
        await self.casino.transact(
            self.guild.id,
            lambda work: guilds.save_settings(
                work.connection, work.guild_id, work.guild.settings.changed(**changes)
            ),
        )

    # What they see

    def messages(self, viewer=None, channel=None):
        """The bot's messages, oldest first. Without a viewer, only the public ones."""
        history = (channel or self.channel).history(viewer=viewer or self.admin)
        return [m for m in history if m.author.bot and (viewer or not m.flags.ephemeral)]

    def tables(self, viewer=None, channel=None):
        return [m for m in self.messages(viewer, channel) if TABLE_HEADING.match(self.text(m))]

    def table(self, viewer=None, channel=None):
        return self.tables(viewer, channel)[-1]

    def message_with(self, label, viewer=None, channel=None):
        having = [
            m
            for m in self.messages(viewer, channel)
            if any(name.startswith(label) for name in self.buttons(m))
        ]
        assert having, f"no message has a button {label!r}"
        return having[-1]

    def components(self, message):
        return list(walk_components(self._stored(message).components))

    def text(self, message=None, alt=True):
        """All that a message says, a table or a podium included. By default, the channel's table."""
        message = message or self.table()
        parts = self.components(message)
        written = (p["content"] if p["type"] == TEXT else alt and _podium_as_text(p) for p in parts)
        texts = [self._stored(message).content or "", *filter(None, written)]
        text = "\n".join(texts).strip()
        if alt and (TABLE_HEADING.match(text) or text.startswith("### 🏆")):
            text += "".join(f"\n{p['items'][0]['description']}" for p in parts if p["type"] == GALLERY)
        # Whether the emojis' upload has finished is a matter of timing, so they read as text cards.
        text = CARD_EMOJI.sub(_as_text_card, text.replace("><:card_", "> <:card_"))
        return COMMAND_LINK.sub(r"`\1`", text).translate({0xFE0E: None, 0xA0: " "})

    def buttons(self, message=None):
        """Each label, and whether it can be pressed."""
        parts = self.components(message or self.table())
        return {part["label"]: not part.get("disabled") for part in parts if part["type"] == BUTTON}

    def rows(self, message=None):
        """The buttons' labels, row by row."""
        rows = [part for part in self.components(message or self.table()) if part["type"] == ROW]
        return [labels for row in rows if (labels := [b["label"] for b in row["components"] if "label" in b])]

    def button(self, label, message=None):
        found = [part for part in self.components(message or self.table()) if part["type"] == BUTTON]
        exact = [part for part in found if part["label"] == label]
        return (exact or [part for part in found if part["label"].startswith(label)])[0]

    def id_of(self, label, message=None):
        return self.button(label, message)["custom_id"]

    def files(self, message):
        """A message's files, by name."""
        return {
            file["filename"]: self.env.backend.cdn.get(file["url"])
            for file in self._stored(message).attachments
        }

    def told(self, result):
        """What an interaction told its member in private."""
        answers = [
            message for message in (result.response, *result.followups) if message and message.ephemeral
        ]
        return "\n".join(map(self.text, answers))

    async def chips(self, member):
        """A member's free chips."""
        found = await self.casino.read(
            lambda connection: members.find_member(connection, self.guild.id, member.id)
        )
        return Fraction(found.balance, CHIP)

    async def in_play(self):
        return Fraction((await self.casino.read(audit)).in_play, CHIP)

    def _stored(self, message):
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return self.env.backend.get_message(channel_id, message.id)
