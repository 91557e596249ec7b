"""Game night and the monthly seasons, in `/house settings` and in Set up."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress

from blackjack.amounts import MAX_TYPED
from blackjack.chips import Chips
from blackjack.errors import Refused
from bot.runtime.language import lazy, lazy_as, say, say_as, spoken
from bot.service.errors import Rejected
from bot.service.house.settings import parse_fixed_amount
from bot.text import number
from cogs.house.fields import (
    FOR_TABLES,
    any_of,
    channel_field,
    check_channel,
    check_tables_allowed,
    menu_of,
    picked_id,
)
from cogs.house.section import Exists, Section, SettingsWarning
from cogs.house.setup_step import SectionStep
from cogs.house.zones import place_of
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item, field
from cogs.kit.reply import Reply
from cogs.schedules.service import is_barred, next_times
from cogs.schedules.store import SCHEDULE, Kind, Schedule
from cogs.schedules.times import Weekly, clock_time, day_name, write_weekly
from cogs.tournament.rules.signup import USUAL_BUY_IN, is_free
from db.guilds import HouseSettings

_FRIDAY_EVENING = Weekly(4, 20, 0)
# In the form, midnight is the last hour of the day before: "Saturday at midnight" is on Saturday night.
_MIDNIGHT = 24


class GameNight(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        schedule = settings[SCHEDULE]
        buy_in = field(
            "buy_in",
            say_as("form label", "Buy-in"),
            hint=say_as("form hint", "0 makes it free."),
            default=number(_offered_buy_in(settings)),
            max_length=MAX_TYPED,
        )
        return [*_time_fields(schedule.weekly, settings.time_zone), buy_in, _channel_field(schedule, exists)]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        whole = say("The buy-in is whole chips, such as `100`, or `0` for none.")
        weekly, buy_in = _picked_time(reply), typed_chips(reply.fields.get("buy_in", ""), whole)
        if weekly and buy_in and buy_in != settings.within_limits(buy_in):
            limits = lazy("The buy-in is 0, or within the limits of a bet: {least} to {most}.")
            raise Rejected(limits(least=number(settings.min_bet), most=number(settings.max_bet)))
        return _with_channel(reply, settings, replace(settings[SCHEDULE], weekly=weekly, buy_in=buy_in))

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        schedule = settings[SCHEDULE]
        if not schedule.weekly:
            return [say("No weekly tournament")]
        # Translators: It costs no chips.
        price = say("free") if not schedule.buy_in else say("buy-in {amount}", amount=number(schedule.buy_in))
        where = say("In {channel}", channel=f"<#{schedule.channel}>")
        return [f"{write_weekly(schedule.weekly)} · {price}", where, *await _next(reply, Kind.TOURNAMENT)]

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        weekly, channel_id = settings[SCHEDULE].weekly, settings[SCHEDULE].channel
        return [f"{write_weekly(weekly)} · <#{channel_id}>" if weekly else say("No weekly tournament")]


class MonthlySeasons(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        schedule = settings[SCHEDULE]
        labels = {"monthly": self.about(), "keep": say_as("option", "Keep the bankrolls")}
        ticked = compress(labels, (schedule.monthly_seasons, schedule.keep_bankrolls))
        label = say_as("form label", "At midnight on the 1st")
        return [any_of("on", label, labels, list(ticked)), _channel_field(schedule, exists)]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        on = answers_in(reply).get("on", [])
        schedule = replace(settings[SCHEDULE], monthly_seasons="monthly" in on, keep_bankrolls="keep" in on)
        return _with_channel(reply, settings, schedule)

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        if not settings[SCHEDULE].monthly_seasons:
            return [say("No monthly seasons")]
        where = say("In {channel}", channel=f"<#{settings[SCHEDULE].channel}>")
        kept = settings[SCHEDULE].keep_bankrolls
        resets = say("It resets the boards alone.") if kept else say("It resets every bankroll and board.")
        return [say("A new season every month"), resets, where, *await _next(reply, Kind.SEASON)]


class GameNightStep(SectionStep):
    def fields(self, settings: HouseSettings, exists: Exists, channel_id: int) -> list[Item]:
        """A first one is filled in, ready to be sent."""
        schedule = settings[SCHEDULE]
        if not schedule.weekly:
            kept = schedule.channel if schedule.monthly_seasons else None
            buy_in = _offered_buy_in(settings)
            schedule = replace(schedule, weekly=_FRIDAY_EVENING, channel=kept or channel_id, buy_in=buy_in)
        return super().fields(settings.changed(schedule=schedule), exists, channel_id)


GAME_NIGHT = GameNight(
    "schedule", lazy_as("form title", "Game night"), lazy_as("option", "A tournament every week")
)
SEASONS = MonthlySeasons(
    "seasons", lazy_as("form label", "Seasons"), lazy_as("option", "Start a new season every month")
)
STEP = GameNightStep(GAME_NIGHT)


def _offered_buy_in(settings: HouseSettings) -> Chips:
    """Until there is a weekly tournament, the usual one follows the server's scale and limits."""
    schedule = settings[SCHEDULE]
    if schedule.weekly or not schedule.buy_in:
        return schedule.buy_in
    usual = schedule.buy_in == USUAL_BUY_IN
    return settings.within_limits(settings.terms().usual_bet if usual else schedule.buy_in)


def _time_fields(weekly: Weekly | None, zone: str) -> list[Item]:
    shown = weekly or _FRIDAY_EVENING
    day, hour = (shown.day, shown.hour) if shown.hour else ((shown.day - 1) % 7, _MIDNIGHT)
    days = {"none": say("No weekly tournament")} | {str(each): day_name(each) for each in range(7)}
    hours = {str(each): clock_time(each) for each in range(1, _MIDNIGHT)}
    hours[str(_MIDNIGHT)] = say_as("option", "Midnight, as that day ends")
    minutes = {str(each): f":{each:02}" for each in sorted({*range(0, 60, 5), shown.minute})}
    about = say_as("form hint", "A weekly tournament. Sign-up opens an hour before.")
    where = say_as("form hint", "Time zone: {place}", place=place_of(zone, spoken()))
    return [
        menu_of("day", say_as("form label", "Day"), days, str(day) if weekly else "none", about),
        menu_of("hour", say_as("form label", "Hour"), hours, str(hour), where),
        menu_of("minute", say_as("form label", "Minute"), minutes, str(shown.minute)),
    ]


def _picked_time(reply: Reply) -> Weekly | None:
    [day], [hour], [minute] = (answers_in(reply)[name] for name in ("day", "hour", "minute"))
    if day == "none":
        return None
    days_later, hour_of_day = divmod(int(hour), _MIDNIGHT)
    return Weekly((int(day) + days_later) % 7, hour_of_day, int(minute))


def _channel_field(schedule: Schedule, exists: Exists) -> Item:
    label, here = say_as("form label", "Post in"), say_as("form hint", "This channel")
    hint = say_as("form hint", "For the sign-up and the season's winners.")
    return channel_field(label, hint, here, schedule.channel, exists)


def _with_channel(reply: Reply, settings: HouseSettings, schedule: Schedule) -> HouseSettings:
    channel_id = picked_id(reply, "channel")
    if schedule.weekly or schedule.monthly_seasons:
        channel_id = channel_id or reply.caller.channel_id
        check_channel(reply, channel_id, *(FOR_TABLES if schedule.weekly else ()))
        if schedule.weekly:
            check_tables_allowed(settings, channel_id)
    return settings.changed(schedule=replace(schedule, channel=channel_id))


def typed_chips(typed: str, refusal: str) -> Chips:
    with suppress(Refused):
        if (amount := 0 if is_free(typed) else parse_fixed_amount(typed.strip() or "0")) >= 0:
            return amount
    raise Rejected(refusal)


@SettingsWarning
def barred_channel(settings: HouseSettings) -> Iterator[str]:
    if is_barred(settings):
        yield say(
            "Tables may not open in {channel}, so no weekly tournament will start there.",
            channel=f"<#{settings[SCHEDULE].channel}>",
        )


async def _next(reply: Reply | None, kind: Kind) -> list[str]:
    moment = (await next_times(reply.bot.casino, reply.caller.guild_id))[kind] if reply else None
    return ["-# " + say("Next: {time}, your time", time=f"<t:{moment}:F>")] if moment else []
