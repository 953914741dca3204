import pytest

from tests.support.panel import play_on
from tests.support.play import staged


@pytest.fixture
def stage(server):
    return staged(server)


@pytest.fixture
def phone_of(screens, stage):
    """Opens the play screen on a person's phone."""
    return lambda person, **options: play_on(screens.phone(person, **options), stage)
