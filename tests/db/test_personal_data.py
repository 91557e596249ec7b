"""A column that names a member must be in the export and in the deletion, or be excused here with a reason.

The columns come from the schema and from stored rows, and what is covered from the SQL that the bot runs.
"""

import re
from contextlib import contextmanager

import pytest
from sqlalchemy import BinaryExpression, BindParameter, Delete, Engine, Select, Update, event
from sqlalchemy.sql import operators, visitors

from bot.service.grading import DELAY_SECONDS
from db.columns import metadata
from db.schema import accounts
from tests.release.server import released_database, upgraded

# Any other column that is named like an id, and has no foreign key, is taken for a user's.
IDS_OF_THINGS = {"guild_id", "channel_id", "message_id", "interaction_id", "table_id", "tournament_id"}
IDS_OF_THINGS |= {"role_id", "thread_id"}
NEVER_A_MEMBERS = {"guilds.house_id", "tables.escrow_id", "tournaments.escrow_id", "pools.escrow_id"}
PICKING = (operators.eq, operators.in_op, operators.contains_op)

NOT_EXPORTED = {
    "duel_scores.opponent_id": "mirrors the member's own row",
    "duel_challenges.challenger_id": "is exported to the member who was challenged, and lasts a day",
    "tables.owner_id": "is exported with the table's state, which names the owner too",
    "tables.seated": "repeats the seats in the table's state",
    "tombstones.user_hash": "exists only while there is no account to export",
}
# These name the account, which a deletion leaves with no user and no name.
KEPT = {
    "duel_challenges.challenger_id": "deleting must not earn more pings of the member who was challenged",
    "transfers.source_id": "the books must add up",
    "transfers.target_id": "the books must add up",
    "transfers.actor_id": "the ledger shows that an admin gave the order",
    "past_nets.account_id": "the other member's ledger shows it",
    "past_nets.other_id": "the other member's ledger shows it",
    "season_winners.account_id": "the other winners keep their places",
    "seasons.ended_by": "the season did end",
    "tombstones.user_hash": "deleting must neither end a break nor earn chips",
}


@pytest.fixture
async def server(tmp_path):
    """A database with one of everything, brought up to today's schema."""
    async with upgraded(released_database(tmp_path)) as server:
        yield server


def columns_naming_members():
    def names_a_member(column):
        if column.foreign_keys:
            return any(key.column.table is accounts for key in column.foreign_keys)
        return column.name not in IDS_OF_THINGS and (
            column.name.endswith(("_id", "_by")) or "user" in column.name
        )

    found = {
        str(column) for table in metadata.tables.values() for column in table.c if names_a_member(column)
    }
    assert found >= NEVER_A_MEMBERS
    return found - NEVER_A_MEMBERS


async def columns_holding(server, names):
    """Where these members' Discord ids are, if only within a text."""
    ids = [str(server.members[name].id) for name in names]
    return {
        f"{table}.{column}"
        for table in metadata.tables
        for row in await server.rows(table)
        for column, value in row._asdict().items()
        if any(id_ in str(value) for id_ in ids)
    }


@contextmanager
def statements_run():
    run = []

    def note(connection, statement, many, parameters, options):
        run.extend((statement, each) for each in many or [parameters])

    event.listen(Engine, "before_execute", note)
    try:
        yield run
    finally:
        event.remove(Engine, "before_execute", note)


def picked_by(run, kind, account):
    """The columns by which statements of one kind picked the rows of an account, or of its user."""
    picked = set()
    for statement, parameters in run:
        if not isinstance(statement, kind) or statement.whereclause is None:
            continue
        for part in visitors.iterate(statement.whereclause):
            if isinstance(part, BinaryExpression) and part.operator in PICKING:
                values = {
                    each
                    for bound in visitors.iterate(part.right)
                    if isinstance(bound, BindParameter)
                    for each in re.findall(r"\d+", str(parameters.get(bound.key, bound.effective_value)))
                }
                if values & {str(account.id), str(account.user_id)}:
                    picked.add(str(part.left))
    return picked


def cleared(run):
    """The columns that an UPDATE set to null."""
    return {
        f"{statement.table.name}.{name}"
        for statement, parameters in run
        if isinstance(statement, Update)
        for name, value in (statement.compile(column_keys=list(parameters)).params | parameters).items()
        if value is None
    }


async def test_the_export_reads_every_column_that_names_a_member(server):
    naming = columns_naming_members() | await columns_holding(server, server.members)
    account = await server.account("Wes")
    with statements_run() as run:
        await server.export("Wes")
    assert naming - picked_by(run, Select, account) == set(NOT_EXPORTED)


async def test_a_deletion_clears_every_column_that_names_a_member(server):
    # A phrase for a coming shoe, a solo table, a shared one, a sign-up and a running tournament.
    leaving = ["Wes", "Sol", "Bea", "Sue", "Ray"]
    holding = await columns_holding(server, leaving)
    assert holding == await columns_holding(server, server.members)

    _, message = server.posted("privacy", "erase")
    erased = set()
    for name in leaving:
        account = await server.account(name)
        with statements_run() as run:
            await server.click(name, f"erased:{account.id}", message)
        erased |= picked_by(run, Delete, account) | cleared(run)
    await server.finish_rounds(solo=1, running=2)
    await server.env.advance_time(DELAY_SECONDS)

    assert await columns_holding(server, leaving) == set()
    assert columns_naming_members() - holding - erased == set(KEPT)
