"""Changing a server's settings: what each may be, and how a change reaches the open tables."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from blackjack.amounts import parse_amount
from blackjack.chips import CHIP, MAX_AMOUNT, Chips
from blackjack.errors import Refusal, Refused, Why
from blackjack.rules import PRESETS, RuleValue
from blackjack.table.commands import Amend, Command, Restrict
from bot.runtime.hooks import Hook
from bot.runtime.language import declared_text, digits, lazy, lazy_as
from bot.runtime.typed import amount_in_english, folded, words_for
from bot.service.casino import Casino, reads
from bot.service.errors import Rejected
from bot.service.events import SettingsChanged
from bot.service.tables import may_have_tables
from bot.service.work import Work
from db import guilds
from db.guilds import HouseSettings
from db.settings import Number
from db.tables import StoredTable

Edit = Callable[[HouseSettings], HouseSettings]

_OUT_OF_BOUNDS = lazy("**{setting}** takes a whole number from {least} to {most}.")
_CROSSED_LIMITS = lazy("The minimum bet of {least} is above the maximum of {most}.")
# Translators: For a bet that has no maximum.
_NO_MAXIMUM = lazy_as("typed", "none, no limit, unlimited, max")


class ChangedMeanwhile(Refusal):
    """The settings are no longer those that the admin was shown."""

    always_caught = True


class Rescale(Hook[[HouseSettings, Callable[[Chips], Chips]], HouseSettings]):
    """Converts the amounts in a setting that is no `Amount`, when an import changes the server's scale."""


def parse_fixed_amount(typed: str) -> Chips:
    """An amount where there is no bankroll for `half` or `all` to be a share of."""
    typed = amount_in_english(typed)
    amount = parse_amount(typed, has=0)
    if amount != parse_amount(typed, has=MAX_AMOUNT):
        raise Refused(Why.NOT_AN_AMOUNT)
    return amount


def parse_number(setting: Number, typed: str) -> int:
    """A number as an admin types it, with or without its unit, as it is stored."""
    text = folded(typed)
    if setting.optional and (not text or text in words_for(_NO_MAXIMUM)):
        return setting.most * setting.scale
    if setting.percent:
        text = text.strip("%")
    elif setting.key == "decks":
        text = re.sub("decks?$", "", text)
    label = declared_text("form label", setting.label)
    return parse_whole(label, text, setting.least, setting.most) * setting.scale


def parse_whole(label: str, typed: str, least: int, most: int) -> int:
    with suppress(Refused):
        if least <= (whole := parse_fixed_amount(typed) // CHIP) <= most:
            return whole
    raise Rejected(_OUT_OF_BOUNDS(setting=label, **bounds(least, most)))


def bounds(least: int, most: int) -> dict[str, str]:
    return {"least": digits(f"{least:,}"), "most": digits(f"{most:,}")}


def with_presets(settings: HouseSettings, default: str, offered: Collection[str]) -> HouseSettings:
    """A new default starts from its own rules, not from the changes made to the last one."""
    return settings.changed(
        preset=default,
        rules=settings.rules if default == settings.preset else {},
        presets=tuple(name for name in PRESETS if name in offered),
    )


def with_rules(settings: HouseSettings, rules: Mapping[str, RuleValue]) -> HouseSettings:
    preset = PRESETS[settings.preset]
    if rules.get("side_bet") is True:  # Turned on, it is the preset's own side bet if it has one.
        rules = {**rules, "side_bet": preset.side_bet or True}
    return settings.changed(rules=preset.changed(rules).differences(preset))


chosen_channels = reads(guilds.chosen_channels)


async def drop_channels(casino: Casino, guild_id: int, deleted: Collection[int]) -> None:
    """With the last of the chosen channels gone, tables may open in any."""

    def job(work: Work) -> None:
        kept = tuple(channel for channel in work.guild.settings.channels if channel not in deleted)
        guilds.save_settings(work.connection, guild_id, work.guild.settings.changed(channels=kept))

    if deleted:
        await casino.transact_until_done(guild_id, job)


def _amendments(stored: StoredTable, before: HouseSettings, after: HouseSettings) -> Iterator[Command]:
    table = stored.table
    coming = table.next_terms or table.terms
    keeps_preset = coming.preset != before.preset and coming.preset in after.allowed_presets
    if (terms := after.terms(coming.preset if keeps_preset else None)) != coming:
        yield Amend(terms)
    bar = Restrict(
        channel=not may_have_tables(after, stored.channel_id, stored.parent_channel),
        dealers=(table.member_deals or table.bot_stands_in) and not after.member_dealers,
    )
    if bar != Restrict(table.channel_barred, table.dealers_barred):
        yield bar


def put_in_force(casino: Casino, work: Work, after: HouseSettings, admin_id: int | None) -> None:
    before = work.guild.settings
    guilds.save_settings(work.connection, work.guild_id, after)
    work.guild = replace(work.guild, settings=after)
    for stored in work.open_tables():
        # Earlier releases did not store it.
        stored.parent_channel = stored.parent_channel or casino.platform.parent_of(stored.channel_id)
        orders = list(_amendments(stored, before, after))
        limit_changed = stored.table.member_deals and after.allowance != before.allowance
        if stored.uses_bankrolls and (orders or limit_changed):
            work.run(stored, *orders)
    work.publish(SettingsChanged(work.guild_id, admin_id, before, after))


async def amend(
    casino: Casino, guild_id: int, edit: Edit, seen: HouseSettings | None = None, admin_id: int | None = None
) -> HouseSettings:
    """Store an edit of the settings, if they are still as `seen`. Tables take it up from their next round."""

    def job(work: Work) -> HouseSettings:
        before = work.guild.settings
        if seen not in (None, before):
            raise ChangedMeanwhile
        after = edit(before).keeping_today(before, work.now)
        if after.min_bet > after.max_bet:
            raise Rejected(_CROSSED_LIMITS(**bounds(after.min_bet // CHIP, after.max_bet // CHIP)))
        put_in_force(casino, work, after, admin_id)
        return after

    return await casino.transact(guild_id, job)
