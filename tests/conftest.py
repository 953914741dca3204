import pytest

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.server", "tests.support.browser"]

MARKED_BY_FIXTURE = {
    "browser": {"chromium"},
    "server": {"shared_server", "start_server"},
    "database": {"django_db_setup"},
    "own_database": {"cluster"},
    "slow": {"chromium", "start_server"},
}


@pytest.fixture(scope="session")
def django_db_setup(tmp_path_factory):
    """Copies a migrated database, as each test server does, where pytest-django would migrate a new one."""
    from django.db import connection

    from tests.support.databases import POSTGRES, new_database

    folder = tmp_path_factory.mktemp("database")
    url = new_database(folder, POSTGRES, migrated=True)
    connection.settings_dict["NAME"] = url.rpartition("/")[2] if url else str(folder / "boonkeeper.sqlite3")


@pytest.fixture
def db(db):
    from accounts.models import User
    from tests.support.replay import restart_ids

    # A fixture for a whole module may have made rows already.
    if not User.objects.exists():
        restart_ids()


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
        for mark, fixtures in MARKED_BY_FIXTURE.items():
            if fixtures.intersection(item.fixturenames):
                item.add_marker(mark)
        if item.get_closest_marker("server") or item.get_closest_marker("django_db"):
            item.add_marker("database")
    yield
    items.sort(key=place_in_the_run)


def place_in_the_run(item):
    """Browser tests come last: Playwright leaves an event loop running, and the ORM will not work beside one.

    Slow tests come early, so that two processes finish together.
    """
    return "chromium" in item.fixturenames, item.get_closest_marker("slow") is None
