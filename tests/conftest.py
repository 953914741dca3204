import pytest

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.server", "tests.support.browser"]


@pytest.fixture
def table(db):
    from tests.support.table import Table

    return Table()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture, marker in (("start_server", "server"), ("server", "server"), ("chromium", "browser")):
            if fixture in item.fixturenames:
                item.add_marker(marker)
    yield
    # Playwright leaves an event loop running in this thread, and Django's ORM will not work beside one.
    items.sort(key=lambda item: "chromium" in item.fixturenames)
