import pytest


@pytest.fixture
def performed(settings):
    """Serves the sample routes, and lists what reached their handlers."""
    from tests.companions import routes

    settings.ROOT_URLCONF = routes.__name__
    routes.performed.clear()
    return routes.performed


@pytest.fixture
def api(db, performed):
    from tests.support.table import Person

    return Person("Greta").api
