import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Campaign, Job, Picture
from campaign.recording import backstage
from campaign.recording.deriving import derive_missing
from campaign.services.campaigns import erase_campaign
from campaign.web.fields import NoteText
from tests.moving.imports import imported, linked_from, pages, reasons, secrets, send_import
from tests.moving.vaults import zipped
from tests.support.audit import unaudited, unchanged
from tests.support.table import DICE, Table
from tests.wiki.pictures import drawing, saved
from wiki.limits import DEEPEST_FILING, MOST_SECRETS
from wiki.models import Link, Note, NoteName, NoteTag, Secret
from wiki.moving import jobs
from wiki.moving.files import Upload
from wiki.moving.importer import storing
from wiki.moving.importer.choices import Choices

VAULT = {
    "People/Reeve.md": "---\ntags: [warden]\nRank: Captain\n---\nKeeps [[Harbour]]. %%He is a spy.%%",
    "Places/Harbour.md": "Ships, and [[Reeve|the captain]].",
    "Plot.md": "---\nprivate: true\n---\nThe tide turns.",
}


def test_a_preview_writes_nothing_and_says_what_the_import_does(table):
    with unchanged():
        preview = imported(table, VAULT | {"Map.md": "![[map.jpg]]", "map.jpg": saved()}, "preview=true")
    assert not Job.objects.exists()
    assert not Picture.objects.exists()
    report = imported(table, VAULT | {"Map.md": "![[map.jpg]]", "map.jpg": saved()})
    assert [preview[count] for count in ("pages", "pictures", "secrets", "entry")] == [6, 1, 1, None]
    assert report | {"entry": None, "samples": preview["samples"]} == preview
    assert any("the captain" in sample["html"] for sample in preview["samples"])


def test_pages_arrive_whole_and_for_the_gm_alone(table):
    report = imported(table, VAULT)
    here = pages(table)
    reeve = table.gm.get(f"/notes/{here['Reeve']['id']}/")
    assert set(here) == {"People", "Places", "Reeve", "Harbour", "Plot"}
    assert (reeve["text"], reeve["tags"]) == ("Keeps [[Harbour]].", ["warden"])
    assert (reeve["parent"], reeve["properties"]) == (
        here["People"]["id"],
        [{"name": "Rank", "value": "Captain"}],
    )
    assert secrets(table, "Reeve") == ["He is a spy."]
    assert report["table"] == {"pages": 0, "secrets": 0, "titles": []}
    assert (pages(table, table.owner), table.history(table.owner)[0]["seq"]) == ({}, report["entry"] - 1)


def test_following_the_sources_marks_hides_only_what_it_marks(table):
    report = imported(table, VAULT, "hidden=false")
    assert (
        sorted(pages(table, table.owner))
        == report["table"]["titles"]
        == ["Harbour", "People", "Places", "Reeve"]
    )
    assert secrets(table, "Reeve", table.owner) == []


def test_revealing_many_skips_what_the_source_marked_private(table):
    imported(table, VAULT)
    outcome = table.gm.post(f"{table.path}/notes/reveal/", matching={})
    assert (outcome["changed"], len(outcome["skipped"])) == (4, 1)
    assert "Plot" not in pages(table, table.owner)


def test_folders_are_left_out_and_tags_and_folders_give_kinds(table):
    table.gm.post(f"{table.path}/notes/", title="Harbour", text="Another.")
    report = imported(
        table, VAULT, "leave_out=places&leave_out=Nowhere&tag_kind=warden=person&folder_kind=People=lore"
    )
    here = pages(table)
    assert (report["pages"], here["Reeve"]["kind"], here["People"]["kind"]) == (3, "person", "lore")
    assert "You left this folder out" in reasons(report["skipped"])["Places"]
    assert "no such folder" in reasons(report["warnings"])["Nowhere"]
    assert linked_from(table, here["Reeve"]) == []


@pytest.mark.parametrize("query", ["preview=", "preview=maybe", "hidden=perhaps", "tag_kind=npc=dragon"])
def test_an_option_that_cannot_be_read_imports_nothing(table, query):
    with unchanged():
        assert send_import(table.gm, table.path, VAULT, query).status_code == 400


def test_the_history_has_one_entry_and_each_page_its_revision(table):
    before = table.history()
    report = imported(table, {f"Gull {number}.md": "Cries." for number in range(120)})
    entry, *rest = table.history()
    assert (entry["seq"], entry["kind"], entry["text"]) == (
        report["entry"],
        "notes_imported",
        "Greta imports 120 pages.",
    )
    assert rest == before
    assert entry["data"]["parts"] > 1
    feed = table.gm.browser.get(reverse("history", args=[table.campaign.id])).text
    assert feed.count("imports 120 pages") == feed.count("imports") > 0
    gull = f"/notes/{pages(table)['Gull 99']['id']}"
    table.gm.patch(f"{gull}/", text="Sleeps.")
    assert [each["seq"] for each in table.gm.list(f"{gull}/revisions/")][1:] == [report["entry"]]
    assert table.gm.post(f"{gull}/revisions/{report['entry']}/restore/")["text"] == "Cries."


def derived():
    lookups = [
        sorted(str(row | {"id": 0}) for row in model.objects.values()) for model in (Link, NoteName, NoteTag)
    ]
    return lookups, list(Note.objects.values().order_by("id")), list(Secret.objects.values().order_by("id"))


def test_what_is_derived_while_staging_is_what_an_edit_would_derive(table):
    imported(table, VAULT | {"Inn.md": "---\naliases: [Gull]\nHost: '[[Reeve]]'\n---\n%%[[Plot]]%%"})
    staged = derived()
    Note.objects.update(sort_key="")
    Secret.objects.update(words="")
    derive_missing()
    assert derived() == staged


def test_links_reach_their_own_pages_where_titles_collide(table):
    table.owner.post(f"{table.path}/heroes/", name="Ash", dice=DICE)
    old_inn = table.gm.post(f"{table.path}/notes/", title="Inn")
    old_road = table.gm.post(f"{table.path}/notes/", title="Road", text="[[Inn]]")
    vault = {
        "North/Inn.md": "North.",
        "South/Inn.md": "South.",
        "Ash.md": "A tree.",
        "Guide.md": "[[North/Inn]] [[South/Inn]] [[Ash]]",
    }
    imported(table, vault, "hidden=false")
    ids = {text: Note.objects.get(text=text).id for text in vault.values() if "[[" not in text}
    table.gm.post(f"{table.path}/notes/", title="Inn")
    for person in (table.gm, table.owner):
        assert linked_from(table, pages(table)["Guide"], person) == list(ids.values())
        assert linked_from(table, old_road, person) == [old_inn["id"]]


def test_a_title_that_reads_like_a_twins_mark_catches_no_link(table):
    vault = {f"Inn~{number}.md": "" for number in range(9)}
    imported(table, vault | {"A/Inn.md": "A", "B/Inn.md": "B", "Guide.md": "[[A/Inn]] [[B/Inn]]"})
    assert linked_from(table, pages(table)["Guide"]) == [Note.objects.get(text=text).id for text in "AB"]


def test_a_picture_is_seen_with_its_page_and_one_in_a_secret_is_not(table):
    vault = {
        "Map.md": "![[coast.jpg]] %%![[lair.jpg]]%%",
        "coast.jpg": saved(),
        "lair.jpg": saved(drawing((60, 40))),
    }
    imported(table, vault, "hidden=false")
    listed = f"/notes/{pages(table)['Map']['id']}/pictures/"
    assert {each["name"] for each in table.gm.list(listed)} == {"coast.jpg", "lair.jpg"}
    assert [each["name"] for each in table.owner.list(listed)] == ["coast.jpg"]


def test_a_bad_picture_is_reported_and_stops_nothing(table):
    files = {"cut.png": saved(kind="PNG")[:90], "words.jpg": b"No picture", "good.jpg": saved()}
    report = imported(table, files | {"Map.md": "Coast ![[cut.png]] ![[words.jpg]] ![[good.jpg]] end"})
    skipped = reasons(report["skipped"])
    assert (report["pages"], report["pictures"]) == (1, 1)
    assert "damaged" in skipped["cut.png"]
    assert "is not a" in skipped["words.jpg"]


def test_what_is_past_a_pages_limits_is_reported_and_loses_no_word(table):
    words = [f"w{number}" for number in range(45_000)]
    passages = [f"s{number}" for number in range(MOST_SECRETS + 5)]
    front = f"---\nsummary: {'long ' * 150}p1\nMotto: {'so ' * 900}p2\n---\n"
    vault = {
        "Saga.md": front + "\n\n".join(" ".join(words[at : at + 50]) for at in range(0, len(words), 50)),
        "Rumours.md": "\n\n".join(f"%%{passage}%%" for passage in passages),
        "/".join(f"F{level}" for level in range(DEEPEST_FILING + 3)) + "/Deep.md": "Down.",
    }
    report = imported(table, vault, "hidden=false")
    texts = [note.text for note in Note.objects.filter(title__startswith="Saga").order_by("title")]
    assert re.findall(r"\b[wp]\d+", "\n".join(texts)) == [*words, "p1", "p2"]
    assert len(texts) == 4
    assert max(map(len, texts)) <= NoteText.longest
    assert sorted(Secret.objects.filter(hidden=True).values_list("text", flat=True)) == sorted(passages)
    assert {"Saga", "Rumours", "Deep"} <= reasons(report["warnings"]).keys()
    assert "Rumours (2)" not in pages(table, table.owner)


def test_more_pages_than_a_campaign_holds_are_refused(table, monkeypatch):
    monkeypatch.setattr(Note, "most", 4)
    for query in ("preview=true", ""):
        with unchanged():
            refusal = send_import(table.gm, table.path, VAULT, query)
        assert refusal.status_code == 422
        assert "at most 4 pages" in refusal.json()["detail"]
    [job] = table.gm.list(f"{table.path}/notes/imports/")
    assert (job["stage"], job["failure"]) == ("failed", refusal.json()["detail"])


def test_the_previews_page_can_still_offer_folders_to_leave_out(table, monkeypatch):
    monkeypatch.setattr(Note, "most", 4)
    uploads = [Upload("vault.zip", BytesIO(zipped(VAULT)))]
    report = jobs.preview(table.gm.member, uploads, Choices())
    assert "would make 5" in report["no_room"]
    assert len(report["folders"]) == 2
    assert "no_room" not in jobs.preview(table.gm.member, uploads, Choices(leave_out=["People"]))


def test_a_preview_draws_pages_with_something_to_read_from_all_over(table):
    prose = "Salt and rain. " * 20
    vault = {f"Diary/Day {number}.md": prose * 2 for number in range(9)}
    vault |= {"Stub.md": "_done", "Query.md": f"```dataview\n{prose}\n```", "Lore/Tide.md": prose}
    titles = [sample["title"] for sample in imported(table, vault, "preview=true")["samples"]]
    assert [title for title in titles if not title.startswith("Day")] == ["Tide"]


def test_a_repeated_request_imports_once(table):
    vault, key = zipped(VAULT), {"Idempotency-Key": "once"}
    assert imported(table, vault, "preview=true", headers=key)["entry"] is None
    first = imported(table, vault, headers=key)
    with unchanged():
        assert imported(table, vault, headers=key) == first
        assert (
            send_import(table.gm, table.path, vault, "hidden=false", headers=key).json()["code"]
            == "key_reused"
        )


def test_a_folder_is_kept_previewed_and_imported_without_being_sent_again(table):
    files = [SimpleUploadedFile(path.rpartition("/")[2], text.encode()) for path, text in VAULT.items()]
    form = {"file": files, "path": "\n".join(f"Vault/{path}" for path in VAULT)}
    kept = table.gm.api.post(f"/api/v1{table.path}/notes/uploads/", form).json()
    stranger = Table(prefix="A")
    assert stranger.gm.refused(f"{stranger.path}/notes/import/", **kept) == (400, "invalid")
    assert table.gm.post(f"{table.path}/notes/import/?preview=true", **kept)["pages"] == 5
    report = table.gm.post(f"{table.path}/notes/import/", **kept)
    assert table.gm.list(f"{table.path}/notes/imports/")[0]["report"] == report
    assert table.gm.refused(f"{table.path}/notes/import/", **kept) == (400, "invalid")


def after_staging(monkeypatch, *events):
    """Each happens once, when an import has staged its pages and is about to finish."""
    stage, waiting = storing.stage, list(events)

    def staged(*arguments):
        stage(*arguments)
        if waiting:
            waiting.pop(0)()

    monkeypatch.setattr(storing, "stage", staged)


def test_staged_pages_are_seen_by_nobody_and_a_fault_leaves_none(table, monkeypatch):
    def look_and_fail():
        assert Note.objects.count() == 6
        assert pages(table) == {}
        assert table.gm.list(f"{table.path}/notes/imports/")[0]["stage"] == "pages"
        raise RuntimeError("The disk is on fire")

    after_staging(monkeypatch, look_and_fail)
    with unchanged(), pytest.raises(RuntimeError, match="on fire"):
        imported(table, VAULT | {"Map.md": "![[map.jpg]]", "map.jpg": saved()})
    assert (Campaign.objects.count(), Picture.objects.count(), Link.objects.count()) == (1, 0, 0)
    assert Job.objects.get().failure == jobs.FAULT


def test_an_import_that_was_given_up_cannot_finish(table, monkeypatch):
    after_staging(monkeypatch, backstage.give_up_all)
    with unchanged():
        assert send_import(table.gm, table.path, VAULT).status_code == 409


def test_a_campaign_deleted_meanwhile_takes_what_was_staged_with_it(table, monkeypatch):
    after_staging(monkeypatch, lambda: erase_campaign(table.campaign.id))
    with unaudited():
        assert send_import(table.gm, table.path, VAULT).status_code == 404
    assert (Campaign.objects.count(), Note.objects.count()) == (0, 0)


def test_what_the_table_does_meanwhile_is_not_overwritten(table, monkeypatch):
    imported(table, VAULT, "hidden=false")
    harbour = f"/notes/{pages(table)['Harbour']['id']}/"
    after_staging(
        monkeypatch,
        lambda: table.owner.patch(harbour, text="Olive was here."),
        lambda: table.owner.post(f"{table.path}/notes/", title="Inn", text="Hers."),
    )
    with unaudited():
        changes = {"Places/Harbour.md": "Wrecks.", "Inn.md": "Ours.", "Guide.md": "[[Inn]]"}
        report = imported(table, VAULT | changes, "hidden=false")
    assert (report["kept"], table.gm.get(harbour)["text"]) == (1, "Olive was here.")
    assert linked_from(table, pages(table)["Guide"]) == [Note.objects.get(text="Ours.").id]
    assert Campaign.objects.count() == 1
