"""Counting rounds toward missions, and paying each reward as it is earned."""

from dataclasses import dataclass

from sqlalchemy import Connection

from blackjack.chips import Chips
from bot.runtime.events import in_transaction
from bot.service.casino import reads
from bot.service.events import ChipsMoved, MemberErased
from bot.service.feats import MemberRound, Milestone
from bot.service.work import Work
from cogs.missions import rules, store, words
from cogs.missions.rules import Mission
from cogs.table.hooks import Headline, Rank
from db import members
from db.settings import Switch

ENABLED = Switch("missions", "Missions")
REASON, CHALLENGE = "mission", "challenge"


@dataclass(frozen=True)
class Week:
    # Missions finished: by the server, and by the member.
    finished: int
    own: int
    goal_reached: bool


@reads
def today(connection: Connection, guild_id: int, account_id: int, day: int) -> dict[Mission, int] | None:
    """A day's missions, with the member's progress. None while a deletion has paused them."""
    if store.is_paused(connection, account_id, rules.monday_of(day)):
        return None
    progress = store.progress(connection, account_id, day)
    return {each: min(progress.get(each.key, 0), each.target) for each in rules.of_day(guild_id, day)}


@reads
def week(connection: Connection, guild_id: int, account_id: int, day: int) -> Week:
    contributors = store.contributors(connection, guild_id, rules.monday_of(day))
    return Week(
        finished=sum(each.missions for each in contributors),
        own=sum(each.missions for each in contributors if each.account_id == account_id),
        goal_reached=any(each.shares_goal for each in contributors),
    )


@in_transaction
def count_round(work: Work, event: MemberRound) -> None:
    connection, member, settings, day = work.connection, event.member, work.guild.settings, work.today
    if event.stopped_playing or not settings[ENABLED]:
        return
    missions, monday = rules.of_day(work.guild_id, day), rules.monday_of(day)
    steps = {each.key: count for each in missions if (count := int(each.feat(event.performance)))}
    sums = store.advance(connection, work.guild_id, member.id, day, steps)
    finished = [key for key, target, _ in missions if key in steps and 0 <= sums[key] - target < steps[key]]
    if not finished or store.is_paused(connection, member.id, monday):
        return
    reward = settings.scaled(rules.REWARD)
    for key in finished:
        store.finish(connection, work.guild_id, member.id, day, key, reward)
        _pay(work, member.user_id, reward, REASON, f"{day}:{key}")
        work.publish(Headline(event, Rank.REWARD, key, words.Finished(len(finished), reward * len(finished))))
        work.publish(Milestone(member.id, "mission", event))
    progress = store.progress(connection, member.id, day)
    if all(progress.get(each.key, 0) >= each.target for each in missions):
        work.publish(Milestone(member.id, "full_day", event))
    _share_goal(work, event, monday)


def _share_goal(work: Work, round_: MemberRound, monday: int) -> None:
    """Once the goal is reached, all who finish a mission that week share in it, sooner or later."""
    contributors = store.contributors(work.connection, work.guild_id, monday)
    reward = work.guild.settings.scaled(rules.GOAL_REWARD)
    if not any(each.shares_goal for each in contributors):
        if sum(each.missions for each in contributors) < rules.GOAL:
            return
        work.publish(Headline(round_, Rank.SERVER, store.GOAL, words.GoalReached(reward)))
    for each in contributors:
        if not each.shares_goal:
            store.finish(work.connection, work.guild_id, each.account_id, monday, store.GOAL, reward)
            _pay(work, each.user_id, reward, REASON, f"{monday}:{store.GOAL}")
            work.publish(Milestone(each.account_id, "teamwork"))


def pay_challenge(work: Work, user_id: int, day: int) -> Chips:
    """Gives what it paid."""
    if not work.guild.settings[ENABLED]:
        return 0
    reward = work.guild.settings.scaled(rules.CHALLENGE_REWARD)
    _pay(work, user_id, reward, CHALLENGE, str(day))
    return reward


def _pay(work: Work, user_id: int, reward: Chips, reason: str, earned_by: str) -> None:
    """As free chips, so that spare accounts cannot pass them on."""
    # Read afresh, since a payout or another reward has just changed their bankroll.
    member = members.find_members(work.connection, work.guild_id, [user_id])[user_id]
    members.hand_out(
        work.connection, work.guild, member, reward, reason, f"{member.id}:{earned_by}", work.now
    )
    work.publish(ChipsMoved(user_id))


@in_transaction
def pause_missions(work: Work, event: MemberErased) -> None:
    store.pause(work.connection, event.member.id)
