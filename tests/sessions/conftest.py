import pytest

from tests.sessions.evening import play_an_evening
from tests.support.play import Stage


@pytest.fixture
def stage(table):
    return Stage(table)


@pytest.fixture
def evening(stage):
    return play_an_evening(stage)


@pytest.fixture
def session(stage):
    """The path of the play session that the stage has opened."""
    return f"/sessions/{stage.gm.list(f'{stage.table.path}/sessions/')[0]['id']}/"
