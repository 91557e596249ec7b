"""A personal hand that was played out with nobody watching."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("plays", sa.Column("unseen", sa.Boolean))
