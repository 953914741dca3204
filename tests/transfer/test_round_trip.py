import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from boonkeeper.transfer import importing, leftovers, reading, staging
from boonkeeper.transfer.layout import named_models
from boonkeeper.transfer.models import Import
from campaign.errors import Conflict
from campaign.models import Campaign, Entry, Member
from tests.support.audit import snapshot
from tests.support.table import Table
from tests.transfer.files import exported, imported, named, row_counts, upload
from tests.transfer.games import SECRET, play_frameworks


def pairs_of_ids(old, new, key=""):
    """Each place where two exports differ. They may do so only in a number or in a row's key."""
    if isinstance(old, dict):
        assert old.keys() == new.keys()
        for name in old.keys() - {"exported_at"}:
            yield from pairs_of_ids(old[name], new[name], name)
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            yield from pairs_of_ids(before, after, key)
    elif key in ("row", "touched"):
        assert sorted(word.split(":")[0] for word in old.split()) == sorted(
            w.split(":")[0] for w in new.split()
        )
    elif old != new:
        assert (type(old), type(new)) == (int, int), (key, old, new)
        yield key


def without_ids(entries):
    return [(entry["seq"], entry["at"], entry["text"], entry["hidden"], entry["undone"]) for entry in entries]


def rewind(gm, path):
    """Undo all that can be, newest first. Gives what is left."""
    campaign = int(path.split("/")[-1])
    for entry in (
        Entry.objects.filter(campaign=campaign, undone=False).exclude(undo_right="nobody").order_by("-seq")
    ):
        gm.post(f"{path}/history/{entry.seq}/undo/")
    return {name: rows for name, rows in exported(gm, path).items() if name != "history"}


def test_a_campaign_comes_back_the_same_but_for_its_ids(table, document):
    before = snapshot()
    path = imported(table.outsider, document)
    differing = set(pairs_of_ids(document, exported(table.outsider, path)))
    loose = {"id", "exported_by", "heroes", "audience", "pledged", "activated_for"}
    loose |= {"call", "date", "player", "to"}
    assert all(key.endswith("_id") or key in loose or key in named_models() for key in differing), differing
    assert without_ids(table.outsider.list(f"{path}/history/")) == without_ids(table.history())
    assert before.items() <= snapshot().items()


def test_every_id_is_new_and_those_of_deleted_rows_are_never_used(table, document):
    path = imported(table.outsider, document)
    copy = exported(table.outsider, path)
    keys = [
        {key for entry in each["history"] for key in entry["touched"].split()} for each in (document, copy)
    ]
    assert len(keys[0]) == len(keys[1])
    assert not keys[0] & keys[1]
    [false_start] = {entry["scene"] for entry in copy["history"] if "A false start" in entry["text"]}
    made = table.outsider.post(f"{path}/scenes/", title="Next")
    assert made["id"] > false_start not in [scene["id"] for scene in copy["scene"]]


def test_play_goes_on_with_the_open_roll(table, document):
    gm = table.outsider
    copy = exported(gm, imported(gm, document))
    [roll] = [roll for roll in copy["roll"] if roll["status"] == "open"]
    assert roll["card"]["strategy"]["precision"]["boon"] == named(copy, "boon", "Light step")["id"]
    assert gm.post(f"/rolls/{roll['id']}/edges/", edge=copy["edge"][0]["id"])["outcome"] == "tie"
    assert gm.post(f"/rolls/{roll['id']}/settle/")["status"] == "settled"
    assert gm.get(f"/challenges/{roll['challenge_id']}/")["filled"] == 1
    gm.post(f"/scenes/{roll['scene_id']}/end/")


def test_undo_rewinds_the_copy_just_as_it_does_the_original(table, document):
    path = imported(table.outsider, document)
    seq = next(entry["seq"] for entry in document["history"] if entry["kind"] == "hero_created")
    assert table.outsider.refused(f"{path}/history/{seq}/undo/") == (409, "undo_blocked")
    copy, original = rewind(table.outsider, path), rewind(table.gm, table.path)
    assert copy["hero"] == copy["scene"] == []
    assert set(pairs_of_ids(original, copy)) == {"id", "exported_by"}


def test_a_frameworks_campaign_comes_back_and_can_be_undone(db):
    table = Table("frameworks")
    play_frameworks(table.path, table.gm, table.owner, table.other)
    document = exported(table.gm, table.path)
    path = imported(table.outsider, document)
    copy = exported(table.outsider, path)
    assert "character" in set(pairs_of_ids(document, copy))
    assert copy["character"][0]["scores"] == document["character"][0]["scores"]
    assert rewind(table.outsider, path)["character"] == []


def test_the_sender_takes_the_gms_seat_and_hands_out_the_rest(table, document):
    path = imported(table.outsider, document)
    seats = Member.objects.filter(campaign=path.split("/")[-1]).order_by("id")
    assert [(seat.name, seat.user) for seat in seats] == [
        ("Greta", table.outsider.user),
        ("Olive", None),
        ("Otto", None),
    ]
    assert table.owner.send("GET", f"{path}/").status_code == 404
    code = table.outsider.post(f"/members/{seats[1].id}/link/")["code"]
    table.owner.post(f"/invites/{code}/accept/")
    assert without_ids(table.owner.list(f"{path}/history/"))[1:] == without_ids(table.history(table.owner))
    assert SECRET not in json.dumps(table.owner.list(f"{path}/history/"))


def test_an_export_holds_no_way_in(table, game, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    webhook = table.gm.post(f"{table.path}/webhooks/", url="http://127.0.0.1/sesame")
    invite = table.gm.post(f"{table.path}/invites/")
    text = json.dumps(exported(table.gm, table.path))
    for secret in (
        "sesame",
        webhook["secret"],
        invite["code"],
        table.gm.key,
        table.gm.token.digest,
        "user_id",
    ):
        assert secret not in text


def test_files_come_in_as_editors_save_them(table, document, monkeypatch):
    # So that records, escapes and characters are cut at every sort of place.
    monkeypatch.setattr(reading, "CHUNK", 101)
    pretty = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    backwards = {
        key: rows[::-1] if isinstance(rows, list) else rows for key, rows in reversed(document.items())
    }
    for saved in (
        *(pretty.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
        json.dumps(backwards).encode(),
        pretty.replace('"tier": 1,', '"tier": 1.0,').encode(),
    ):
        assert list(pairs_of_ids(document, exported(table.outsider, imported(table.outsider, saved))))


def test_the_page_takes_a_file(table, document):
    file = SimpleUploadedFile("road.json", json.dumps(document).encode("utf-16"))
    response = table.other.browser.post(reverse("do:import_campaign"), {"file": file})
    assert (response.status_code, response.json()["name"]) == (201, "The Salt Road")
    assert table.other.browser.post(reverse("do:import_campaign"), {}).json()["detail"] == "Choose a file."


def test_a_repeated_request_imports_once(table):
    document, key = exported(table.gm, table.path), {"headers": {"Idempotency-Key": "once"}}
    first, second = (upload(table.gm, document, **key) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())
    assert upload(table.gm, document | {"exported_at": ""}, **key).status_code == 409
    assert (Campaign.objects.count(), Import.objects.count()) == (2, 0)


def test_an_unfinished_import_is_out_of_sight_and_is_cleared_once_silent(table, document, monkeypatch):
    monkeypatch.setattr(staging, "BATCH_ROWS", 3)
    before, file = row_counts(), SimpleUploadedFile("road.json", json.dumps(document).encode())
    with importing.staged(table.outsider.user, file.read, file.size) as staged:
        assert table.outsider.list("/campaigns/") == []
        assert table.outsider.list("/imports/")[0]["percent"] == 99
        assert table.gm.list("/imports/") == []
        leftovers.clear_silent()
        assert Campaign.objects.count() == 2
        Import.objects.update(alive_at=timezone.now() - timedelta(minutes=3))
        leftovers.clear_silent()
        assert row_counts() == before
        with pytest.raises(Conflict):
            importing.import_campaign(table.outsider.user, file=staged)
