"""The house's largest jobs on SQLite: a new season, an export, a deletion and removing a server.

python benchmarks/house.py [MEMBERS]
"""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from blackjack.seat import Player
from bot.discord_clock import DiscordClock
from bot.service import privacy
from bot.service.house import seasons
from bot.service.privacy.export import export_member
from bot.service.work import Caller, Work
from db import ledger, migrate, retention, tallies
from db.audit import audit
from db.database import Database
from db.members import Member
from db.schema import accounts
from tests.support.service import new_casino

GUILD, UPLOAD_BYTES = 1, 10 * 2**20
ADMIN = Caller(GUILD, 1, Player(10**17, "Ada"), cause=1)


def populate(work: Work, members: int) -> Member:
    """Each member has a bankroll and tallies. The admin has as many ledger entries as there are members."""
    admin, house, db = work.member(ADMIN.player), work.guild.house_id, work.connection
    member = {"guild_id": GUILD, "kind": "member", "name": "Guest", "worth": 0}
    db.execute(insert(accounts), [member | {"user_id": number} for number in range(members)])
    ids = db.scalars(select(accounts.c.id).where(accounts.c.name == "Guest")).all()
    grants = [ledger.Transfer(house, id_, 7 * id_, "start", f"start:{id_}") for id_ in ids]
    grants += [ledger.Transfer(house, admin.id, id_, "daily", f"daily:{id_}") for id_ in ids]
    ledger.post(db, GUILD, work.now, grants)
    tallies.add(db, GUILD, work.now, [tallies.Tally(id_, rounds=1, profit=id_) for id_ in ids])
    return admin


@contextmanager
def timed(what: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - started:.2f} s")


async def main(members: int) -> None:
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{Path(folder, 'house.db')}")
        await migrate.prepare(database)
        casino = new_casino(database, DiscordClock())
        admin = await casino.transact(GUILD, lambda work: populate(work, members))
        with timed(f"New season for {members:,} members"):
            await seasons.end(casino, ADMIN, 1)
        with timed(f"Export of {members:,} ledger entries"):
            made = await export_member(casino, GUILD, admin, UPLOAD_BYTES)
        print(f"  {made.filename}, {len(made.content):,} bytes, complete: {made.complete}")
        with timed("Deletion of that member"):
            assert await privacy.delete(casino, ADMIN, admin.id)
        assert not (await casino.read(audit)).problems
        await casino.transact(GUILD, lambda work: retention.note_removal(work.connection, GUILD, 0))
        with timed("Removal of the server"):
            assert await casino.transact(
                GUILD, lambda work: retention.purge_server(work.connection, GUILD, work.now)
            )
        await casino.close()
        await database.close()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000))
