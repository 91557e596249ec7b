"""What the settings screen shows besides the settings."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from bot.service.casino import reads
from db import alerts, schedules
from db.alerts import Alert
from db.members import DAY
from db.schedules import Kind

ALERT_DAYS = 7


@dataclass(frozen=True)
class Status:
    due: dict[Kind, int | None] = field(default_factory=dict)
    alerts: dict[Alert, int] = field(default_factory=dict)


@reads
def read_status(connection: Connection, guild_id: int, now: float) -> Status:
    return Status(
        {kind: schedules.read(connection, guild_id, kind).due_at for kind in Kind},
        alerts.since(connection, guild_id, now - ALERT_DAYS * DAY),
    )
