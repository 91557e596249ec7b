"""What the simulated members and admins ask for: mostly sensible, often stale, sometimes absurd."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from blackjack.chips import CHIP
from blackjack.moves import Move
from blackjack.rules import PRESETS
from blackjack.table import commands
from blackjack.tell import Tell
from blackjack.view import Stage
from bot.service import gifts, house, members, privacy, tables, tournaments
from bot.service.aims import profile, shop
from bot.service.aims.looks import LOOKS
from bot.service.house import seasons
from bot.service.house.settings import amend
from bot.service.tables import top_ups

AMOUNTS = ("10", "15", "25", "33", "100", "min") * 4 + (
    "1",
    "333",
    "half",
    "all",
    "10%",
    "0",
    "7.5",
    "1m",
    "lots",
)
HOUSE_RULES = ({}, {"decks": 1, "penetration": 90, "max_hands": 4}, {"decks": 2, "penetration": 50})
CHEAP_LOOKS = sorted(LOOKS.values(), key=lambda look: look.price)[:3]


class Wish(NamedTuple):
    name: str
    guild_id: int
    # Takes the process that is to serve it.
    call: object
    # Whether it must count only once when it is delivered twice.
    once: bool = False


def start(world):
    random, caller = world.random, world.caller()
    private = random.random() < 0.25
    options = {
        "bet": random.choice((None, *AMOUNTS)),
        "preset": random.choice((None, None, None, *PRESETS)),
        "member_deals": None if private else random.choice((None, None, True)),
        "private": private,
    }
    return Wish(
        f"start {options}", caller.guild_id, lambda p: tables.start(p.casino, caller, **options), True
    )


def click(world):
    random = world.random
    if not world.tables:
        return start(world)
    history = random.choice(list(world.tables.values()))
    table = history[-1] if random.random() < 0.9 else random.choice(history)
    view = table.view
    seated = [seat.player for seat in view.seats if not seat.wager] or [seat.player for seat in view.seats]
    if view.stage is Stage.LOBBY and len(seated) == 1:
        caller = world.caller(table.guild_id)
        order = _fitting_order(random, caller.player, view)
    elif random.random() < 0.15 or not seated:
        caller = world.caller(table.guild_id)
        order = _any_order(random, caller.player, view)
    elif (aside := _out_of_turn(random, view)) and random.random() < 0.3:
        caller, order = world.caller(table.guild_id, aside.player), aside
    else:
        caller = world.caller(table.guild_id, view.turn or random.choice(seated))
        order = _fitting_order(random, caller.player, view)
    name = f"{order} at {table.id}"
    return Wish(name, caller.guild_id, lambda p: tables.play(p.casino, caller, table.id, order), True)


def _out_of_turn(random, view):
    """An early move or hint, or the dealer's tell."""
    if view.stage is not Stage.PLAYING:
        return None
    orders = []
    for seat in view.seats:
        if seat.moves and seat.player.id != view.turn.id:
            orders += [
                commands.Play(seat.player, move, view.moment, or_early=True) for move in sorted(seat.moves)
            ]
            orders.append(commands.TakeHint(seat.player, view.moment, or_early=True))
    if view.bank and not view.tell:
        orders += [commands.GiveTell(view.bank.dealer, tell, view.round.number) for tell in Tell]
    return random.choice(orders) if orders else None


def _fitting_order(random, player, view):
    if view.moves:
        costly = sorted(view.moves & {Move.SPLIT, Move.DOUBLE})
        return commands.Play(player, random.choice(sorted(view.moves) + costly), view.moment, or_early=True)
    if view.stage is Stage.LOBBY:
        return commands.PickDealer(player) if len(view.seats) > 1 else commands.Join(player, will_deal=True)
    if view.stage is not Stage.BETTING:
        return commands.DealerStep(player, view.moment)
    side_bet = random.choice(("", "", "2")) if view.side_bets else ""
    return commands.Bet(player, random.choice((None, *AMOUNTS)), side_bet, view.next_round)


def _any_order(random, player, view):
    return random.choice(
        (
            commands.Join(player, will_deal=True),
            commands.Join(player, will_deal=True),
            commands.Bet(player, random.choice(AMOUNTS), random.choice(("", "", *AMOUNTS))),
            commands.Play(player, random.choice(list(Move)), view.moment, or_early=True),
            commands.GiveTell(player, random.choice(list(Tell)), view.next_round - 1),
            commands.TakeHint(player, view.moment),
            commands.CashOut(player),
            commands.AddPhrase(player, "lucky"),
            commands.PassDeal(player),
            commands.DealerStep(player, view.moment),
        )
    )


def away_from_the_table(world):
    caller = world.caller()
    name, service = world.random.choice((("daily", members.daily), ("cash out", tables.cash_out)))
    return Wish(name, caller.guild_id, lambda p: service(p.casino, caller), service is members.daily)


def top_up(world):
    """Mostly for someone whom an admin has just cleaned out, since few go broke by themselves."""
    caller = world.caller()
    cleaned_out = world.random.random() < 0.5

    async def ask(process):
        if cleaned_out:
            with suppress(house.NothingFree):
                await house.take(
                    process.casino, replace(caller, cause=-caller.cause), caller.player.id, "all", "x"
                )
        await top_ups.take(process.casino, caller)

    return Wish("top up", caller.guild_id, ask, True)


def gift(world):
    caller, friend, amount = world.caller(), world.player(), world.random.choice(AMOUNTS)
    return Wish(
        f"gift {amount}", caller.guild_id, lambda p: gifts.give(p.casino, caller, friend.id, amount), True
    )


def spend_or_collect(world):
    caller, look = world.caller(), world.random.choice(CHEAP_LOOKS)
    calls = {
        "collect": lambda p: profile.agenda(p.casino, caller, collect=True),
        "buy": lambda p: shop.buy(p.casino, caller, look),
        "take off": lambda p: shop.wear(p.casino, caller, look, on=False),
    }
    (name,) = world.random.choices(list(calls), (6, 2, 1))
    return Wish(f"{name} {look.key}", caller.guild_id, calls[name])


def tournament(world):
    random = world.random
    if not world.tournaments or random.random() < 0.1:
        caller = world.caller()
        options = {"buy_in": random.choice(AMOUNTS), "rounds": random.randint(1, 3), "starts_in": "5m"}
        return Wish(
            f"create {options}",
            caller.guild_id,
            lambda p: tournaments.create(p.casino, caller, **options),
            True,
        )
    id_, guild_id = random.choice(list(world.tournaments.items()))
    caller = world.caller(guild_id)
    (name,) = random.choices(("join", "leave", "start", "cancel"), (20, 2, 3, 1))
    service = getattr(tournaments, name)
    options = {"admin": random.random() < 0.3} if service in (tournaments.start, tournaments.cancel) else {}
    return Wish(f"{name} {id_}", guild_id, lambda p: service(p.casino, caller, id_, **options))


def admin(world):
    random, caller = world.random, world.caller()
    guild_id, target, amount = caller.guild_id, world.player(), random.choice(AMOUNTS)
    least = random.choice((1, 1, 1, 10, 25)) * CHIP
    changes = {"min_bet": least, "max_bet": least * 500, "rules": random.choice(HOUSE_RULES)}
    changes["paced"] = random.random() < 0.7

    async def new_season(process):
        await seasons.end(process.casino, caller, await seasons.current(process.casino, guild_id))

    calls = {
        "give": lambda p: house.give(p.casino, caller, target, "500", "luck"),
        "take": lambda p: house.take(p.casino, caller, target.id, amount, "bad luck"),
        "amend": lambda p: amend(p.casino, guild_id, lambda old: replace(old, **changes)),
        "abort": lambda p: house.abort_in_channel(p.casino, caller, caller.channel_id),
        "new season": new_season,
    }
    (name,) = random.choices(list(calls), (14, 4, 4, 2, 1))
    return Wish(name, guild_id, calls[name], name in ("give", "take"))


def way_out(world):
    caller = world.caller()

    async def erase(process):
        await privacy.delete(process.casino, caller, (await members.own_account(process.casino, caller)).id)

    if world.random.random() < 0.5:
        return Wish("erase", caller.guild_id, erase)
    return Wish("break", caller.guild_id, lambda p: privacy.take_break(p.casino, caller, 600))


def failed_send(world):
    """What the cogs ask for when Discord will not show a table."""
    caller = world.caller()

    async def lose_channel(process):
        await tables.lose_channel(process.casino, caller.guild_id, caller.channel_id)

    return Wish("lose channel", caller.guild_id, lose_channel)


WISHES = {
    click: 700,
    start: 90,
    away_from_the_table: 30,
    top_up: 20,
    gift: 30,
    spend_or_collect: 45,
    tournament: 70,
    admin: 25,
    way_out: 2,
    failed_send: 2,
}
