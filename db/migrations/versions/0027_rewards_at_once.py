"""Missions' rewards are paid as they are earned. Those that were waiting to be collected are paid here."""

import time

from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.execute(
        f"""INSERT INTO transfers (guild_id, source_id, target_id, amount, reason, key, made_at)
        SELECT guild_id, house_id, account_id, reward, 'mission',
            'mission:' || CAST(account_id AS TEXT) || ':' || CAST(day AS TEXT) || ':' || key,
            {int(time.time())}
        FROM missions JOIN guilds USING (guild_id) WHERE owed ORDER BY account_id, day, key"""
    )
    due = "(SELECT sum(reward) FROM missions WHERE owed AND account_id = accounts.id)"
    op.execute(
        f"""UPDATE accounts SET balance = balance + {due}, worth = worth + {due}
        WHERE id IN (SELECT account_id FROM missions WHERE owed)"""
    )
    paid = "(SELECT sum(reward) FROM missions WHERE owed AND guild_id = accounts.guild_id)"
    op.execute(
        f"""UPDATE accounts SET balance = balance - {paid}
        WHERE id IN (SELECT house_id FROM missions JOIN guilds USING (guild_id) WHERE owed)"""
    )
    op.execute("ALTER TABLE missions DROP COLUMN owed")
