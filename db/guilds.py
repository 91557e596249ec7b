"""A server: its house account and its admins' settings."""

from dataclasses import dataclass
from typing import Self

from sqlalchemy import Connection, bindparam, insert, select, update

from blackjack.chips import CHIP, MAX_AMOUNT, Chips, round_figure, whole
from blackjack.errors import Refusal
from blackjack.rules import PRESETS, RuleValue
from blackjack.terms import USUAL_BET, Terms
from db import days
from db.days import PinnedDay
from db.scale import DAILIES_TO_START, DAILY_CHIPS, STARTING_CHIPS, scale_of, scaled
from db.schema import accounts, guilds, in_server
from db.settings import Amount, Duration, Group, Number, Setting, StoredSettings, Switch


class ServerBeingDeleted(Refusal):
    pass


def _timer(key: str, label: str, *longer: int, hint: str = "") -> Duration:
    choices = (10, 15, 20, 30, 45, 60, 90, 120, *longer)
    return Duration(key, label, choices=choices, default=getattr(Terms(), key), hint=hint, group=Group.TIMERS)


class HouseSettings(StoredSettings):
    """The core's settings, as attributes. A feature declares its own, and reads `settings[ITS_SETTING]`."""

    preset = Setting("preset", str, "classic")
    # Changes to the default preset only.
    rules = Setting[dict[str, RuleValue]]("rules", dict[str, RuleValue], {})
    # What members may choose besides the default.
    presets = Setting[tuple[str, ...]]("presets", tuple[str, ...], tuple(PRESETS))
    # Where tables may open, with their threads. Empty means anywhere.
    channels = Setting[tuple[int, ...]]("channels", tuple[int, ...], ())
    # Of public messages. None follows the server's language in Discord.
    language = Setting[str | None]("language", str | None, None)
    # As markdown, which stands after amounts. Empty for none.
    currency_sign = Setting("currency_sign", str, "")
    # A name in the IANA database.
    time_zone = Setting("time_zone", str, "UTC")
    pinned_day = Setting[PinnedDay | None]("pinned_day", PinnedDay | None, None)

    min_bet = Amount("min_bet", "Minimum bet", default=1, least=1, group=Group.CHIPS)
    max_bet = Amount(
        "max_bet",
        "Maximum bet",
        default=MAX_AMOUNT // CHIP,
        least=1,
        hint="Leave it empty for no maximum.",
        group=Group.CHIPS,
        optional=True,
    )
    starting_chips = STARTING_CHIPS
    daily_chips = DAILY_CHIPS

    allowance_percent = Number(
        "allowance_percent",
        "Limit on winnings from members",
        default=330,
        most=1_000_000,
        hint="Percent of starting chips, or of five dailies. 0 is no limit.",
        group=Group.CHIPS,
        percent=True,
    )

    betting_seconds = _timer("betting_seconds", "Seconds to bet", hint="Counted from a round's first bet.")
    turn_seconds = _timer("turn_seconds", "Seconds to move", hint="Then the hand stands.")
    # A solo table can be redrawn for only a quarter of an hour after a click.
    alone_seconds = _timer("alone_seconds", "Seconds to move when alone", 180, 300, 600)

    picture = Switch("picture", "Draw the table as a picture", group=Group.TABLES)
    hints = Switch("hints", "Offer the Hint button", group=Group.TABLES)
    member_dealers = Switch("member_dealers", "Let members deal", group=Group.TABLES)
    paced = Switch("paced", "Turn the dealer's cards one by one", group=Group.TABLES)
    reminders = Switch("reminders", "Mention a player who is slow to move", group=Group.TABLES)
    commitment_line = Switch(
        "commitment_line", "Show the shuffle's commitment", default=False, group=Group.TABLES
    )

    newcomer_days = Duration(
        "newcomer_days",
        "Days that a newcomer waits",
        default=0,
        choices=(0, 1, 2, 3, 7, 14, 30, 90, 365),
        hint="After joining, before they play against members.",
    )

    @property
    def allowed_presets(self) -> list[str]:
        return [name for name in PRESETS if name == self.preset or name in self.presets]

    @property
    def allowance(self) -> Chips:
        bankroll = max(self.starting_chips, DAILIES_TO_START * self.scale, self.min_bet)
        return whole(bankroll * self.allowance_percent // 100)

    @property
    def scale(self) -> Chips:
        return scale_of(self)

    def scaled(self, amount: Chips) -> Chips:
        """An amount that suits the default daily, at this server's."""
        return scaled(self, amount)

    def day_at(self, moment: float) -> int:
        """The server's day, counted from 1970."""
        return days.day_at(moment, self.time_zone, self.pinned_day)

    def day_start(self, day: int) -> int:
        return days.start_of(day, self.time_zone, self.pinned_day)

    def keeping_today(self, before: "HouseSettings", now: float) -> Self:
        """A new zone neither ends the day nor draws it out: that would pay twice, or cost a daily."""
        if self.time_zone == before.time_zone:
            return self
        today = before.day_at(now)
        return self.changed(pinned_day=PinnedDay(today, before.day_start(today), before.day_start(today + 1)))

    def within_limits(self, amount: Chips) -> Chips:
        return min(max(amount, self.min_bet), self.max_bet)

    def terms(self, preset: str | None = None) -> Terms:
        preset = preset or self.preset
        return Terms(
            preset=preset,
            rules=PRESETS[preset].changed(self.rules if preset == self.preset else {}),
            min_bet=self.min_bet,
            max_bet=self.max_bet,
            usual_bet=round_figure(self.scaled(USUAL_BET), 1),
            betting_seconds=self.betting_seconds,
            turn_seconds=self.turn_seconds,
            alone_seconds=self.alone_seconds,
            hints=self.hints,
            picture=self.picture,
            daily=self.daily_chips > 0,
            paced=self.paced,
            reminders=self.reminders,
            commitment_line=self.commitment_line,
        )


@dataclass(frozen=True)
class Guild:
    id: int
    house_id: int
    settings: HouseSettings


_FIND = select(*guilds.c["house_id", "settings", "deleting"]).where(guilds.c.guild_id == bindparam("guild"))
_OPEN_ACCOUNT = insert(accounts).returning(accounts.c.id)


def find_guild(connection: Connection, guild_id: int) -> Guild | None:
    row = connection.execute(_FIND, {"guild": guild_id}).first()
    if row and row.deleting:
        raise ServerBeingDeleted
    return Guild(guild_id, row.house_id, HouseSettings.from_json(row.settings)) if row else None


def read_settings(connection: Connection, guild_id: int) -> HouseSettings:
    guild = find_guild(connection, guild_id)
    return guild.settings if guild else HouseSettings()


def chosen_channels(connection: Connection, guild_id: int | None) -> dict[int, tuple[int, ...]]:
    """By server, for those that keep tables to some channels."""
    query = select(guilds).where(in_server(guilds, guild_id), guilds.c.settings.contains('"channels"'))
    return {row.guild_id: HouseSettings.from_json(row.settings).channels for row in connection.execute(query)}


def open_guild(connection: Connection, guild_id: int) -> Guild:
    if guild := find_guild(connection, guild_id):
        return guild
    house_id = open_account(connection, guild_id, "house")
    connection.execute(insert(guilds).values(guild_id=guild_id, house_id=house_id, settings="{}"))
    return Guild(guild_id, house_id, HouseSettings())


def save_settings(connection: Connection, guild_id: int, settings: HouseSettings) -> None:
    connection.execute(update(guilds).filter_by(guild_id=guild_id).values(settings=settings.to_json()))


def open_account(connection: Connection, guild_id: int, kind: str, **member: object) -> int:
    """A new account with no chips: the "house", a table's "escrow" or a "member"."""
    return int(connection.execute(_OPEN_ACCOUNT, {"guild_id": guild_id, "kind": kind, **member}).scalar_one())
