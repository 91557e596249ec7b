"""What the simulated members and admins ask for: mostly sensible, often stale, sometimes absurd."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from blackjack.chips import CHIP
from blackjack.coach import chart
from blackjack.errors import Refusal
from blackjack.hand import Hand
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.rules import PRESETS
from blackjack.table import commands
from blackjack.tell import Tell
from blackjack.view import Stage
from bot import features
from bot.service import boards, house, members, personal, privacy, tables
from bot.service.errors import Rejected
from bot.service.house import seasons
from bot.service.house.settings import amend, chosen_channels, drop_channels
from bot.service.tables import seating
from cogs.drill import service as drill
from cogs.duel import service as duels
from cogs.gifts import service as gifts
from cogs.imports import service as balances
from cogs.imports.plan import Conversion
from cogs.practice import service as practice
from cogs.practice.service import Sitting
from cogs.role_shop import service as role_shop
from cogs.role_shop.store import Offer
from cogs.roles.store import Reward
from cogs.schedules.store import Schedule
from cogs.schedules.times import Weekly
from cogs.shop import service as shop
from cogs.shop.looks import LOOKS
from cogs.top_ups import service as top_ups
from cogs.tournament import service as tournaments
from db.boards import Board
from db.errors import StorageError
from db.guilds import HouseSettings
from db.personal import is_personal
from db.settings import DECLARED, Switch
from tests.system.simulation.roles import HOURLY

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
features.modules()
SWITCHES = sorted(key for key, setting in DECLARED.items() if isinstance(setting, Switch))
CHEAP_LOOKS = sorted(LOOKS.values(), key=lambda look: look.price)[:3]


class Wish(NamedTuple):
    name: str
    guild_id: int
    # Takes the process that is to serve it.
    call: object
    # Whether it must count only once when it is delivered twice.
    once: bool = False
    # Whether it must move no chips.
    free: bool = False
    # It checks several transactions in a row, which others must not come between.
    alone: bool = False


def start(world):
    random, caller = world.random, world.caller_anywhere()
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


def play(world):
    caller = world.caller()
    return Wish("play", caller.guild_id, lambda p: seating.seat(p.casino, caller, tables.Asked()), True)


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
            orders += [commands.Play(seat.player, move, view.moment) for move in sorted(seat.moves)]
            orders.append(commands.TakeHint(seat.player, view.moment))
    if view.bank and not view.tell:
        orders += [commands.GiveTell(view.bank.dealer, tell, view.round.number) for tell in Tell]
    return random.choice(orders) if orders else None


def _fitting_order(random, player, view):
    if view.moves and view.stage is Stage.PLAYING and random.random() < 0.6:
        # Most missions ask for right moves.
        hand = next(hand for seat in view.round.seats for hand in seat.hands if hand.active)
        move = chart(view.terms.rules).move(
            Hand(list(hand.cards)), view.round.dealer_hand.cards[0], view.moves
        )
        return commands.Play(player, move, view.moment)
    if view.moves:
        costly = sorted(view.moves & {Move.SPLIT, Move.DOUBLE})
        return commands.Play(player, random.choice(sorted(view.moves) + costly), view.moment)
    if view.stage is Stage.LOBBY:
        ready = len(view.seats) > 1 and any(seat.will_deal for seat in view.seats)
        return commands.PickDealer(player) if ready else commands.OfferToDeal(player)
    if view.stage is not Stage.BETTING:
        return commands.DealerStep(player, view.moment)
    side_bet = random.choice(("", "", "2")) if view.side_bets else ""
    return commands.Bet(player, random.choice((None, *AMOUNTS)), side_bet, view.next_round)


def _any_order(random, player, view):
    return random.choice(
        (
            commands.Join(player),
            commands.OfferToDeal(player),
            commands.OfferToDeal(player),
            commands.WithdrawOffer(player),
            commands.Bet(player, random.choice(AMOUNTS), random.choice(("", "", *AMOUNTS))),
            commands.Play(player, random.choice(list(Move)), view.moment),
            commands.GiveTell(player, random.choice(list(Tell)), view.next_round - 1),
            commands.TakeHint(player, view.moment),
            commands.CashOut(player),
            commands.AddPhrase(player, "lucky"),
            commands.PassDeal(player),
            commands.DealerStep(player, view.moment),
        )
    )


def away_from_the_table(world):
    caller = world.caller_anywhere()
    services = [("daily", members.daily), ("cash out", tables.cash_out)]
    services += [("personal command", personal.note_command)] * is_personal(caller.guild_id)
    name, service = world.random.choice(services)
    return Wish(name, caller.guild_id, lambda p: service(p.casino, caller), service is members.daily)


def top_up(world):
    """Mostly for someone whom an admin has just cleaned out, since few go broke by themselves."""
    caller = world.caller_anywhere()
    cleaned_out = world.random.random() < 0.5

    async def ask(process):
        if cleaned_out:
            with suppress(Rejected):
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


def spend(world):
    caller, look = world.caller_anywhere(), world.random.choice(CHEAP_LOOKS)
    calls = {
        "buy": lambda p: shop.buy(p.casino, caller, look),
        "take off": lambda p: shop.wear(p.casino, caller, look, on=False),
        "put on": lambda p: shop.wear(p.casino, caller, look, on=True),
    }
    (name,) = world.random.choices(list(calls), (4, 1, 1))
    return Wish(f"{name} {look.key}", caller.guild_id, calls[name])


def tournament(world):
    random = world.random
    if not world.tournaments or random.random() < 0.1:
        caller = world.caller()
        options = {"buy_in": random.choice(AMOUNTS), "rounds": random.choice((1, 2, 3, 5)), "starts_in": "5m"}
        options["admin"] = random.random() < 0.5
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


def duel(world):
    random = world.random
    if not world.duels or random.random() < 0.3:
        caller, stake = world.caller(), random.choice((None, "free", *AMOUNTS))
        target = replace(caller, player=world.player())
        name = f"challenge {target.player.id} for {stake}"
        return Wish(name, caller.guild_id, lambda p: duels.challenge(p.casino, caller, target, stake), True)
    stored = random.choice(list(world.duels.values()))
    invited = stored.tournament.heads_up.invited
    caller = world.caller(stored.guild_id, invited if random.random() < 0.8 else None)
    (name,) = random.choices(("accept", "decline", "cancel"), (20, 2, 1))
    return Wish(
        f"{name} {stored.id}", caller.guild_id, lambda p: getattr(duels, name)(p.casino, caller, stored.id)
    )


def admin(world):
    random, caller = world.random, world.caller()
    guild_id, target, amount = caller.guild_id, world.player(), random.choice(AMOUNTS)
    least = random.choice((1, 1, 1, 10, 25)) * CHIP
    changes = {"min_bet": least, "max_bet": least * 500, "rules": random.choice(HOUSE_RULES)}

    async def new_season(process):
        await seasons.settle_boards(process.casino, guild_id)
        number = await seasons.current(process.casino, guild_id)
        await seasons.end(process.casino, caller, number, keep_bankrolls=caller.cause % 3 == 0)

    calls = {
        "give": lambda p: house.give(p.casino, caller, target, "500", "luck"),
        "take": lambda p: house.take(p.casino, caller, target.id, amount, "bad luck"),
        "amend": lambda p: amend(p.casino, guild_id, lambda old: old.changed(**changes)),
        "abort": lambda p: house.abort_in_channel(p.casino, caller, caller.channel_id),
        "abort solo": lambda p: house.abort_solo(p.casino, caller, target.id),
        "new season": new_season,
    }
    (name,) = random.choices(list(calls), (14, 4, 4, 2, 2, 1))
    return Wish(name, guild_id, calls[name], name in ("give", "take"))


def switches(world):
    """Features go off and on under open tables, and now and then tables may open in only one channel."""
    random, caller = world.random, world.caller()
    changes = {name: random.random() < 0.8 for name in SWITCHES}
    changes["channels"] = (caller.channel_id,) * (random.random() < 0.3)
    edit = partial(HouseSettings.changed, **changes)
    return Wish(f"switches {changes}", caller.guild_id, lambda p: amend(p.casino, caller.guild_id, edit))


def schedule(world):
    random, caller = world.random, world.caller()
    starts_at, weekly = world.clock.time + random.choice((600, 3700, 7200)), random.random() < 0.75
    chosen = Schedule(None, random.random() < 0.8, caller.channel_id, keep_bankrolls=random.random() < 0.3)

    def edit(settings):
        soon = datetime.fromtimestamp(starts_at, ZoneInfo(settings.time_zone))
        time = Weekly(soon.weekday(), soon.hour, soon.minute) if weekly else None
        return settings.changed(schedule=replace(chosen, weekly=time))

    name = f"{chosen}, weekly at {weekly and starts_at}"
    return Wish(name, caller.guild_id, lambda p: amend(p.casino, caller.guild_id, edit))


def time_zone(world):
    """Often across the date line."""
    zones = ("UTC", "Asia/Tokyo", "America/Santiago", "Pacific/Kiritimati", "Pacific/Pago_Pago")
    guild_id, zone = world.caller().guild_id, world.random.choice(zones)
    edit = partial(HouseSettings.changed, time_zone=zone)
    return Wish(f"zone {zone}", guild_id, lambda p: amend(p.casino, guild_id, edit))


def reward_roles(world):
    """Two rewards may share a role."""
    random, guild_id = world.random, world.caller().guild_id
    roles = {reward: random.randint(1, 4) for reward in Reward if random.random() < 0.7}
    edit = partial(HouseSettings.changed, reward_roles=roles)
    return Wish(f"roles {roles}", guild_id, lambda p: amend(p.casino, guild_id, edit))


def role_sale(world):
    """Some are reward roles too. An admin may change the terms after they were shown."""
    random, caller = world.random, world.caller()
    guild_id, role = caller.guild_id, random.randint(3, 6)
    offer = Offer(random.choice((50, 300)) * CHIP, random.choice((0, 1, 1)))
    edit = partial(HouseSettings.changed, roles_for_sale={role: offer})
    stocks = random.random() < 0.8

    async def buy(process):
        if stocks:
            await amend(process.casino, guild_id, edit)
        has_it = (role, caller.player.id) in world.discord.servers[guild_id].held
        await role_shop.buy(process.casino, caller, role, offer, has_it=has_it)

    return Wish(f"{caller.player.id} buys role {role}: {offer}", guild_id, buy)


def come_and_go(world):
    """Mostly someone who has a role. Some are back before the bot can have missed them."""
    random, caller, discord = world.random, world.caller(), world.discord
    guild_id, server = caller.guild_id, discord.servers[caller.guild_id]
    user = random.choice([caller.player.id, *sorted(user for _, user in server.held)])
    moves = random.choice(([discord.leave], [discord.leave, discord.come_back]))
    if server.away and random.random() < 0.6:
        user, moves = min(server.away), [discord.come_back]

    async def move(process):
        for one in moves:
            one(guild_id, user)

    return Wish(f"{user}: {[one.__name__ for one in moves]}", guild_id, move, alone=True)


def look_around(world):
    random, caller = world.random, world.caller()
    board, choice = random.choice(list(Board)), random.random() < 0.5
    away = world.discord.servers[caller.guild_id].away

    async def read_board(process):
        page = await boards.page(process.casino, caller, board, this_week=choice, number=0)
        assert not away & {place.user_id for place in page.places}, "a board lists a member who left"

    async def set_reminders(process):
        await members.set_reminders(process.casino, caller, on=choice)
        wanted = await members.who_wants_reminders(process.casino, caller.guild_id, {caller.player.id})
        assert bool(wanted) == choice, "a choice of reminders was lost"

    call = random.choice((read_board, set_reminders))
    return Wish(call.__name__, caller.guild_id, call, free=True, alone=True)


def bring_balances(world):
    random, caller = world.random, world.caller()
    guild_id = caller.guild_id
    waiting = world.accountant(guild_id).previewed is not None
    if guild_id in world.previews and random.random() < (0.8 if waiting else 0.2):
        preview_id = world.previews[guild_id]
        return Wish(
            "confirm import", guild_id, lambda p: balances.confirm(p.casino, caller, preview_id), True
        )
    rows = {world.player().id: random.choice((0, 5, 800, 1500, 3000)) for _ in range(4)}
    file = "user_id,balance\n" + "".join(f"'{user},{chips}\n" for user, chips in rows.items())

    async def preview(process):
        plan = await balances.preview(process.casino, caller, file.encode(), Conversion())
        if not plan.bankrolls:
            return
        world.previews[guild_id] = caller.cause
        assert plan.bankrolls.items() <= {user: chips * CHIP for user, chips in rows.items()}.items()
        world.accountant(guild_id).previewed = plan.bankrolls

    async def as_operator(process):
        plan = await balances.preview(process.casino, caller, file.encode(), Conversion())
        if not plan.bankrolls:
            return
        world.discord.allow(guild_id, HOURLY)
        await balances.import_as_operator(process.database, guild_id, -caller.cause, plan, world.clock.time)
        await process.casino.read(partial(world.accountant(guild_id).check_import, plan.bankrolls))
        world.counts["imports by the operator"] += 1

    async def undo(process):
        past, foreseen = await balances.preview_undo(process.casino, guild_id, caller.player.id)
        assert await balances.undo(process.casino, caller, past.id) == foreseen, "an undo is not as foreseen"

    if random.random() < 0.2:
        return Wish("undo import", guild_id, undo, alone=True)
    if random.random() < 0.15:
        return Wish(f"operator's import {rows}", guild_id, as_operator, alone=True)
    return Wish(f"preview {rows}", guild_id, preview, free=True, alone=True)


def train(world):
    random, caller = world.random, world.caller_anywhere()

    async def answer_twice(casino):
        turn = await drill.deal(casino, caller)
        moves, number = random.choices(sorted(turn.round.legal_moves(0)), k=2), turn.asked.interaction_id
        first, second = [await drill.answer(casino, caller, number, move) for move in moves]
        assert first.marks == second.marks == [*turn.marks, first.verdict.right], "an answer counted twice"
        world.counts["drill hands"] += 1

    async def play_a_hand(casino):
        before = Sitting((await practice.admitted(casino, caller)).terms().rules)
        table = await practice.play(casino, before, practice.new_deal(casino, 10 * CHIP))
        while table.offered:
            deal = replace(table.deal, moves=(*table.deal.moves, random.choice(sorted(table.offered))))
            table = await practice.play(casino, table.sitting, deal)
        assert table.sitting.chips == before.chips + Record.of(table.round).replay().seats[0].net
        assert table.sitting.decisions == len(table.deal.moves)
        world.counts["practice hands"] += 1

    lesson = random.choice((answer_twice, play_a_hand))
    return Wish(lesson.__name__, caller.guild_id, lambda p: lesson(p.casino), free=True, alone=True)


def challenge(world):
    """Some questions of today's, or of one that was left. Now and then a click is stale or absurd."""
    random, caller = world.random, world.caller_anywhere()
    examiner = world.accountant(caller.guild_id).examiner
    rival, day = world.caller(caller.guild_id), None
    if examiner.papers and random.random() < 0.5:
        user, day = random.choice(list(examiner.papers))
        caller = world.caller(caller.guild_id, world.player(user))

    async def take(process):
        casino, its_day = process.casino, day
        if day is None or random.random() < 0.5:
            # At once, because whoever is first draws the day's questions.
            begun = [asyncio.create_task(examiner.begin(casino, one)) for one in (caller, rival)]
            await asyncio.wait(begun)
            its_day = _first_of(begun)
        paper = examiner.papers[caller.player.id, its_day]
        for _ in range(random.choice((3, 12))):
            index = random.randrange(11) if random.random() < 0.1 or paper.finished else len(paper.answers)
            offered = paper.challenge.questions[index].advice.ev if index < 10 else Move
            move = random.choice(sorted(offered if random.random() < 0.9 else Move))
            with suppress(Refusal):
                await examiner.answer(casino, caller, its_day, index, move)
            if paper.finished:
                break
        await examiner.share(casino, caller, its_day)
        await casino.read(examiner.check)

    return Wish(f"challenge of {caller.player.id}", caller.guild_id, take, alone=True)


def _first_of(tasks):
    """The first one's outcome, unless a check failed in another."""
    for error in [task.exception() for task in tasks]:
        if error and not isinstance(error, Refusal | StorageError):
            raise error
    return tasks[0].result()


def way_out(world):
    caller = world.caller_anywhere()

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


def deleted_channel(world):
    """It is the one that tables are kept to, if there is one."""
    guild_id = world.caller().guild_id

    async def delete(process):
        for channel_id in (await chosen_channels(process.casino, guild_id)).get(guild_id, ()):
            await tables.lose_channel(process.casino, guild_id, channel_id)
            await drop_channels(process.casino, guild_id, {channel_id})
            world.counts["chosen channels deleted"] += 1
        assert not await chosen_channels(process.casino, guild_id), "a deleted channel is still chosen"

    return Wish("delete channel", guild_id, delete, alone=True)


WISHES = {
    click: 700,
    start: 90,
    play: 20,
    away_from_the_table: 30,
    top_up: 20,
    gift: 30,
    spend: 15,
    tournament: 70,
    duel: 30,
    admin: 25,
    switches: 6,
    schedule: 5,
    time_zone: 6,
    bring_balances: 10,
    train: 8,
    challenge: 10,
    reward_roles: 4,
    role_sale: 20,
    come_and_go: 3,
    look_around: 4,
    way_out: 4,
    failed_send: 2,
    deleted_channel: 4,
}
