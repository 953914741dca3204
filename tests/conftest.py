import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def table(db):
    from tests.support.table import Table

    return Table()
