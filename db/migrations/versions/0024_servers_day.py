"""Days turned by UTC until now. Where a server has a time zone, today keeps those hours."""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

_DAY = 86_400
_guilds = sa.table("guilds", sa.column("guild_id", sa.BigInteger), sa.column("settings", sa.Text))


def upgrade() -> None:
    connection, day = op.get_bind(), int(time.time() // _DAY)
    pinned = {"pinned_day": {"day": day, "start": day * _DAY, "end": (day + 1) * _DAY}}
    for guild_id, text in connection.execute(
        _guilds.select().where(_guilds.c.settings.contains('"time_zone"'))
    ).all():
        text = json.dumps(json.loads(text) | pinned, separators=(",", ":"), sort_keys=True)
        connection.execute(_guilds.update().where(_guilds.c.guild_id == guild_id).values(settings=text))
