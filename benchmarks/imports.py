"""A large import, and the longest that another server's click waits meanwhile.

python -m benchmarks.imports [ROWS] [URL of an empty database]
"""

import asyncio
import json
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.bystander import ADMIN, causes, run, timed
from bot.discord_clock import DiscordClock
from bot.service import balances
from bot.service.balances.plan import Conversion
from bot.service.work import Caller
from db import migrate
from db.audit import audit
from db.database import Database
from tests.support.service import new_casino


def files(rows: int) -> dict[str, bytes]:
    random = Random(1)
    found = [(random.randrange(10**17, 10**18), random.randrange(10**6)) for _ in range(rows)]
    users = [{"rank": "1", "user_id": str(id_), "cash": 0, "bank": n, "total": n} for id_, n in found]
    lines = [f'{id_},"{chips:,}"' for id_, chips in found]
    return {"CSV": "\n".join(["user_id,balance", *lines]).encode(), "JSON": json.dumps(users).encode()}


async def main(rows: int, url: str | None) -> None:
    with TemporaryDirectory() as folder:
        async with Database(url or f"sqlite:///{Path(folder, 'imports.db')}") as database:
            await migrate.prepare(database)
            casino = new_casino(database, DiscordClock())
            await timed(casino, "Baseline, with no import", asyncio.sleep(1))
            for (kind, content), scale in zip(files(rows).items(), ("1", "2"), strict=True):
                caller, conversion = Caller(1, 1, ADMIN, next(causes)), Conversion.parse(scale, None)
                preview = balances.preview(casino, caller, content, conversion)
                await timed(casino, f"Preview of {rows:,} rows of {kind}", preview)
                accounts = "new" if scale == "1" else "existing"
                confirm = balances.confirm(casino, caller, caller.cause)
                done = await timed(casino, f"Confirmation, {accounts} accounts", confirm)
                print(f"  {done.changed:,} bankrolls changed")
            await timed(casino, "Export", balances.export(casino, 1))
            assert not (await database.read(audit, lengthy=True)).problems
            await casino.close()


if __name__ == "__main__":
    run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000, next(iter(sys.argv[2:]), None)))
