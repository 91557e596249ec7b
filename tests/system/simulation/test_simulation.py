import asyncio
from functools import partial

import pytest

from blackjack.chips import CHIP
from blackjack.seat import Player
from bot.service import members, privacy, tables
from bot.service.house.settings import amend
from cogs.roles.store import Reward, crown
from cogs.shop import service as shop
from cogs.shop.looks import LOOKS
from cogs.tournament import service as tournaments
from db.errors import CommitUnknown, StorageError
from db.guilds import HouseSettings
from tests.support.postgres import migrated
from tests.system.simulation.world import Process, World


@pytest.mark.parametrize(("seed", "overlap"), [(0, False), (3, True)])
async def test_a_short_run(any_database_url, seed, overlap):
    world = World(any_database_url, seed)
    world.overlap = overlap
    counts = await world.run(400)
    assert counts["rounds"] > 10 and counts["refused"] > 10 and counts["views in beats"] > 5
    assert counts["headlines: member"] and counts["personal rounds"] and counts["lines: daily"]


async def test_a_seed_replays_exactly(tmp_path):
    traces = [[], []]
    for number, trace in enumerate(traces):
        counts = await World(await migrated(f"sqlite:///{tmp_path}/{number}.db"), 2, trace.append).run(300)
        assert counts["roles given"] and counts["challenges finished"]
    assert traces[0] == traces[1]


async def test_a_table_opened_by_a_commit_whose_answer_was_lost_still_closes(any_database_url):
    world = World(any_database_url, 0)
    world.overlap = True
    process = await Process(world).start()
    process.database.faults.append("unknown")
    with pytest.raises(CommitUnknown):
        await tables.start(process.casino, world.caller(), bet="100")
    while world.clock.ring_next(float("inf")):
        await process.casino.tasks.drain()
    await world.check_the_end(process)
    await process.stop()
    assert world.counts["rounds"] == 1


async def test_the_last_entrant_to_forfeit_is_refunded_and_then_deleted(tmp_path):
    world = World(await migrated(f"sqlite:///{tmp_path}/books.db"), 0)
    process = await Process(world).start()
    casino, (first, last) = process.casino, (partial(world.caller, 1, Player(n, "Entrant")) for n in (1, 2))
    await tournaments.create(casino, first(), buy_in="100", rounds=3, starts_in="5m")
    (id_,) = world.tournaments
    for entrant in (first, last):
        await tournaments.join(casino, entrant(), id_)
    while not world.tables:
        assert world.clock.ring_next(float("inf"))
        await casino.tasks.drain()
    await privacy.take_break(casino, first(), 600)
    assert await privacy.delete(casino, last(), (await members.own_account(casino, last())).id)
    assert (await members.own_account(casino, first())).balance == 1000 * CHIP
    await world.check_the_end(process)
    await process.stop()


async def test_a_member_deleted_while_the_roles_are_worked_out_is_given_none(tmp_path):
    world = World(await migrated(f"sqlite:///{tmp_path}/books.db"), 0)
    process, caller, discord = await Process(world).start(), world.caller(), world.discord
    casino, discord.reliable = process.casino, True
    account = await members.own_account(casino, caller)
    await casino.transact(
        caller.guild_id, lambda work: crown(work.connection, work.guild_id, [account.user_id])
    )

    async def slow_to_answer(guild_id, user_ids):
        assert await privacy.delete(casino, caller, account.id)
        world.counts["look-ups"] += 1

    discord.roles_of = slow_to_answer
    await amend(casino, caller.guild_id, partial(HouseSettings.changed, reward_roles={Reward.CHAMPION: 7}))
    await casino.tasks.drain()
    await process.stop()
    assert (world.counts["look-ups"], world.counts["roles given"]) == (1, 0)


@pytest.mark.parametrize("fault", ["rollback", "unknown"])
async def test_a_purchase_counts_once_across_a_failure_and_a_restart(any_database_url, fault):
    world = World(any_database_url, 0)
    process, caller, look = await Process(world).start(), world.caller(), LOOKS["chips.rose"]

    await process.casino.transact(caller.guild_id, lambda work: work.member(caller.player))
    process.database.faults.append(fault)
    with pytest.raises(StorageError):
        await shop.buy(process.casino, caller, look)
    await process.stop()
    process = await Process(world).start()
    *_, last = await asyncio.gather(*(shop.buy(process.casino, caller, look) for _ in range(2)))
    assert last.member.balance == 1000 * CHIP - look.price
    await world.check_the_end(process)
    await process.stop()
