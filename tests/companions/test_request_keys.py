from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from boonkeeper.operations.background import purge
from campaign.models import Receipt
from campaign.web import receipts
from tests.support.server import together
from tests.support.table import Person

KEY = {"Idempotency-Key": "tap-1"}


def send(api, path, body):
    return api.post(f"/api/v1/sample/{path}/", body, "application/json", headers=KEY)


def upload(api, content):
    return api.post("/api/v1/sample/upload/", {"file": SimpleUploadedFile("a.png", content)}, headers=KEY)


def test_a_repeat_gets_the_first_reply(api, performed):
    first = send(api, "count", {"name": "Ash", "tier": 1})
    again = send(api, "count", {"tier": 1, "name": "Ash"})
    assert (again.status_code, again.content) == (201, first.content)
    assert len(performed) == 1


@pytest.mark.parametrize(("path", "body"), [("count", {"tier": 2}), ("letter", {"tier": 1})])
def test_the_same_key_for_another_request_is_a_conflict(api, performed, path, body):
    send(api, "count", {"tier": 1})
    response = send(api, path, body)
    assert (response.status_code, response.json()["code"], len(performed)) == (409, "key_reused", 1)


def test_each_account_has_its_own_keys(api):
    assert [send(one, "count", {}).json()["count"] for one in (api, Person("Otto").api)] == [1, 2]


def test_a_refusal_does_not_use_the_key_up(api):
    assert [send(api, "count", {"tier": tier}).status_code for tier in (9, 1)] == [400, 201]
    Receipt.objects.all().delete()
    assert [upload(api, content).status_code for content in (b"bad", b"good")] == [400, 200]


def test_a_handlers_own_response_is_repeated_whole(api):
    for response in (send(api, "letter", {}), send(api, "letter", {})):
        assert (response.status_code, response.text) == (201, "# Número 1")
        assert response["Content-Type"] == "text/markdown; charset=utf-8"


def test_an_upload_is_known_by_its_content_and_read_outside_the_write_lock(api, performed):
    assert upload(api, b"one").json() == upload(api, b"one").json()
    assert performed == [{"content": b"one", "depth": len(connection.atomic_blocks)}]
    assert upload(api, b"two").json()["code"] == "key_reused"


def test_an_upload_has_its_own_size_and_must_be_a_readable_form(api):
    assert upload(api, b"x" * 2000).status_code == 413
    assert api.generic("POST", "/api/v1/sample/upload/", b"x", "image/png").status_code == 415
    assert api.generic("POST", "/api/v1/sample/upload/", b"x", "multipart/form-data").status_code == 400


def test_an_unfinished_upload_holds_its_key_until_it_is_abandoned(api, performed, monkeypatch):
    monkeypatch.setattr(receipts, "WAIT_FOR_TWIN", 0)
    upload(api, b"one")
    Receipt.objects.update(reply=receipts.PENDING)
    twin = upload(api, b"one")
    assert (twin.status_code, twin.json()["code"], twin["Retry-After"]) == (409, "in_progress", "5")
    Receipt.objects.update(at=timezone.now() - timedelta(hours=1))
    assert upload(api, b"one").json() == {"count": 2}


@pytest.mark.parametrize("kind", ["token", "member", "webhook"])
def test_a_repeated_delete_answers_as_the_first_did(table, kind):
    from boonkeeper.webhooks.models import Webhook

    row_id = {
        "token": lambda: table.gm.post("/tokens/")["id"],
        "member": lambda: table.other.member.id,
        "webhook": lambda: Webhook.objects.create(campaign=table.campaign, sponsor=table.gm.member).id,
    }[kind]()
    path = f"/{kind}s/{row_id}/"
    assert [table.gm.send("DELETE", path, headers=KEY).status_code for _ in range(2)] == [204, 204]
    assert table.gm.send("DELETE", path, headers={"Idempotency-Key": "tap-2"}).status_code == 404


@pytest.mark.parametrize(("hours", "count"), [(7 * 24 - 1, 1), (7 * 24 + 1, 2)])
def test_a_key_is_honoured_for_seven_days(api, hours, count):
    send(api, "count", {})
    Receipt.objects.update(at=timezone.now() - timedelta(hours=hours))
    purge()
    assert send(api, "count", {}).json()["count"] == count


def test_twins_that_arrive_together_at_two_workers_act_once(start_server):
    server = start_server("--workers", "2")
    gm = server.account("Greta")
    sessions = f"/campaigns/{server.campaign(gm)}/sessions/"
    replies = together(*[lambda: gm.api.post(sessions, headers=KEY)] * 8)
    assert {(reply.status_code, reply.text) for reply in replies} == {(201, replies[0].text)}
    assert len(gm.list(sessions)) == 1
