"""The house's largest jobs on SQLite: a new season, an export, a deletion and removing a server.

python -m benchmarks.house [MEMBERS]
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from benchmarks.bystander import run, timed
from blackjack.seat import Player
from bot.discord_clock import DiscordClock
from bot.service import privacy
from bot.service.house import seasons
from bot.service.privacy.export import export_member
from bot.service.privacy.folding import fold_before
from bot.service.privacy.retention import DeleteServer
from bot.service.work import Caller, Work
from db import ledger, migrate, retention, tallies
from db.audit import audit
from db.database import Database
from db.members import Member
from db.schema import accounts
from tests.support.service import new_casino

GUILD, UPLOAD_BYTES = 1, 10 * 2**20
ADMIN = Caller(GUILD, 1, Player(10**17, "Ada"), cause=0)


def populate(work: Work, members: int) -> Member:
    """Each member has a bankroll and tallies. The admin has as many ledger entries as there are members."""
    admin, house, db = work.member(ADMIN.player), work.guild.house_id, work.connection
    member = {"guild_id": GUILD, "kind": "member", "name": "Guest", "worth": 0}
    db.execute(insert(accounts), [member | {"user_id": number} for number in range(members)])
    ids = db.scalars(select(accounts.c.id).where(accounts.c.name == "Guest")).all()
    grants = [ledger.Transfer(house, id_, 7 * id_, "start", f"start:{id_}") for id_ in ids]
    grants += [ledger.Transfer(house, admin.id, id_, "daily", f"daily:{id_}") for id_ in ids]
    ledger.post(db, GUILD, 0, grants)
    tallies.add(db, GUILD, work.today, [tallies.Tally(id_, rounds=1, profit=id_) for id_ in ids])
    return admin


async def main(members: int) -> None:
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{Path(folder, 'house.db')}")
        await migrate.prepare(database)
        casino = new_casino(database, DiscordClock())
        admin = await casino.transact(GUILD, lambda work: populate(work, members))
        await timed(casino, "Baseline, with nothing else to do", asyncio.sleep(1))
        await timed(casino, f"New season for {members:,} members", seasons.end(casino, ADMIN, 1))
        export = export_member(casino, GUILD, admin, UPLOAD_BYTES)
        made = await timed(casino, f"Export of {members:,} ledger entries", export)
        print(f"  {made.filename}, {len(made.content):,} bytes, complete: {made.complete}")
        assert await timed(casino, "Deletion of that member", privacy.delete(casino, ADMIN, admin.id))
        await timed(casino, f"Folding {2 * members:,} ledger entries", fold_before(casino, 1))
        assert not (await casino.read(audit)).problems
        await casino.transact(GUILD, lambda work: retention.note_removal(work.connection, GUILD, 0))
        casino.platform.is_in = lambda guild_id: guild_id != GUILD  # type: ignore[method-assign]
        await timed(casino, "Removal of the server", DeleteServer(GUILD).run(casino))
        assert GUILD not in await casino.read(retention.removals)
        await casino.close()
        await database.close()


if __name__ == "__main__":
    run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000))
