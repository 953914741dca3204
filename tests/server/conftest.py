import pytest

from tests.support.postgres import running_cluster
from tests.support.programs import find
from tests.support.server import cannot_run


@pytest.fixture(scope="package")
def cluster():
    """Apart from the one that `--postgres` starts, because these tests stop it."""
    if not find("initdb"):
        cannot_run("Install PostgreSQL: scripts/test --postgres does, where it can.")
    with running_cluster() as cluster:
        yield cluster
