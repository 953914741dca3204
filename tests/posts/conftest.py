import pytest

from tests.support.play import Stage


@pytest.fixture
def stage(table):
    return Stage(table)
