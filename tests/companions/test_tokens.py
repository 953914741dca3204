from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from boonkeeper.routes import ROUTES
from campaign.models import Receipt, Token
from campaign.recording import wakeups
from campaign.services.campaigns import create_campaign
from campaign.web.authentication import RateLimit, needs
from tests.support.table import Person


def holder(person, **limits):
    """The same account, through a new token with these limits."""
    made = person.post("/tokens/", **limits)
    limited = Person(person.user.name, person.user)
    limited.token.delete()
    limited.api = Client(headers={"Authorization": f"Bearer {made['token']}"})
    limited.token = Token.objects.get(pk=made["id"])
    return limited


def test_a_token_is_shown_once_and_stored_as_a_digest(table):
    keyed = {"headers": {"Idempotency-Key": "one"}}
    made = table.gm.send("POST", "/tokens/", {"name": "Bot"}, **keyed).json()
    again = table.gm.send("POST", "/tokens/", {"name": "Bot"}, **keyed).json()
    assert again == made | {"token": None}
    key = made.pop("token")
    assert table.gm.get(f"/tokens/{made['id']}/") == table.gm.list("/tokens/")[-1] == made
    assert key not in str([*Token.objects.values(), *Receipt.objects.values()])
    assert Client().get("/api/v1/tokens/", headers={"Authorization": f"Bearer {key}"}).status_code == 200


def test_the_last_use_is_noted_without_a_write_each_time(table):
    bot = holder(table.gm)
    assert bot.token.last_used_at is None
    bot.get("/tokens/")
    bot.token.refresh_from_db()
    first = bot.token.last_used_at
    with CaptureQueriesContext(connection) as queries:
        bot.get("/tokens/")
    assert all(query["sql"].startswith("SELECT") for query in queries)
    Token.objects.update(last_used_at=first - timedelta(minutes=6))
    assert bot.get(f"/tokens/{bot.token.id}/")["last_used_at"] >= first.isoformat()[:19]


def test_an_expired_or_revoked_token_is_refused(table):
    old, revoked = holder(table.gm, days=1), holder(table.gm)
    old.get("/tokens/")
    Token.objects.filter(pk=old.token.pk).update(expires_at=timezone.now())
    table.gm.delete(f"/tokens/{revoked.token.id}/")
    for bot in (old, revoked):
        response = bot.send("GET", "/tokens/")
        assert (response.status_code, response.json()["code"]) == (401, "not_authenticated")
        assert response["WWW-Authenticate"] == "Bearer"


def test_revoking_wakes_the_owners_campaigns(table, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr(wakeups, "listeners", [woken.append])
    with django_capture_on_commit_callbacks(execute=True):
        table.owner.delete(f"/tokens/{table.owner.token.id}/")
    assert woken == [table.campaign.id]


def test_a_read_only_token_sends_no_write(table):
    bot = holder(table.gm, read_only=True)
    assert bot.list(f"{table.path}/history/")
    for route in (route for route in ROUTES if route.writes):
        parts = {part.split(">")[0].split(":")[-1]: 1 for part in route.path.split("<")[1:]}
        response = bot.api.generic(route.method, reverse(f"api:{route.name}", kwargs=parts))
        assert (response.status_code, response.json()["code"]) == (403, "token_limited"), route.name


def test_a_token_for_one_campaign_finds_no_other(table):
    other = create_campaign(table.gm.user, name="Elsewhere")
    bot = holder(table.gm, campaign=table.campaign.id)
    assert [campaign["id"] for campaign in bot.list("/campaigns/")] == [table.campaign.id]
    assert bot.send("GET", f"/campaigns/{other.id}/history/").status_code == 404
    assert bot.refused("/campaigns/", name="A third") == (403, "token_limited")
    code = table.outsider.post(f"/campaigns/{create_campaign(table.outsider.user, name='X').id}/invites/")[
        "code"
    ]
    assert bot.refused(f"/invites/{code}/accept/") == (403, "token_limited")


def test_a_token_cannot_be_for_a_strangers_campaign(table):
    assert table.outsider.refused("/tokens/", campaign=table.campaign.id) == (400, "invalid")


@pytest.mark.parametrize(
    "body",
    [
        {"expires_at": "2001-01-01T00:00:00Z"},
        {"expires_at": "9999-12-31T23:59:59-23:00"},
        {"expires_at": "soon"},
        {"expires_at": "2999-01-01T00:00:00Z", "days": 1},
    ],
)
def test_an_expiry_must_be_one_time_in_the_future(table, body):
    assert table.gm.refused("/tokens/", **body) == (400, "invalid")


def test_a_limited_token_makes_only_tokens_as_limited(table):
    here, other = table.campaign.id, create_campaign(table.gm.user, name="Elsewhere").id
    bot = holder(table.gm, campaign=here, days=7)
    for wider in (
        {},
        {"campaign": here},
        {"days": 1},
        {"campaign": other, "days": 1},
        {"campaign": here, "days": 8},
    ):
        assert bot.refused("/tokens/", **wider) == (403, "token_limited"), wider
    assert bot.post("/tokens/", campaign=here, days=6, read_only=True)["read_only"]


@pytest.mark.parametrize("limit", ["campaign", "days"])
def test_a_limited_token_neither_sees_nor_revokes_a_wider_one(table, limit):
    bot = holder(table.gm, **{limit: table.campaign.id if limit == "campaign" else 1})
    assert [token["id"] for token in bot.list("/tokens/")] == [bot.token.id]
    assert bot.refused(f"/tokens/{table.gm.token.id}/", "DELETE") == (404, "not_found")
    bot.delete(f"/tokens/{bot.token.id}/")


def test_the_rate_limit_is_for_each_token_and_says_how_long_to_wait(table, settings, monkeypatch):
    settings.RATE_LIMIT = 3
    monkeypatch.setattr(RateLimit, "minutes", {})
    clock = [1000.0]
    monkeypatch.setattr("campaign.web.authentication.time.monotonic", lambda: clock[0])
    assert [table.gm.send("GET", "/tokens/").status_code for _ in range(4)] == [200, 200, 200, 429]
    clock[0] += 20.5
    refused = table.gm.send("POST", "/tokens/")
    assert (refused["Retry-After"], refused.json()["code"]) == ("40", "rate_limited")
    assert table.owner.send("GET", "/tokens/").status_code == 200
    clock[0] += 40
    assert len(table.gm.list("/tokens/")) == 1
    settings.RATE_LIMIT = 0
    assert {table.gm.send("GET", "/tokens/").status_code for _ in range(5)} == {200}


def test_what_acts_on_the_account_is_open_to_limited_tokens_only_by_choice():
    opened = {route.path for route in ROUTES if not route.on and needs(route) in ("any", "write")}
    assert opened <= {"account/", "campaigns/", "odds/", "tokens/", "tokens/<int:id>/"}


@pytest.mark.parametrize("limit", ["read_only", "campaign", "days"])
def test_no_limited_token_reaches_a_way_to_sign_in_or_to_end_things(table, limit):
    bot = holder(table.gm, **{limit: {"read_only": True, "campaign": table.campaign.id, "days": 1}[limit]})
    assert bot.refused("/account/", "PATCH", name="Mine now") == (403, "token_limited")
    for path in ("/account/delete/", f"{table.path}/delete/", f"/members/{table.owner.member.id}/link/"):
        assert bot.refused(path) == (403, "token_limited")


def test_a_read_only_token_is_shown_no_invite_code_or_webhook(table):
    invite = table.gm.post(f"{table.path}/invites/")
    bot = holder(table.gm, read_only=True)
    for path in (f"{table.path}/invites/", f"/invites/{invite['id']}/", f"{table.path}/webhooks/"):
        assert bot.send("GET", path).status_code == 403
    for route in ROUTES:
        if route.method == "GET" and route.path.startswith("campaigns/") and route.path.count("<") <= 1:
            response = bot.send("GET", "/" + route.path.replace("<int:id>", str(table.campaign.id)))
            assert invite["code"].encode() not in response.getvalue(), route.name
