import pytest

from tests.support.live import OpenPages
from tests.support.play import Stage


@pytest.fixture
def stage(table):
    return Stage(table)


@pytest.fixture
def pages(table):
    return OpenPages(table)
