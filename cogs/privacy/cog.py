"""`/privacy`, and taking a break."""

from collections.abc import Awaitable
from typing import Literal

from discord import ButtonStyle, app_commands, ui

from bot.command_list import PERSONAL_PLAY
from bot.runtime.hooks import Hook
from bot.runtime.language import lazy, lazy_as, say, say_as
from bot.service import members, privacy
from bot.service.privacy.export import export_member
from bot.text import chips, countdown
from cogs.kit.confirmation import confirmation
from cogs.kit.feature import Feature, Id, answers, heavy, on_click
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.reply import Reply
from cogs.privacy.words import IN_SERVER, PERSONAL, Words
from db.columns import DAY

Length = Literal["day", "week", "month"]

_BREAK_DAYS = {"day": 1, "week": 7, "month": 30}
_BREAK_LABELS = {
    "day": lazy_as("button", "A day"),
    "week": lazy_as("button", "A week"),
    "month": lazy_as("button", "A month"),
}
_BREAK_QUESTIONS = {
    "day": lazy("Take a break for a day?"),
    "week": lazy("Take a break for a week?"),
    "month": lazy("Take a break for a month?"),
}
_AFTER_THE_ROUND = lazy("Your data will be deleted as soon as your open round settles.")


class PrivacyButton(Hook[[Reply], Awaitable[Item]]):
    """A choice of a feature's own, on `/privacy`."""


class Privacy(Feature):
    @on_click("breaks")
    async def offer_lengths(self, reply: Reply) -> None:
        lengths = (button(label(), "break-ask", length) for length, label in _BREAK_LABELS.items())
        await reply.private(Layout(say("A break locks you out of play. For how long?"), row(*lengths)))

    @on_click("break-ask")
    async def offer_break(self, reply: Reply, length: Length) -> None:
        until = int(self.casino.clock.now()) + _BREAK_DAYS[length] * DAY
        words = _words(reply)
        effects = [
            words.locked_out(time=f"<t:{until}:f>"),
            say("Your chips stay yours."),
            words.open_rounds(),
        ]
        final = say("Nobody can end it early, not even an admin.")
        await reply.update(
            confirmation(
                _BREAK_QUESTIONS[length](),
                f"{' '.join(effects)}\n**{final}**",
                say_as("button", "Start my break"),
                "break",
                length,
            )
        )

    @on_click("break")
    async def take_break(self, reply: Reply, length: Length) -> None:
        until = await privacy.take_break(self.casino, reply.caller, _BREAK_DAYS[length] * DAY)
        time, left = f"<t:{until}:f>", countdown(until)
        await reply.update(
            Layout(say("You're on a break until {time}, {countdown}. Take care.", time=time, countdown=left))
        )

    @app_commands.command(
        name="privacy", description="Take a break, or see, export or delete your data", extras=PERSONAL_PLAY
    )
    @answers
    async def show(self, reply: Reply) -> None:
        await reply.private(await self.page(reply))

    async def page(self, reply: Reply) -> Layout:
        member = await members.find_account(self.casino, reply.caller.guild_id, reply.caller.player.id)
        words = _words(reply)
        of_features = [await hook.call(reply) for hook in PrivacyButton.all()]
        choices = row(button(say_as("button", "Take a break"), "breaks"), *of_features)
        if member is None:
            deleted = "-# " + say("Did you delete one?") + f" {words.kept()}"
            return Layout(words.stored(), f"**{words.nothing()}**", deleted, choices)
        waiting = member.erase_asked_at is not None
        data = row(
            button(say_as("button", "Export my data"), "export"),
            button(
                say_as("button", "Delete my data"), "erase", style=ButtonStyle.danger, enabled=not waiting
            ),
        )
        return Layout(words.stored(), f"**{_AFTER_THE_ROUND()}**" if waiting else "", choices, data)

    @on_click("export")
    @heavy
    async def export(self, reply: Reply) -> None:
        guild_id = reply.caller.guild_id
        member = await members.find_account(self.casino, guild_id, reply.caller.player.id)
        if member is None:
            await reply.private(_words(reply).nothing())
            return
        made = await export_member(self.casino, guild_id, member, reply.interaction.filesize_limit)
        about = (
            _words(reply).exported()
            if made.complete
            else say(
                "Here is your data. It is too much for one upload, so the oldest rounds and ledger entries "
                "are left out. Whoever runs this bot has the rest."
            )
        )
        await reply.private(
            Layout(about, ui.File(f"attachment://{made.filename}"), files={made.filename: made.content})
        )

    @on_click("erase")
    async def offer_deletion(self, reply: Reply) -> None:
        member = await members.find_account(self.casino, reply.caller.guild_id, reply.caller.player.id)
        words = _words(reply)
        if member is None:
            await reply.update(Layout(words.nothing()))
            return
        what_goes = words.what_goes(chips=f"**{chips(member.worth)}**")
        await reply.private(
            confirmation(
                words.delete(),
                f"{what_goes} {words.open_rounds()}\n\n{words.kept()}",
                say_as("button", "Delete for good"),
                "erased",
                member.id,
            )
        )

    @on_click("erased")
    async def delete(self, reply: Reply, account: Id) -> None:
        done = await privacy.delete(self.casino, reply.caller, account)
        outcome = _words(reply).deleted() if done else _AFTER_THE_ROUND()
        await reply.update(Layout(f"{outcome}\n-# {_words(reply).kept()}"))


def _words(reply: Reply) -> Words:
    return PERSONAL if reply.personal else IN_SERVER
