import pytest

from tests.frameworks.cast import Game


@pytest.fixture
def game(db):
    return Game()
