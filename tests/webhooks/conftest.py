from ipaddress import ip_address

import pytest

from boonkeeper.webhooks import lookup, verdicts
from tests.support.table import Table
from tests.webhooks.receiver import Receiver


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for the name service, so that no test asks a real one. Add a name to put it on loopback."""
    known = set()
    monkeypatch.setattr(lookup, "_addresses_of", lambda host: [ip_address("127.0.0.1")] * (host in known))
    return known


@pytest.fixture
def receivers(settings):
    """Starts a mock each time that it is called, and lets webhooks reach loopback."""
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    started = []
    yield lambda: started.append(Receiver()) or started[-1]
    for receiver in started:
        receiver.close()


@pytest.fixture
def receiver(receivers):
    return receivers()


@pytest.fixture
def delivering_table(transactional_db, monkeypatch):
    """A table whose commits the worker's threads can see, and that retries at once."""
    monkeypatch.setattr(verdicts, "FIRST_WAIT", 0.01)
    return Table()
