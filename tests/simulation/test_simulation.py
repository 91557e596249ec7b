import pytest

from bot.service import tables
from db.database import CommitUnknown
from tests.simulation.checks import check_the_end
from tests.simulation.world import Process, World
from tests.support.postgres import migrated


@pytest.mark.parametrize("seed", range(4))
async def test_a_short_run(any_database_url, seed):
    counts = await World(any_database_url, seed).run(400)
    assert counts["rounds"] > 10 and counts["refused"] > 10 and counts["views in beats"] > 5


async def test_a_seed_replays_exactly(tmp_path):
    traces = [[], []]
    for number, trace in enumerate(traces):
        await World(await migrated(f"sqlite:///{tmp_path}/{number}.db"), 5, trace.append).run(300)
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
    await process.casino.read(check_the_end)
    await process.stop()
    assert world.counts["rounds"] == 1
