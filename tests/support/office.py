"""The verbs of an admin, and of a member who wants out, on top of the club's."""

import json

from sqlalchemy import select

from blackjack.seat import Player
from db import guilds, members, schema, tallies


def _answer_as_shown(control):
    if "default_values" in control:
        raise AssertionError("name the channels again: the form cannot send back bare ids")
    ticked = [option["value"] for option in control.get("options", []) if option.get("default")]
    return {4: control.get("value") or "", 21: next(iter(ticked), None)}.get(control["type"], ticked)


class Office:
    def __init__(self, club):
        self.club = club

    async def house(self, command, **options):
        result = await self.club.admin.slash(self.club.channel, f"house {command}", **options)
        assert result.acknowledged
        return result

    async def give(self, member, amount, reason="a prize"):
        return await self.house("give", member=member, amount=str(amount), reason=reason)

    async def take(self, member, amount, reason="a fine"):
        return await self.house("take", member=member, amount=str(amount), reason=reason)

    async def ledger(self, member):
        return self.club.told(await self.house("ledger", member=member))

    async def page(self, part):
        self.screen = (await self.house("settings")).response
        await self.club.admin.select(self.screen, [part], custom_id="section")
        return self.shown()

    async def form(self, part):
        await self.page(part)
        return await self.club.admin.click(self.screen, custom_id=f"house:{part}")

    async def submit(self, form, by=None, /, **changes):
        """Send a form as it was filled in, but for `changes`."""
        controls = [label["component"] for label in form.modal["components"]]
        shown = {c["custom_id"]: _answer_as_shown(c) for c in controls if c["custom_id"] not in changes}
        result = await (by or self.club.admin).submit_modal(form, shown | changes)
        assert result.acknowledged
        return result

    async def edit(self, part, **changes):
        return await self.submit(await self.form(part), **changes)

    def shown(self):
        return self.club.text(self.screen)

    async def settings(self):
        return await self.club.casino.read(lambda db: guilds.read_settings(db, self.club.guild.id))

    async def new_season(self):
        await self.house("season")
        return await self.club.click(self.club.admin, "Start season")

    async def take_break(self, member, length):
        await self.club.ask_for_break(member, length)
        return await self.club.click(member, "Start my break")

    async def delete(self, member):
        await self.club.slash(member, "privacy")
        await self.club.click(member, "Delete my data")
        return await self.club.click(member, "Delete for good")

    async def export(self, member):
        await self.club.slash(member, "privacy")
        await self.club.click(member, "Export")
        [content] = self.club.files(self.club.messages(member)[-1]).values()
        return json.loads(content)

    async def account(self, member):
        return await self.club.casino.read(lambda db: members.find_member(db, self.club.guild.id, member.id))

    async def rows(self):
        """Every row of the database, by table."""
        return await self.club.casino.read(
            lambda db: {
                name: db.execute(select(table)).all() for name, table in schema.metadata.tables.items()
            }
        )

    async def traces(self, member):
        """The tables that hold a member's id or name anywhere."""
        return {
            name
            for name, rows in (await self.rows()).items()
            for value in (value for row in rows for value in row)
            if str(member.id) in str(value) or member.name in str(value)
        }

    async def count_as_played(self, *players):
        """A pushed round for each, without the time that playing it takes."""

        def job(work):
            accounts = [work.member(Player(player.id, player.name)) for player in players]
            pushes = [tallies.Tally(account.id, rounds=1, pushes=1) for account in accounts]
            tallies.add(work.connection, work.guild_id, work.today, pushes)

        await self.club.casino.transact(self.club.guild.id, job)

    async def play(self, member, bet, shoe):
        self.club.stack(shoe)
        await self.club.slash(member, "blackjack solo", bet=str(bet))
        await self.club.click(member, "Stand")
