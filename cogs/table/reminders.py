"""The table's only ping: one mention of a player whose turn has sat, removed when play moves on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from blackjack.view import Stage, TableView
from bot.client import Holecard
from bot.runtime.events import after_commit
from bot.runtime.jobs import Call
from bot.runtime.language import say
from bot.service import members
from bot.service.events import TableChanged
from bot.service.public_table import PublicTable
from cogs.kit.feature import Feature
from cogs.kit.reply import DISCORD_FAULTS
from db.errors import StorageError

# After a third of the time allowed, but no sooner than this.
LEAST_SECONDS = 5


class Reminders(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._by_table: dict[int, _Reminder] = {}

    @after_commit
    def on_change(self, event: TableChanged) -> None:
        table = event.table
        if table.owner_id is None and table.view.terms.reminders and table.id not in self._by_table:
            self._by_table[table.id] = _Reminder(self.bot, table)
        if reminder := self._by_table.get(table.id):
            reminder.follow(table)
            if table.view.stage is Stage.CLOSED:
                del self._by_table[table.id]

    async def cog_unload(self) -> None:
        for reminder in list(self._by_table.values()):
            await reminder.remove()


class _Reminder:
    def __init__(self, bot: Holecard, table: PublicTable) -> None:
        self._bot, self._table = bot, table
        self._job = Call(table.guild_id, self._remind)
        # The round in which each member was last reminded.
        self._reminded: dict[int, int] = {}
        self._posted: tuple[discord.Message, Callable[[TableView], bool]] | None = None

    def follow(self, table: PublicTable) -> None:
        self._table, view, casino = table, table.view, self._bot.casino
        if self._posted and not self._posted[1](view):
            casino.tasks.spawn(partial(_delete, self._posted[0]))
            self._posted = None
        at = None
        if view.deadline and view.seconds and view.seconds > LEAST_SECONDS and self._due():
            at = view.deadline - view.seconds + max(view.seconds / 3, LEAST_SECONDS)
        casino.jobs.at(at, self._job)

    async def remove(self) -> None:
        if self._posted:
            await _delete(self._posted[0])

    def _due(self) -> set[int]:
        view = self._table.view
        due = {user for user in _waited_for(view) if self._reminded.get(user) != _round(view)}
        # They may have gone on a break, or lost the channel.
        leaving = {seat.player.id for seat in view.seats if seat.leaving}
        return due - leaving if view.terms.reminders else set()

    async def _remind(self) -> None:
        table, due, casino = self._table, self._due(), self._bot.casino
        self._reminded |= dict.fromkeys(due, _round(table.view))

        def still_waiting(view: TableView) -> bool:
            return view.moment == table.view.moment and bool(due & _waited_for(view))

        with suppress(StorageError, *DISCORD_FAULTS):
            due = await members.who_wants_reminders(casino, table.guild_id, due)
            async with self._bot.languages.addressing(table.guild_id):
                reminder = say("The table is waiting for you.")
            if still_waiting(self._table.view) and not casino.backlog.busy:
                message = await self._bot.get_partial_messageable(table.channel_id).send(
                    f"{' '.join(f'<@{user}>' for user in sorted(due))} {reminder}",
                    allowed_mentions=discord.AllowedMentions(
                        everyone=False, roles=False, users=[discord.Object(user) for user in due]
                    ),
                )
                self._posted = message, still_waiting
                self.follow(self._table)


def _waited_for(view: TableView) -> set[int]:
    if view.stage is Stage.INSURANCE:
        return {seat.player.id for seat in view.seats if seat.moves}
    return {view.turn.id} if view.turn else set()


def _round(view: TableView) -> int:
    return view.next_round - view.in_play


async def _delete(message: discord.Message) -> None:
    with suppress(*DISCORD_FAULTS):
        await message.delete()
