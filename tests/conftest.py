import pytest

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.server", "tests.support.browser"]


@pytest.fixture(scope="session")
def django_db_setup(tmp_path_factory):
    """Copies a migrated database, as each test server does, where pytest-django would migrate a new one."""
    from django.db import connection

    from tests.support.databases import POSTGRES, new_database

    folder = tmp_path_factory.mktemp("database")
    url = new_database(folder, POSTGRES, migrated=True)
    connection.settings_dict["NAME"] = url.rpartition("/")[2] if url else str(folder / "boonkeeper.sqlite3")


@pytest.fixture
def table(db):
    from tests.support.table import Table

    return Table()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    from tests.support.audit import unaudited

    with unaudited():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture, marker in (("start_server", "server"), ("server", "server"), ("chromium", "browser")):
            if fixture in item.fixturenames:
                item.add_marker(marker)
    yield
    # Playwright leaves an event loop running in this thread, and Django's ORM will not work beside one.
    items.sort(key=lambda item: "chromium" in item.fixturenames)
