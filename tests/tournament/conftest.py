import pytest

from tests.tournament.hall import Hall


@pytest.fixture
def hall(club):
    return Hall(club)
