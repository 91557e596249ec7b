import pytest

from blackjack.coach import chart, house_edge
from blackjack.rules import PRESETS


@pytest.fixture(scope="session", autouse=True)
def warm_coach():
    """On a loaded machine a first chart could take long enough for a reply to be deferred."""
    for name in ("classic", "vegas"):
        chart(PRESETS[name])
        house_edge(PRESETS[name])
