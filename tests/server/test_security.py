"""Headers, CSRF and the log."""

import logging
import re

import httpx
import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from accounts.keys import new_key
from boonkeeper.server.logs import Discreet
from tests.server.helpers import at_the_table


@pytest.mark.parametrize("path", ["/sign-in/", "/no/such/page/", "/api/v1/campaigns/"])
def test_every_reply_forbids_inline_script_and_framing(db, path):
    headers = Client().get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")


def every_view(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from every_view(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def test_only_the_api_goes_without_csrf(table):
    views = list(every_view(get_resolver().url_patterns))
    exempt = [path for path, view in views if getattr(view, "csrf_exempt", False)]
    assert [path for path in exempt if not path.lstrip("^").startswith("api")] == []
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = table.gm.browser.cookies
    assert forger.post("/do/campaigns/", {"name": "Forged"}).json()["code"] == "csrf_failed"
    assert forger.get("/api/v1/campaigns/").status_code == 401


def test_no_secret_reaches_the_log_even_when_requests_fail(start_server):
    server = start_server()
    gm, campaign = at_the_table(server)
    code = gm.post(f"/campaigns/{campaign}/invites/")["code"]
    link = server.manage("link", gm.username).stdout.strip()
    paths = [httpx.URL(link).path, f"/join/{code}/", f"/api/v1/invites/{code}/accept/"]

    def try_everything():
        for path in [*paths, *(f"{path}typo/" for path in paths), f"/sign-in/?next={paths[0]}"]:
            for method in ("GET", "POST", "PUT"):
                gm.web.request(method, path)
                gm.web.request(method, path, headers={"Authorization": f"Bearer {gm.key}"})
        over_https = {"X-Forwarded-Proto": "https", "Referer": f"https://elsewhere.example{paths[1]}"}
        gm.web.post("/sign-out/", headers=over_https)
        gm.web.get(paths[0], headers={"Host": "not a host"})

    try_everything()
    # A fault of our own, so that each of those requests logs a traceback.
    server.python(
        "from django.db import connection\n"
        "connection.cursor().execute('ALTER TABLE accounts_user RENAME TO mislaid')"
    )
    try_everything()
    assert "Traceback" in server.log
    assert "/link/[hidden]/" in server.log
    secrets = [gm.key, code, link.split("/")[-2].partition("-")[2], *gm.cookies.values()]
    assert [secret for secret in secrets if secret in server.log] == []


def test_a_key_is_masked_in_any_message_and_names_from_the_code_are_not():
    def logged(text):
        return Discreet().format(logging.makeLogRecord({"msg": text}))

    for key in (new_key() for _ in range(500)):
        assert logged(f"KeyError: '{key}'").endswith("KeyError: '[hidden]'")
    assert "close_if_unusable_or_obsolete_again" in logged("in close_if_unusable_or_obsolete_again")


@pytest.mark.parametrize("kind", ["css", "js"])
def test_styles_and_scripts_are_compressed_and_a_browser_need_not_fetch_them_twice(server, kind):
    web = server.account("Greta").web
    sheet = re.search(rf'="(/static/[^"]+\.{kind})"', web.get("/account/").text)[1]
    first = web.get(sheet)
    assert first.headers["Content-Encoding"] == "gzip"
    assert web.get(sheet, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_a_page_is_padded_as_it_is_compressed_and_a_script_is_not(server):
    web = server.account("Greta").web

    def lengths(path):
        return {web.get(path).num_bytes_downloaded for _ in range(12)}

    assert len(lengths("/static/js/forms.js")) == 1
    assert len(lengths("/api/v1/schema/")) > 1
