"""A day's top-ups and gifts, and how much of a bankroll was handed out."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("handouts", "top_up_on", "top_ups", "gifts_on", "gifts_given", "gifts_received"):
        op.add_column("accounts", sa.Column(name, sa.BigInteger))
    for name in ("top_up_on", "top_ups"):
        op.add_column("tombstones", sa.Column(name, sa.BigInteger))
    # A season's reset may have made up a bankroll too. More than the member has is cut at their next handout.
    op.execute(
        "UPDATE accounts SET handouts = (SELECT SUM(amount) FROM transfers"
        " WHERE target_id = accounts.id AND reason IN ('start', 'daily', 'season')) WHERE user_id IS NOT NULL"
    )
