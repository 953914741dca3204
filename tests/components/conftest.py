import pytest

from tests.components.trial_page import TrialPage


@pytest.fixture
def trial(server, screens):
    return lambda body: TrialPage(screens.phone(server=server), body)
