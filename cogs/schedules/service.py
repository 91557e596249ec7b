"""The weekly tournament and the monthly season.

Each is done in the transaction that moves its due time on, so neither can happen twice.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Self

from sqlalchemy import Connection

from blackjack.chips import Chips
from bot.runtime.events import Event, after_commit, in_transaction
from bot.runtime.jobs import RETRY_SECONDS, Job
from bot.runtime.language import lazy
from bot.service.alerts import Alert, alert
from bot.service.casino import Casino, reads
from bot.service.events import LogLine, SeasonEnded, SettingsChanged
from bot.service.house import seasons
from bot.service.house.settings import Rescale
from bot.service.work import Work
from cogs.schedules import store
from cogs.schedules.store import SCHEDULE, Kind, Schedule, Turn
from cogs.schedules.times import next_month, next_weekly
from cogs.tournament import loading, steps
from cogs.tournament.events import TournamentEnded
from cogs.tournament.rules import signup
from cogs.tournament.rules.delay import HOUR, MAX_DELAY, MINUTE, USUAL_DELAY
from cogs.tournament.rules.state import Ending, Tournament
from cogs.tournament.store import StoredTournament, open_ids
from cogs.tournament.store import load as load_tournament
from db import guilds
from db.columns import DAY
from db.guilds import HouseSettings

SIGN_UP_SECONDS = HOUR
# A season's end would cut a tournament short, so it waits this long for one to finish.
LONGEST_WAIT = 3 * HOUR
# A timer stands still while its machine sleeps, so the clock is read this often.
_LOOK_EVERY = 30 * MINUTE

MISSED = Alert("tournament_missed", lazy("The weekly tournament was missed, because I was away at its time."))
BARRED = Alert(
    "channel_barred", lazy("The weekly tournament was skipped, because tables may not open in its channel.")
)
STILL_OPEN = Alert(
    "last_still_open", lazy("The weekly tournament was skipped, because the last one was still open.")
)
SIGN_UP_LOST = Alert(
    "sign_up_lost", lazy("The weekly tournament was cancelled, because I could not post in its channel.")
)
SEASON_LATE = Alert("season_late", lazy("The season ended late, because I was away when the month began."))
SEASON_ENDED = lazy("Season {number} ended with the month.")
_OPENED = lazy("The weekly tournament's sign-up opened in {channel}.")


class GameNightOpened(Event):
    guild_id: int
    schedule: Schedule


class Scheduled(Job):
    kind: Kind
    needs_connection_seconds = RETRY_SECONDS

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return (cls(*row) for row in store.turned_on(connection, guild_id))

    async def resume(self, casino: Casino) -> None:
        casino.jobs.after(RETRY_SECONDS, self)

    async def run(self, casino: Casino) -> None:
        if not casino.platform.is_in(self.guild_id):
            # Or Discord has yet to say that it is.
            casino.jobs.after(MINUTE, self)
            return
        turn = await casino.read(partial(store.read, guild_id=self.guild_id, kind=self.kind))
        wait = self._seconds_left(turn, casino.clock.now())
        if wait == 0:
            if self.kind is Kind.SEASON:
                await seasons.settle_boards(casino, self.guild_id)
            await casino.transact(self.guild_id, self._take_turn, never_shed=True)
            casino.jobs.after(MINUTE, self)
        elif wait:
            casino.jobs.after(min(wait, _LOOK_EVERY), self)

    def _seconds_left(self, turn: Turn, now: float) -> float | None:
        ahead = SIGN_UP_SECONDS if self.kind is Kind.TOURNAMENT else 0
        return None if turn.due_at is None else max(turn.due_at - ahead - now, 0)

    def _take_turn(self, work: Work) -> None:
        turn = store.read(work.connection, work.guild_id, self.kind)
        if (due_at := turn.due_at) is None or self._seconds_left(turn, work.now):
            return
        if self.kind is Kind.SEASON:
            if _end_season(work, due_at, turn):
                _plan(work, self.kind, Turn(last_at=due_at))
        elif obstacle := _obstacle(work, due_at, turn):
            alert(work, obstacle)
            _plan(work, self.kind, turn, skip=due_at)
        else:
            _plan(work, self.kind, Turn(None, due_at, _open_sign_up(work, due_at)))
            work.publish(GameNightOpened(work.guild_id, work.guild.settings[SCHEDULE]))


def is_barred(settings: HouseSettings) -> bool:
    """Whether there is a weekly tournament, in a channel where tables may not open."""
    schedule = settings[SCHEDULE]
    return bool(schedule.weekly and settings.channels) and schedule.channel not in settings.channels


@in_transaction
def follow_settings(work: Work, event: SettingsChanged) -> None:
    if _season_terms(event.before) != _season_terms(event.after):
        _plan(work, Kind.SEASON, store.read(work.connection, work.guild_id, Kind.SEASON))
    if _weekly_terms(event.before) != _weekly_terms(event.after):
        last_id = _weekly_turn(work).tournament_id
        if last_id and (stored := loading.find(work, last_id)) and stored.tournament.signing_up:
            _correct_sign_up(work, stored, event.before)
        _plan(work, Kind.TOURNAMENT, _weekly_turn(work))


@after_commit
async def set_timers(casino: Casino, event: SettingsChanged) -> None:
    if any(terms(event.before) != terms(event.after) for terms in (_season_terms, _weekly_terms)):
        for kind in Kind:
            await casino.jobs.run(Scheduled(event.guild_id, kind))


@after_commit
async def reopen_sign_up(casino: Casino, event: SeasonEnded) -> None:
    await casino.jobs.run(Scheduled(event.guild_id, Kind.TOURNAMENT))


@in_transaction
def free_the_day(work: Work, event: TournamentEnded) -> None:
    """A weekly tournament that never started can still be held at its time, once the schedule is changed."""
    tournament, turn = event.stored.tournament, _weekly_turn(work)
    if event.stored.id != turn.tournament_id or tournament.heats:
        return
    turn = turn._replace(last_at=0)
    if tournament.ending is Ending.NEW_SEASON:
        # Nobody meant to cancel it.
        _plan(work, Kind.TOURNAMENT, turn)
    else:
        store.save(work.connection, work.guild_id, Kind.TOURNAMENT, turn)
    if tournament.ending is Ending.CHANNEL_LOST:
        alert(work, SIGN_UP_LOST)


def _weekly_turn(work: Work) -> Turn:
    return store.read(work.connection, work.guild_id, Kind.TOURNAMENT)


def _season_terms(settings: HouseSettings) -> tuple[object, ...]:
    return settings[SCHEDULE].monthly_seasons, settings.time_zone


def _weekly_terms(settings: HouseSettings) -> tuple[object, ...]:
    schedule = settings[SCHEDULE]
    sign_up = schedule.buy_in, schedule.prize, schedule.channel
    return schedule.weekly, settings.time_zone, sign_up, is_barred(settings)


def _plan(work: Work, kind: Kind, turn: Turn, skip: int = 0) -> None:
    schedule, zone, due_at = work.guild.settings[SCHEDULE], work.guild.settings.time_zone, None
    if kind is Kind.TOURNAMENT and schedule.weekly:
        due_at = next_weekly(schedule.weekly, zone, max(work.now, turn.last_at, skip))
    elif kind is Kind.SEASON and schedule.monthly_seasons:
        # The same month begins up to a day later in another zone.
        due_at = next_month(zone, max(work.now, turn.last_at + 2 * DAY))
    store.save(work.connection, work.guild_id, kind, turn._replace(due_at=due_at))


def _obstacle(work: Work, starts_at: int, turn: Turn) -> Alert | None:
    if work.now >= starts_at:
        return MISSED
    if is_barred(work.guild.settings):
        return BARRED
    return STILL_OPEN if turn.tournament_id in open_ids(work.connection, work.guild_id) else None


def _open_sign_up(work: Work, starts_at: int) -> int:
    settings = work.guild.settings
    channel_id, buy_in = settings[SCHEDULE].channel, settings[SCHEDULE].buy_in
    assert channel_id is not None
    tournament = Tournament(
        host=None,
        buy_in=settings.within_limits(buy_in) if buy_in else 0,
        terms=signup.table_terms(settings.terms(), signup.USUAL_ROUNDS),
        starts_at=max(starts_at, work.now + USUAL_DELAY),
        official=True,
        weekly=True,
        added=settings[SCHEDULE].prize,
    )
    work.publish(LogLine(work.guild_id, partial(_OPENED, channel=f"<#{channel_id}>")))
    return loading.add(work, work.new_id(), channel_id, tournament).id


def _correct_sign_up(work: Work, stored: StoredTournament, earlier: HouseSettings) -> None:
    """A new time or a larger prize keeps the entrants. Other terms are a new sign-up, to agree to anew."""
    before, after = earlier[SCHEDULE], work.guild.settings[SCHEDULE]
    zone, turn = work.guild.settings.time_zone, _weekly_turn(work)
    starts_at = turn.last_at
    if after.weekly and (after.weekly, zone) != (before.weekly, earlier.time_zone):
        starts_at = next_weekly(after.weekly, zone, work.now)
    if after.weekly is None or is_barred(work.guild.settings) or starts_at > work.now + MAX_DELAY:
        steps.call_off(work, stored, Ending.RESCHEDULED)
        return
    if (after.buy_in, after.channel) != (before.buy_in, before.channel) or after.prize < before.prize:
        steps.call_off(work, stored, Ending.RESCHEDULED)
        turn = turn._replace(tournament_id=_open_sign_up(work, starts_at))
    else:
        stored.tournament.starts_at = max(starts_at, work.now + USUAL_DELAY)
        stored.tournament.added = after.prize
        loading.save(work, stored)
    store.save(work.connection, work.guild_id, Kind.TOURNAMENT, turn._replace(last_at=starts_at))


def _end_season(work: Work, due_at: int, turn: Turn) -> bool:
    """False while it waits for a tournament."""
    for stored in loading.all_open(work):
        # One that was started early keeps its later time.
        soon = not stored.tournament.signing_up or stored.tournament.starts_at <= due_at + SIGN_UP_SECONDS
        if soon and work.now < due_at + LONGEST_WAIT:
            store.save(work.connection, work.guild_id, Kind.SEASON, turn._replace(tournament_id=stored.id))
            return False
    if work.now > due_at + _LOOK_EVERY + (LONGEST_WAIT if turn.tournament_id else 0):
        alert(work, SEASON_LATE)
    ended = seasons.turn_over(work, None, keep_bankrolls=work.guild.settings[SCHEDULE].keep_bankrolls)
    work.publish(LogLine(work.guild_id, partial(SEASON_ENDED, number=ended.number)))
    return True


@reads
def next_times(connection: Connection, guild_id: int) -> dict[Kind, int | None]:
    turn = store.read(connection, guild_id, Kind.TOURNAMENT)
    # The schedule moves on a week as the sign-up opens.
    last = load_tournament(connection, guild_id, turn.tournament_id) if turn.tournament_id else None
    weekly = int(last.tournament.starts_at) if last and last.tournament.signing_up else turn.due_at
    return {
        Kind.TOURNAMENT: None if is_barred(guilds.read_settings(connection, guild_id)) else weekly,
        Kind.SEASON: store.read(connection, guild_id, Kind.SEASON).due_at,
    }


@Rescale
def rescale_game_night(settings: HouseSettings, convert: Callable[[Chips], Chips]) -> HouseSettings:
    schedule = settings[SCHEDULE]
    if not schedule.weekly:
        return settings
    buy_in, prize = (amount and convert(amount) for amount in (schedule.buy_in, schedule.prize))
    return settings.changed(schedule=replace(schedule, buy_in=buy_in, prize=prize))
