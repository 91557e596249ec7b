"""Books can balance and still be wrong. This keeps its own, from each transaction as it is about to commit.

It remembers what folding and deletion take out of the database.
"""

from collections import Counter, defaultdict
from datetime import datetime
from math import inf
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, select

from blackjack.table.step import Reason
from bot.service.events import (
    BankrollsChanged,
    LogLine,
    MemberErased,
    RoundSettled,
    SeasonEnded,
    SettingsChanged,
)
from cogs.gifts.service import GIFT_CAP
from cogs.imports.store import IMPORT, IMPORT_UNDONE
from cogs.missions import rules as missions
from cogs.missions.store import GOAL
from cogs.missions.store import missions as progress
from cogs.role_shop import store as role_sales
from cogs.schedules import store as schedules
from cogs.shop import store as purchases
from cogs.shop.looks import LOOKS
from cogs.table.hooks import Headline, Rank
from cogs.top_ups.service import TOP_UP_CHIPS, TOP_UPS_A_DAY
from cogs.tournament.events import PoolPaidOut, TournamentEnded, TournamentTouched
from cogs.tournament.rules.state import Ending
from db import members, pools, seasons
from db.columns import DAY
from db.ledger import GIFT, Grant
from db.personal import is_personal
from db.schema import accounts, transfers
from tests.system.simulation.checks import check_nothing_is_left
from tests.system.simulation.examiner import Examiner

_SOURCE, _TARGET = accounts.alias(), accounts.alias()
_NEWEST = select(func.max(transfers.c.id))
_LINES = (
    select(*transfers.c["reason", "amount", "source_id", "target_id"], _SOURCE.c.user_id, _TARGET.c.user_id)
    .join(_SOURCE, _SOURCE.c.id == transfers.c.source_id)
    .join(_TARGET, _TARGET.c.id == transfers.c.target_id)
    .where(transfers.c.id > bindparam("newest"), transfers.c.guild_id == bindparam("guild"))
    .where(transfers.c.reason != Grant.CARRIED)
    .order_by(transfers.c.id)
)
_REWARDED = (
    select(accounts.c.user_id, progress)
    .join_from(progress, accounts)
    .where(accounts.c.guild_id == bindparam("guild"), progress.c.reward > 0)
)
_MEMBERS = select(accounts).where(accounts.c.guild_id == bindparam("guild"), accounts.c.user_id.is_not(None))
_WHOLE_SERVER = (Grant.SEASON, IMPORT, IMPORT_UNDONE)
_STAKES = {*Reason, *pools.Reason}


class Line(NamedTuple):
    reason: str
    amount: int
    source: int
    target: int
    # Users. None is the house, an escrow or a deleted member.
    payer: int | None
    payee: int | None


class Accountant:
    """Of one server, or one personal bankroll."""

    def __init__(self, guild_id, counts):
        self._guild, self._counts = {"guild": guild_id}, counts
        self.examiner = Examiner(guild_id, counts)
        # The bankrolls that the latest preview showed, until it is applied.
        self.previewed = None
        # How many lines there have been, but for those that open an account or come of a season or an import.
        self.lines = 0
        # By escrow and account: what it has put in and not had back, and what the cards say that it lost.
        self._put_in, self._lost = defaultdict(Counter), defaultdict(Counter)
        # By user and account: the chips that went on looks.
        self._spent = Counter()
        # Each role that was sold and delivered, and when it must end.
        self.role_ends = {}
        # By user, in the latest transaction.
        self._refunded = Counter()
        # What may happen only so often, and how often it has.
        self._happened = Counter()
        self._taken_rewards, self._weekly_tournaments = set(), set()
        self._finished_in_week = Counter()

    def begin(self, work):
        """Before a transaction. Gives the ledger's last line, for `review`."""
        return work.connection.scalar(_NEWEST) or 0

    def review(self, work, newest):
        lines = [Line(*row) for row in work.connection.execute(_LINES, self._guild | {"newest": newest})]
        self._refunded.clear()
        for line in lines:
            self._enter(work, line)
            if line.reason == "refund":
                self._refunded[line.payee] += line.amount
        for event in work.published:
            if check := self._CHECKS.get(type(event)):
                check(self, work, event)
        if rewards := [line for line in lines if line.reason == "mission"]:
            self._check_rewards(work, rewards)
        if any(isinstance(event, MemberErased) for event in work.published) and is_personal(work.guild_id):
            # A personal bankroll's id names its member, so no row may keep it.
            check_nothing_is_left(work.connection, work.guild_id)
            self._put_in.clear()
            self._lost.clear()
            return
        for stored in work.tables.values():
            if stored.uses_bankrolls:
                self._check_table(stored)

    def check_the_end(self, connection):
        self.examiner.check(connection)
        assert not any(map(_nonzero, self._put_in.values())), "chips were left in an escrow"
        assert not self._newly_taken(connection), "a finished mission was not paid"
        for member in connection.execute(_MEMBERS, self._guild):
            prices = sum(LOOKS[key].price for key in purchases.owned(connection, member.id))
            prices += sum(sale.price for sale in self.role_ends if sale.account_id == member.id)
            assert self._spent[member.user_id] == prices, "looks and roles were not paid for once each"

    def _at_most(self, most, what, *whose, amount=1):
        self._happened[what, *whose] += amount
        assert self._happened[what, *whose] <= most, f"too much of {what}: {whose}"

    def _enter(self, work, line):
        self.lines += line.reason not in (Grant.START, *_WHOLE_SERVER)
        if line.reason in _STAKES:
            self._stake(work, line)
            return
        self._counts[f"lines: {line.reason}"] += 1
        settings, day = work.guild.settings, work.today
        match line.reason:
            case Grant.START if line.payee and not is_personal(work.guild_id):
                season = seasons.current(work.connection, work.guild_id)
                self._at_most(
                    settings.starting_chips, "starting chips", line.payee, season, amount=line.amount
                )
            case Grant.DAILY:
                self._at_most(settings.daily_chips, "the daily chips", line.payee, day, amount=line.amount)
            case "top_up":
                self._at_most(settings[TOP_UPS_A_DAY], "top-ups", line.payee, day)
                member = members.find_member(work.connection, work.guild_id, line.payee)
                assert member.worth - settings[TOP_UP_CHIPS] < settings.min_bet, "a needless top-up"
            case "challenge":
                assert line.amount == settings.scaled(missions.CHALLENGE_REWARD), "a challenge paid wrongly"
                # One that midnight interrupted can be finished on the next day, before that day's own.
                self._at_most(2, "challenges' rewards", line.payee, work.today)
            case "purchase" | "role_purchase":
                self._spent[line.payer] += line.amount
            case "role_refund":
                self._spent[line.payee] -= line.amount
            case _ if line.reason == GIFT:
                self._at_most(settings[GIFT_CAP], "giving", line.source, day, amount=line.amount)
                self._at_most(settings[GIFT_CAP], "being given", line.target, day, amount=line.amount)

    def _stake(self, work, line):
        escrows = {stored.escrow_id for stored in work.tables.values()}
        escrows |= {e.stored.escrow_id for e in work.published if isinstance(e, TournamentTouched)}
        if line.target in escrows:
            self._put_in[line.target][line.source] += line.amount
        else:
            assert line.source in escrows, f"{line} passes no escrow"
            self._put_in[line.source][line.target] -= line.amount

    def _check_table(self, stored):
        put_in, table = self._put_in[stored.escrow_id], stored.table
        assert put_in.total() == table.stakes().total(), "an escrow is not its open stakes"
        if not table.stakes().total():
            lost = self._lost.pop(stored.escrow_id, {})
            put_in.pop(stored.house_id, None)
            assert _nonzero(self._put_in.pop(stored.escrow_id)) == _nonzero(lost), "a wrong payout or refund"

    def _round_settled(self, work, event):
        if event.members and not event.round.aborted:
            nets = [seat.net for seat in event.round.record.replay().seats]
            lost = self._lost[work.table(event.table.id).escrow_id]
            for result in event.round.results:
                lost[event.members[result.player].id] += (
                    sum(nets) if result.seat is None else -nets[result.seat]
                )

    def _tournament_ended(self, work, event):
        tournament, put_in = event.stored.tournament, self._put_in.pop(event.stored.escrow_id, Counter())
        assert put_in.total() == 0, "a prize pool was not emptied"
        put_in.pop(work.guild.house_id, None)
        living = {member.id for member in work.connection.execute(_MEMBERS, self._guild)}
        later = work.published[work.published.index(event) :]
        living |= {erased.member.id for erased in later if isinstance(erased, MemberErased)}
        # Nothing goes back to a member who had been deleted by then.
        lost = Counter(dict.fromkeys({*tournament.forfeited} - living, tournament.buy_in))
        if tournament.ending is Ending.PAID:
            entered = (
                *tournament.forfeited,
                *(entrant.account_id for entrant in tournament.entrants.values()),
            )
            lost = Counter(dict.fromkeys(entered, tournament.buy_in))
            lost.subtract(
                {tournament.entrants[prize.user].account_id: prize.amount for prize in tournament.prizes}
            )
            assert lost.total() == -tournament.added, "the prizes are not the pool"
        assert _nonzero(put_in) == _nonzero(lost), "a wrong prize or refund"
        if tournament.heads_up:
            self._counts[f"duels: {tournament.ending}"] += 1
            assert tournament.entered <= 2 and len(list(tournament.games)) <= 1, "a duel grew"
            told = [e.stored.id for e in work.published if isinstance(e, TournamentEnded)]
            assert event.stored.id not in told, "a duel counted as a tournament"

    def _tournament_touched(self, work, event):
        stored = event.stored
        scheduled = stored.tournament.host is None and stored.version == 1
        if scheduled and stored.id not in self._weekly_tournaments:
            self._weekly_tournaments.add(stored.id)
            self._counts["weekly tournaments"] += 1
        if stored.id in self._weekly_tournaments and stored.tournament.heats:
            # A sign-up that is called off may be opened again, but only one for each time may start.
            self._weekly_tournaments.remove(stored.id)
            turn = schedules.read(work.connection, work.guild_id, schedules.Kind.TOURNAMENT)
            self._at_most(1, "the weekly tournament", turn.last_at)

    def _headline(self, work, event):
        day, user = work.today, event.round.member.user_id
        self._counts[f"headlines: {event.rank.name.lower()}"] += 1
        if event.rank is Rank.REWARD:
            self._at_most(1, "a mission", user, day, event.key)
            self._finished_in_week[missions.monday_of(day)] += 1
        elif event.rank is Rank.MEMBER:
            self._at_most(1, "an achievement", user, self._happened["deletions", user], event.key)

    def _check_rewards(self, work, lines):
        """They must be the rewards of the missions that have just been finished, and never before."""
        due = Counter()
        for row in self._newly_taken(work.connection):
            if row.key == GOAL:
                assert self._finished_in_week[row.day] >= missions.GOAL, "a goal was paid unreached"
            else:
                assert self._happened["a mission", row.user_id, row.day, row.key], "a mission was paid undone"
            reward = missions.GOAL_REWARD if row.key == GOAL else missions.REWARD
            due[row.user_id, work.guild.settings.scaled(reward)] += 1
            self._counts["shares of a goal"] += row.key == GOAL
        assert Counter((line.payee, line.amount) for line in lines) == due, (
            "a reward was paid twice, or wrongly"
        )

    def _newly_taken(self, connection):
        rows = {(row.user_id, row.day, row.key): row for row in connection.execute(_REWARDED, self._guild)}
        new = rows.keys() - self._taken_rewards
        self._taken_rewards |= new
        return [rows[key] for key in new]

    def _season_ended(self, work, event):
        self._counts["seasons of the boards alone"] += event.kept_bankrolls
        if event.admin_id is None:
            here = datetime.fromtimestamp(work.now, ZoneInfo(work.guild.settings.time_zone))
            self._at_most(1, "the monthly season", f"{here:%Y-%m}")
            self._counts["monthly seasons"] += 1
        if event.kept_bankrolls:
            return
        self._check_reset(work)
        self._counts["seasons"] += 1

    def _settings_changed(self, work, event):
        today = event.before.day_at(work.now)
        assert event.after.day_at(work.now) == today, "a change of zone turned the day"
        assert event.after.day_start(today + 1) == event.before.day_start(today + 1), "the day's end moved"
        self._counts["changes of zone"] += event.before.time_zone != event.after.time_zone

    def _check_reset(self, work):
        start = work.guild.settings.starting_chips
        for member in work.connection.execute(_MEMBERS, self._guild):
            assert member.balance == member.worth == start, "a bankroll outlived its season"

    def _bankrolls_changed(self, work, event):
        if event.reason == IMPORT_UNDONE:
            self._counts["imports undone"] += 1
            return
        previewed, self.previewed = self.previewed, None
        assert previewed is not None, "an import was applied twice"
        self.check_import(previewed, work.connection, self._refunded)
        self._counts["imports"] += 1

    def check_import(self, previewed, connection, refunded=None):
        """A stake is left whole, even if its table then gives it back."""
        found = members.find_members(connection, self._guild["guild"], previewed)
        for user, amount in previewed.items():
            if found[user].erase_asked_at is None:
                staked = found[user].in_play + (refunded[user] if refunded else 0)
                assert found[user].worth == max(amount, staked), "an import is not as previewed"

    def _logged(self, work, event):
        """Every purchase is."""
        for sale in role_sales.of_server(work.connection, work.guild_id):
            if sale.delivered and sale not in self.role_ends:
                self.role_ends[sale] = int(work.now) + (sale.days * DAY or inf)
                self._counts["roles sold"] += 1

    def _member_erased(self, work, event):
        user = event.member.user_id
        self.role_ends = {sale: end for sale, end in self.role_ends.items() if sale.user_id != user}
        self._happened["deletions", user] += 1
        self._spent.pop(user, None)
        self.examiner.forget(user)
        if self.previewed:
            self.previewed.pop(user, None)
        self._counts["deletions"] += 1

    _CHECKS = {  # noqa: RUF012
        RoundSettled: _round_settled,
        PoolPaidOut: _tournament_ended,
        TournamentTouched: _tournament_touched,
        Headline: _headline,
        SeasonEnded: _season_ended,
        SettingsChanged: _settings_changed,
        BankrollsChanged: _bankrolls_changed,
        LogLine: _logged,
        MemberErased: _member_erased,
    }


def _nonzero(amounts):
    return {key: amount for key, amount in amounts.items() if amount}
