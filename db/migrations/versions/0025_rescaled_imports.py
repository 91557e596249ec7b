"""An import that rescales the server keeps the settings that it found, for its undo."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("past_imports", sa.Column("settings_before", sa.Text))
