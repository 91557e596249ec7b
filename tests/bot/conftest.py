import pytest

from tests.loopback import Discord


@pytest.fixture
async def discord():
    # A slow machine must not fail a test by missing Discord's three seconds.
    async with Discord(answer_seconds=60) as discord:
        yield discord
