"""Every route and page, as GM, owner, other player, outsider and anonymous."""

import importlib
from pathlib import Path

import pytest
from django.conf import settings
from django.shortcuts import resolve_url
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from boonkeeper.routes import ROUTES
from tests.access.cases import ANYONE
from tests.support.audit import audited, rolled_back, unaudited, unchanged
from tests.support.table import Table

CASES = [
    case
    for file in sorted(Path(__file__).parent.glob("list_*.py"))
    for case in importlib.import_module(f"tests.access.{file.stem}").CASES
]
BY_NAME = {route.name: route for route in ROUTES}


def url_names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(pattern.url_patterns)
        else:
            yield pattern.name


def as_form(body, prefix=""):
    """A body as a form sends it: nested objects have dotted names."""
    fields = {}
    for name, value in body.items():
        if isinstance(value, dict):
            fields |= as_form(value, f"{prefix}{name}.")
        elif value is not None:
            fields[prefix + name] = value
    return fields


def requests(case, person, parts, body):
    """Each way of sending this case."""
    api, browser = (person.api, person.browser) if person else (Client(), Client())
    route = BY_NAME.get(case.name)
    if route is None:
        yield lambda: getattr(browser, case.method.lower())(reverse(case.name, kwargs=parts), as_form(body))
        return
    plain = route.method == "GET" or case.multipart
    options = {} if plain else {"content_type": "application/json"}
    yield lambda: getattr(api, route.method.lower())(
        reverse(f"api:{case.name}", kwargs=parts), body, **options
    )
    if route.writes:
        yield lambda: browser.post(reverse(f"do:{case.name}", kwargs=parts), as_form(body))


def turned_away(response):
    to_sign_in = response.status_code == 302 and response.url.startswith(resolve_url(settings.LOGIN_URL))
    return to_sign_in or response.status_code in (401, 403, 404)


def test_every_route_and_page_is_listed():
    assert len(BY_NAME) == len(ROUTES), "two routes share a name"
    assert set(url_names(get_resolver().url_patterns)) == {case.name for case in CASES}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_only_those_with_the_right_get_through(db, case):
    table = Table(case.system)
    with unaudited():
        parts, body = case.prepare(table) if case.prepare else (table.campaign.id, {})
    parts = {"id": parts} if isinstance(parts, int) else parts
    for role in sorted(ANYONE):
        for send in requests(case, getattr(table, role, None), parts, body):
            for upload in (value for value in body.values() if hasattr(value, "seek")):
                upload.seek(0)
            with rolled_back():
                if role in case.allowed:
                    with audited():
                        response = send()
                    assert response.status_code < 400, (role, response.content[:500])
                    assert not turned_away(response), role
                else:
                    with unchanged():
                        response = send()
                        assert turned_away(response), (role, response.status_code, response.content[:500])
