"""A seeded year of casual and regular players, a server of millions, and a member with ten spare accounts."""

import argparse
import asyncio
import sys
from math import inf
from random import Random
from statistics import mean, median

from benchmarks import economy_farms as farms
from benchmarks.economy_books import QuickBooks
from benchmarks.economy_evenings import share_that_meet_limit
from benchmarks.economy_players import KINDS, REGULARS, books_agree, live
from blackjack.chips import CHIP
from cogs.imports.fit import find_misfit
from cogs.ranks.rules import THRESHOLDS, rank_of
from db.guilds import HouseSettings
from db.settings import DECLARED

SEASON, YEAR, DAYS_COMPARED = 60, 365, 5
SERVERS, NEWCOMERS, EVENINGS = 8, 200, 2000
LAST_RANK = len(THRESHOLDS)
MOST_ADDED = 1.25


def imported_balance(random):
    """From 500,000 to 5,000,000: some 1,000 times what members have here."""
    return round(500_000 * 10 ** random.random()) * CHIP


def after_import(settings):
    """The settings that an import's preview offers for such balances."""
    random = Random(0)
    return find_misfit([imported_balance(random) for _ in range(2000)], 0, settings).settings


async def play(settings, seed, servers, days, **options):
    everyone = []
    for guild_id in range(1, servers + 1):
        everyone += await live(QuickBooks(guild_id, settings), seed, days, **options)
    return everyone


def share(people, count, of):
    return sum(person.counts[count] for person in people) / sum(person.counts[of] for person in people)


def days_to(people, what):
    return [person.firsts.get(what, inf) for person in people]


def bankroll(people, day, *, shops):
    return median(person.bankrolls[day - 1] for person in people if person.shops is shops) / CHIP


def report(people, days):
    """The bankrolls are medians, of those who shop and of those who do not."""
    print(f"{'':9} mission days  no hand  looks  rank", *(f"{f'day {day}':>23}" for day in days))
    for kind in (*KINDS, "all"):
        group = [person for person in people if kind in (person.kind, "all")]
        print(
            f"{kind:9} {share(group, 'mission_days', 'days'):12.1%} {share(group, 'empty', 'visits'):8.1%}",
            f"{median(person.looks for person in group if person.shops):6.0f}",
            f"{median(rank_of(person.points) for person in group):5.0f}",
            *(
                f"{bankroll(group, day, shops=True):11,.0f} {bankroll(group, day, shops=False):11,.0f}"
                for day in days
            ),
        )


async def measure_play(settings, seed, people):
    """The targets that hold at any scale. Casual newcomers are played apart, to have enough of them."""
    newcomers = await play(settings, seed, NEWCOMERS // 2, 21, kinds=["casual"])
    look, rank = days_to(newcomers, "look"), days_to(newcomers, 1)
    mission_days = share(newcomers, "mission_days", "days")
    print(
        f"Casual newcomers finish a mission on {mission_days:.1%} of their days. The median one affords a "
        f"look on day {median(look):g}, and {mean(day <= 7 for day in look):.0%} within a week. "
        f"{mean(day == 1 for day in rank):.0%} have a rank on their first evening."
    )
    return {
        "The quick books agree with the service": await books_agree(settings, seed, DAYS_COMPARED),
        "A casual player finishes a mission on 90% of their days": mission_days >= 0.9,
        "The median one affords a look within a week": median(look) <= 7,
        "The median one has a rank on their first evening": median(rank) == 1,
        "Under 5% of any kind's visits have no hand": all(
            share([each for each in people if each.kind == kind], "empty", "visits") < 0.05 for kind in KINDS
        ),
    }


async def measure_year(settings, seed):
    people = await play(settings, seed, SERVERS, YEAR + SEASON)
    report(people, (SEASON, YEAR))
    last = {
        kind: median(days_to([each for each in people if each.kind == kind], LAST_RANK)) for kind in REGULARS
    }
    print("The median day of the last rank:", ", ".join(f"{kind} {day:.0f}" for kind, day in last.items()))
    return await measure_play(settings, seed, people) | {
        "The last rank takes an ordinary player 11 to 13 months": 335 <= last["ordinary"] <= 395,
        "After 60 days the median shopper has at most 3 times the start": (
            bankroll(people, SEASON, shops=True) <= 3 * settings.starting_chips / CHIP
        ),
    }


async def measure_import(settings, seed):
    settings = after_import(settings)
    print(f"The import sets the daily to {settings.daily_chips / CHIP:,.0f}.")
    people = await play(settings, seed, SERVERS, SEASON, balance=imported_balance)
    report(people, (SEASON,))
    return await measure_play(settings, seed, people) | await measure_farms(settings, seed, [farms.buy_roles])


async def measure_farms(settings, seed, schemes=None):
    alone = (await farms.farm(settings, seed, farms.stay_idle, SEASON, spares=0)).counts
    print(f"One honest player earns {alone['earned'] / CHIP:,.0f}. Ten more accounts add, if they:")
    targets = {}
    for scheme in schemes or (farms.stay_idle, farms.play_to_give, farms.lose_on_purpose, farms.buy_roles):
        friend, name = await farms.farm(settings, seed, scheme, SEASON), scheme.__name__.replace("_", " ")
        counts = friend.counts
        rewards = max(counts["rewards"] - alone["rewards"], 0)
        added = (counts["given"] + rewards + counts["dealt"]) / alone["earned"]
        print(
            f"{name:16} {added:.2f} times that: {counts['given'] / CHIP:,.0f} in gifts, "
            f"{rewards / CHIP:,.0f} in rewards, {counts['dealt'] / CHIP:,.0f} as dealer. "
            f"Roles bought: {len(friend.roles)}"
        )
        targets[f"Ten accounts that {name} add at most {MOST_ADDED} times what one earns"] = (
            added <= MOST_ADDED
        )
    moved = await farms.moved_in_an_evening(settings, seed)
    print(f"{farms.FRESH_SPARES} fresh accounts move {moved / CHIP:,.0f} in an evening.")
    return targets | {"Fresh accounts move no more than the limit": moved <= settings.allowance}


async def measure_friends(settings, seed):
    limited = share_that_meet_limit(settings, seed, EVENINGS)
    print(f"Four honest friends meet the limit on {limited:.2%} of {EVENINGS:,} evenings.")
    return {"Honest friends meet the limit on under 2% of evenings": limited < 0.02}


def changed(settings, change):
    name, _, value = change.partition("=")
    number = int(value) * (CHIP if name.endswith(("_chips", "_cap", "_bet")) else 1)
    return settings.changed(**{name: type(settings[DECLARED[name]])(number)})


def main():
    parts = {
        "year": measure_year,
        "import": measure_import,
        "farms": measure_farms,
        "friends": measure_friends,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("changes", nargs="*", metavar="SETTING=NUMBER", help="such as daily_chips=100 shop=0")
    arguments = parser.parse_args()
    settings, missed = HouseSettings(), False
    for change in arguments.changes:
        settings = changed(settings, change)
    for part in [arguments.only] if arguments.only else parts:
        for target, met in asyncio.run(parts[part](settings, arguments.seed)).items():
            print(f"{'Met' if met else 'MISSED'}: {target}")
            missed |= not met
        print()
    return missed


if __name__ == "__main__":
    sys.exit(main())
