"""`/blackjack break` and `/privacy`."""

from typing import Literal

from discord import ButtonStyle, app_commands, ui

from bot.service import members, privacy
from bot.service.privacy import AccountReplaced
from bot.service.privacy.export import export_member
from cogs.kit.confirmation import confirmation
from cogs.kit.feature import Feature, Id, answers, on_click, subcommand
from cogs.kit.layout import Layout, button, row
from cogs.kit.refusals import SENTENCES
from cogs.kit.reply import Reply
from cogs.kit.text import chips, countdown
from db.members import DAY
from db.retention import SERVER_DAYS, TOMBSTONE_DAYS

Length = Literal["day", "week", "month"]

_BREAK_DAYS = {"day": 1, "week": 7, "month": 30}
_STORED = f"""\
### Your data in this server
Once you play, I keep:
- your Discord id and display name
- your chips, and each movement of them
- your rounds, statistics and daily challenges
- when you last took `/daily` or the challenge, and when a break ends

I never read messages. Other members see your name, chips and results, and admins your ledger. \
A server's data is deleted {SERVER_DAYS} days after it removes me."""
_KEPT = (
    f"For {TOMBSTONE_DAYS} days I keep only a keyed hash of your id with four dates: the deletion, "
    "your last `/daily` and challenge, and the end of any break. So if you come back, "
    "a break still holds, and you get no starting chips until a new season begins."
)
_NOTHING = "I hold no account of yours in this server."
_OPEN_ROUNDS = (
    "A waiting bet or buy-in comes back, a dealt hand is played out, and a running tournament is forfeited."
)


SENTENCES[AccountReplaced] = "That was for an account that is already deleted. Run `/privacy` again."


class Privacy(Feature):
    @app_commands.describe(length="How long to stay away")
    @subcommand("blackjack break")
    async def offer_break(self, reply: Reply, length: Length) -> None:
        """Lock yourself out of play for a day, a week or a month"""
        until = int(self.casino.clock.now()) + _BREAK_DAYS[length] * DAY
        await reply.private(
            confirmation(
                f"Take a break for a {length}?",
                f"You won't be able to bet or collect `/daily` in this server until <t:{until}:f>. "
                f"Your chips stay yours. {_OPEN_ROUNDS}\n**Nobody can end it early, not even an admin.**",
                "Start my break",
                "break",
                length,
            )
        )

    @on_click("break")
    async def take_break(self, reply: Reply, length: Length) -> None:
        until = await privacy.take_break(self.casino, reply.caller, _BREAK_DAYS[length] * DAY)
        await reply.update(Layout(f"You're on a break until <t:{until}:f>, {countdown(until)}. Take care."))

    @app_commands.command(name="privacy", description="See, export or delete what is stored about you")
    @answers
    async def show(self, reply: Reply) -> None:
        member = await members.find_account(self.casino, reply.caller.guild_id, reply.caller.player.id)
        if member is None:
            await reply.private(Layout(_STORED, f"**{_NOTHING}**", f"-# Did you delete one? {_KEPT}"))
            return
        waiting = member.erase_asked_at is not None
        await reply.private(
            Layout(
                _STORED,
                "**Your data will be deleted as soon as your open round settles.**" if waiting else "",
                row(
                    button("Export my data", "export"),
                    button("Delete my data", "erase", style=ButtonStyle.danger, enabled=not waiting),
                ),
            )
        )

    @on_click("export")
    async def export(self, reply: Reply) -> None:
        guild_id = reply.caller.guild_id
        member = await members.find_account(self.casino, guild_id, reply.caller.player.id)
        if member is None:
            await reply.private(_NOTHING)
            return
        made = await export_member(self.casino, guild_id, member, reply.interaction.filesize_limit)
        about = (
            "Here is all that I hold about you in this server."
            if made.complete
            else "Here is your data. It is too much for one upload, so the oldest rounds and ledger entries "
            "are left out. Whoever runs this bot has the rest."
        )
        await reply.private(
            Layout(about, ui.File(f"attachment://{made.filename}"), files={made.filename: made.content})
        )

    @on_click("erase")
    async def offer_deletion(self, reply: Reply) -> None:
        member = await members.find_account(self.casino, reply.caller.guild_id, reply.caller.player.id)
        if member is None:
            await reply.update(Layout(_NOTHING))
            return
        await reply.private(
            confirmation(
                "Delete your data in this server?",
                f"Your **{chips(member.worth)}**, statistics and places on the boards go for good. Your past "
                f"rounds and ledger entries stay, linked to nobody. {_OPEN_ROUNDS}\n\n{_KEPT}",
                "Delete for good",
                "erased",
                member.id,
            )
        )

    @on_click("erased")
    async def delete(self, reply: Reply, account: Id) -> None:
        done = await privacy.delete(self.casino, reply.caller, account)
        outcome = (
            "Your data in this server is deleted."
            if done
            else "You have a round in play. Your data will be deleted as soon as it settles."
        )
        await reply.update(Layout(f"{outcome}\n-# {_KEPT}"))
