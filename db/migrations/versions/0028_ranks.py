"""The points that ranks take, with those that past play has earned."""

from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"

# Each gives a count by account.
_ACHIEVEMENTS = "SELECT account_id, count(*) FROM achievements GROUP BY account_id"
_CHALLENGES = "SELECT account_id, count(*) FROM challenges WHERE score IS NOT NULL GROUP BY account_id"
_MISSIONS_PAID = """SELECT target_id, count(*) FROM transfers
    WHERE reason = 'mission' AND key NOT LIKE '%goal' GROUP BY target_id"""
# These would each have finished the mission of ten rounds, which is new.
_FULL_DAYS = """SELECT account_id, count(*) FROM (
    SELECT account_id FROM plays JOIN rounds USING (table_id, number)
    GROUP BY account_id, settled_at / 86400 HAVING count(*) >= 10) AS days GROUP BY account_id"""
# Folded rounds have no dates left, so a hundred stand for a day.
_FOLDED_DAYS = """SELECT account_id, (tallies.rounds + dealer_rounds - (
        SELECT count(*) FROM plays JOIN rounds USING (table_id, number) WHERE account_id = tallies.account_id
    )) / 100 FROM tallies WHERE period = 'life'"""


def upgrade() -> None:
    rank_points = op.create_table(
        "rank_points",
        sa.Column("account_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("points", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("account_id", name="pk_rank_points"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_rank_points_account_id"),
    )
    connection, points = op.get_bind(), Counter[int]()
    for query in (_ACHIEVEMENTS, _CHALLENGES, _MISSIONS_PAID, _FULL_DAYS, _FOLDED_DAYS):
        points += Counter(dict(connection.execute(sa.text(query)).all()))
    members = connection.scalars(sa.text("SELECT id FROM accounts WHERE user_id IS NOT NULL"))
    op.bulk_insert(
        rank_points, [{"account_id": id_, "points": points[id_]} for id_ in members if points[id_]]
    )
