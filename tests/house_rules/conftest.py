import pytest

from tests.support.play import Stage


@pytest.fixture
def stage(table):
    return Stage(table)


@pytest.fixture
def rules(table):
    """Sets house rules."""
    return lambda **values: table.gm.patch(f"{table.path}/", house_rules=values)
