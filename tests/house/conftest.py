import pytest

from tests.house.office import Office


@pytest.fixture
def office(club):
    return Office(club)
