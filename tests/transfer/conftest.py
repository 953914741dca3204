import pytest

from tests.transfer.files import exported
from tests.transfer.games import play_gnosis


@pytest.fixture
def game(table):
    """The ids of a game that has been played at `table`."""
    return play_gnosis(table.path, table.gm, table.owner, table.other)


@pytest.fixture
def document(table, game):
    return exported(table.gm, table.path)
