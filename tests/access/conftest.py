import pytest


@pytest.fixture(autouse=True)
def webhooks_on_loopback(settings):
    """So that the webhook cases name no other host."""
    settings.WEBHOOKS_ALLOW_PRIVATE = True
