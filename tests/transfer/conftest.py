from contextlib import nullcontext

import pytest

from tests.transfer.files import exported
from tests.transfer.games import play_gnosis


@pytest.fixture
def game(table, monkeypatch):
    """The ids of a game that has been played at `table`."""
    with monkeypatch.context() as quickly:
        # Each of its services is audited by its own tests.
        quickly.setattr("tests.support.table.audited", nullcontext)
        return play_gnosis(table.path, table.gm, table.owner, table.other)


@pytest.fixture
def document(table, game):
    return exported(table.gm, table.path)
