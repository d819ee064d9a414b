import pytest

from tests.games.lightspeed.street import Street


@pytest.fixture
def street():
    return Street()
