import gc
import json
import logging

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from bot.cli import app
from db.audit import audit
from tests.support.club import Club, running
from tests.support.hall import Hall
from tests.support.office import Office

pytest_plugins = [f"tests.support.{name}" for name in ("operator", "postgres", "profiles", "statements")]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


def pytest_collection_finish():
    # As in the real process. Going through the loaded code again takes a tenth of the suite's time.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def bot_settings():
    """Parametrize this to change the operator's settings."""
    return {}


@pytest.fixture
async def env(database_url, bot_settings):
    async with running(database_url, **bot_settings) as env:
        yield env


@pytest.fixture
def house():
    """How the club's settings differ from a new server's."""
    return {}


@pytest.fixture
async def club(env, database_url, bot_settings, house, caplog, request):
    """A server with the bot in it. Afterwards the books must balance, and no error may have been logged."""
    club = Club(env, database_url, bot_settings)
    if not request.node.get_closest_marker("missions"):
        # Their rewards would change a test's chips.
        house = {"missions": False, **house}
    if house:
        await club.set_house(**house)
    await env.settle()
    yield club
    assert (await club.casino.read(audit)).problems == []
    logged = [record for phase in ("setup", "call") for record in caplog.get_records(phase)]
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


@pytest.fixture
def paced(club):
    """Each of the dealer's beats stays on show until the test lets time pass."""
    club.waits_for_dealer = False


@pytest.fixture
def office(club):
    return Office(club)


@pytest.fixture
def hall(club):
    return Hall(club)


@pytest.fixture
def verify():
    """Run `holecard verify` on a proof, or on the bytes of a file."""

    def run(proof, *options):
        content = proof if isinstance(proof, bytes) else json.dumps(proof)
        result = CliRunner().invoke(app, ["verify", "-", *options], input=content)
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result

    return run
