from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from tests.moving.vaults import zipped
from tests.server.helpers import reply_on, send_head
from tests.support.server import together, wait_for
from tests.webhooks.receiver import Receiver, until
from tests.wiki.pictures import saved
from wiki.moving.limits import LARGEST_UPLOAD

GULLS = zipped(
    {f"Coast/Gull {number}.md": f"Follows [[Gull {number - 1}]]. %%Spies.%%" for number in range(600)}
)
COUNTS = "result = [model.objects.count() for model in (Campaign, Note, Secret, Link, Entry)]"
# On PostgreSQL a server that starts cannot know that no other is at work, and waits for this long a silence.
FALL_SILENT = """
from django.utils import timezone
from campaign.recording.backstage import SILENCE
from campaign.web.receipts import ABANDONED_AFTER
Receipt.objects.update(at=timezone.now() - ABANDONED_AFTER)
result = Job.objects.update(alive_at=timezone.now() - SILENCE)
"""


def send(gm, path, content, **options):
    return gm.api.post(
        f"{path}/notes/import/", files={"file": ("vault.zip", content)}, timeout=120, **options
    )


def test_a_killed_server_leaves_nothing_and_a_backup_keeps_the_import_whole(start_server, tmp_path):
    server = start_server()
    gm = server.account("Greta")
    path, key = f"/campaigns/{server.campaign(gm)}", {"Idempotency-Key": "move"}
    before = server.python(COUNTS)
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(send, gm, path, GULLS, headers=key)
        wait_for(lambda: server.python("result = Link.objects.exists()"), "pages to be staged")
        server.kill()
        with pytest.raises(httpx.TransportError):
            sending.result()
    assert server.python(COUNTS)[0] == before[0] + 1
    if server.database_url:
        server.python(FALL_SILENT)
    server.start()
    assert gm.list(f"{path}/notes/") == []
    wait_for(lambda: server.python(COUNTS) == before, "what was staged to be cleared away")
    assert "server stopped" in gm.list(f"{path}/notes/imports/")[0]["failure"]

    report = send(gm, path, GULLS, headers=key).json()
    assert report["new"] == 600
    server.manage("backup", tmp_path / "backup.zip")
    whole = server.python(COUNTS)
    server.kill()
    restored = start_server(migrated=False, started=False)
    restored.manage("restore", tmp_path / "backup.zip")
    gm = restored.start().account("Greta", gm.username)
    assert restored.python(COUNTS) == whole
    gm.post(f"{path}/history/{report['entry']}/undo/")
    assert restored.python(COUNTS)[:4] == before[:4]


def test_streams_and_webhooks_tell_of_an_import_once(start_server):
    server = start_server(env={"BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE": "1"})
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = server.campaign(gm, player)
    path = f"/campaigns/{campaign}"
    with closing(Receiver()) as receiver, gm.events(campaign) as gms, player.events(campaign) as players:
        webhook = gm.post(f"{path}/webhooks/", url=receiver.url, visibility="gm")["id"]
        report = send(gm, path, zipped({f"Gull {number}.md": "Cries." for number in range(120)})).json()
        gm.post(f"{path}/history/{report['entry']}/undo/")
        gm.post(f"{path}/notes/", title="The end")
        [last] = gm.get(f"{path}/history/", limit=1)["results"]
        told = [event.json() for event in gms.until(last["seq"]) if event.id >= report["entry"]]
        assert [entry["kind"] for entry in told] == ["notes_imported", "undo", "note_written"]
        assert [event.id for event in players.until(last["seq"]) if event.id >= report["entry"]] == [
            last["seq"]
        ]
        until(lambda: gm.get(f"/webhooks/{webhook}/")["sent_seq"] == last["seq"])
        assert receiver.texts[-3:] == [entry["text"] for entry in told]


def test_two_imports_of_one_source_at_once_make_no_twins(server):
    gm = server.account("Greta")
    path = f"/campaigns/{server.campaign(gm)}"
    vault = zipped({f"Gull {number}.md": "![[gull.jpg]]" for number in range(60)} | {"gull.jpg": saved()})
    replies = together(*[lambda: send(gm, path, vault).raise_for_status().json()] * 2)
    assert sorted(reply["new"] for reply in replies) == [0, 60]
    assert len(gm.list(f"{path}/notes/")) == 60


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(server):
    gm = server.account("Greta")
    address = f"/api/v1/campaigns/{server.campaign(gm)}/notes/import/"
    head = {"Authorization": f"Bearer {gm.key}", "Expect": "100-continue"}
    with send_head(server, "POST", address, head | {"Content-Length": str(2 * LARGEST_UPLOAD)}) as connection:
        reply = reply_on(connection)
        assert reply.status == 413
        assert b"1,056 MB" in reply.read()


def test_a_folder_of_more_files_than_a_process_may_have_open_arrives(server):
    gm = server.account("Greta")
    files = [("file", (f"{number}.txt", b"x" * 300)) for number in range(11_000)] + [
        ("file", ("Inn.md", b"Warm."))
    ]
    reply = gm.api.post(f"/campaigns/{server.campaign(gm)}/notes/import/?preview=true", files=files)
    assert reply.status_code == 200
    assert reply.json()["pages"] == 1
