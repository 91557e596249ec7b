"""`/house settings`."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from typing import Annotated

from discord import ButtonStyle, ui
from pydantic import PlainValidator

from blackjack.errors import Refusal
from bot.client import Holecard
from bot.runtime.language import ENGLISH, say, say_as, speaking
from bot.service.house.settings import ChangedMeanwhile
from cogs.house.fields import exists_for
from cogs.house.overview import first_screen, page, sections
from cogs.house.rules import RULES
from cogs.house.section import Section, store
from cogs.kit.drafts import Drafts
from cogs.kit.feature import Feature, Id, on_click, subcommand
from cogs.kit.layout import DANGER, Layout, button, custom_id, form, row
from cogs.kit.refusals import explain
from cogs.kit.reply import Reply
from db.guilds import HouseSettings


def _by_key(key: str) -> Section:
    if key not in sections():
        raise ValueError("no such section")
    return sections()[key]


NamedSection = Annotated[Section, PlainValidator(_by_key)]
Save = Callable[[Reply, HouseSettings], Awaitable[HouseSettings]]


class House(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._drafts = Drafts()

    @subcommand("house settings")
    async def settings(self, reply: Reply) -> None:
        """See and change this server's settings"""
        await reply.private(await first_screen(reply, await reply.settings()))

    @on_click("settings", admin=True)
    async def go_back(self, reply: Reply) -> None:
        await reply.update(await first_screen(reply, await reply.settings()))

    @on_click("section", admin=True)
    async def open_page(self, reply: Reply) -> None:
        settings, section = await reply.settings(), sections().get(reply.chosen)
        # The menu may be from before a feature was removed.
        await reply.update(
            await (self._page(reply, section, settings) if section else first_screen(reply, settings))
        )

    @on_click("house", admin=True)
    async def open_form(self, reply: Reply, section: NamedSection) -> None:
        await reply.ask(self._form(reply, section, await reply.settings()))

    @on_click("saved", admin=True)
    async def save_form(self, reply: Reply, section: NamedSection, seen: str) -> None:
        try:
            await self._amend(reply, section, seen, section.save)
        except Refusal as refusal:
            # Discord takes no form in answer to a form, so a button has to come between.
            label, draft = say_as("button", "Correct it"), self._drafts.keep(reply)
            again = button(label, "refill", section.key, seen, draft, style=ButtonStyle.primary)
            why = say("Nothing was changed.") + f" {explain(refusal)}"
            await reply.private(Layout(why, row(again), colour=DANGER))

    @on_click("refill", admin=True)
    async def offer_again(self, reply: Reply, section: NamedSection, seen: str, draft: Id) -> None:
        settings = await reply.settings()
        if self._fingerprint(reply, section, settings) == seen:
            modal = self._form(reply, section, settings)
            self._drafts.fill_in(modal, draft)
            await reply.ask(modal)
        else:
            await self._ask_again(reply, section)

    @on_click("restore", admin=True)
    async def restore_rules(self, reply: Reply, seen: str) -> None:
        await self._amend(reply, RULES, seen, lambda _, now: store(reply, now, now.changed(rules={})))

    async def _amend(self, reply: Reply, section: Section, seen: str, save: Save) -> None:
        """Save, unless the section's form would no longer show what was `seen`."""
        before = await reply.settings()
        try:
            if seen != self._fingerprint(reply, section, before):
                raise ChangedMeanwhile
            after = await save(reply, before)
        except ChangedMeanwhile:
            await self._ask_again(reply, section)
        else:
            await reply.update(await self._page(reply, section, after))

    async def _ask_again(self, reply: Reply, section: Section) -> None:
        await reply.update(await self._page(reply, section, await reply.settings()))
        why = say(
            "Those settings changed while you had them open, so yours were not saved. "
            "Check the new ones, then make your change again."
        )
        again = button(
            say_as("button", "Open with the new values"), "house", section.key, style=ButtonStyle.primary
        )
        await reply.private(Layout(why, row(again), colour=DANGER))

    async def _page(self, reply: Reply, section: Section, settings: HouseSettings) -> Layout:
        return await page(reply, settings, section, self._fingerprint(reply, section, settings))

    def _form(self, reply: Reply, section: Section, settings: HouseSettings) -> ui.Modal:
        identifier = custom_id("saved", section.key, self._fingerprint(reply, section, settings))
        return form(section.form_title(settings), identifier, *section.fields(settings, exists_for(reply)))

    def _fingerprint(self, reply: Reply, section: Section, settings: HouseSettings) -> str:
        """It differs once any value that the form shows has changed."""
        with speaking(ENGLISH):
            fields = [item.to_component_dict() for item in section.fields(settings, exists_for(reply))]
            shown = json.dumps([section.form_title(settings), *fields])
        return hashlib.sha256(shown.encode()).hexdigest()[:16]
