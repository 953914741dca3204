from types import SimpleNamespace

from campaign.models import Campaign, Entry, Member, Picture
from campaign.recording import parts
from campaign.recording.deriving import derive_put_off
from tests.moving.imports import imported, linked_from, pages, secrets, undo_import
from tests.moving.test_importing import VAULT
from tests.support.audit import replayed, snapshot, unaudited
from tests.transfer import files
from tests.wiki.pictures import saved
from wiki.models import Link, Note
from wiki.moving import jobs

WITH_A_MAP = VAULT | {"Map.md": "![[map.jpg]]", "map.jpg": saved()}


def gulls(cry):
    """More than are derived at once."""
    return {f"Gull {number}.md": f"{cry} [[Gull 0]] #{cry}" for number in range(parts.FEW + 1)}


def found(table, words, person=None):
    return len((person or table.gm).list(f"{table.path}/notes/", q=words))


def test_one_undo_takes_it_all_away_whatever_else_was_done_since(table):
    before = snapshot()
    report = imported(table, WITH_A_MAP, "hidden=false")
    own = table.owner.post(f"{table.path}/notes/", title="Diary", text="Met [[Reeve]].")
    assert [
        each["seq"] for each in table.gm.get(f"{table.path}/history/{report['entry']}/undo/")["entries"]
    ] == [report["entry"]]
    undo_import(table, report)
    assert snapshot().keys() - before.keys() == {f"note:{own['id']}"}
    assert [entry["kind"] for entry in table.history()[:3]] == ["undo", "note_written", "notes_imported"]
    assert table.gm.refused(f"{table.path}/history/{report['entry']}/undo/") == (409, "undo_blocked")
    assert table.gm.refused(f"{table.path}/history/{report['entry'] + 1}/undo/") == (404, "not_found")
    jobs.clear_leftovers()
    assert not Picture.objects.exists()


def test_a_later_edit_blocks_it_by_name_and_the_chain_takes_both(table):
    before = snapshot()
    first = imported(table, VAULT)
    reeve = f"/notes/{pages(table)['Reeve']['id']}/"
    table.gm.patch(reeve, locked=True)
    imported(table, {path: f"{text} Later." for path, text in VAULT.items()})
    table.gm.patch(reeve, text="Mine.")
    undoing = f"{table.path}/history/{first['entry']}"
    refusal = table.gm.send("POST", f"{undoing}/undo/").json()
    assert refusal["code"] == "undo_blocked"
    assert "Greta edits" in refusal["detail"]
    chain = table.gm.get(f"{undoing}/undo/")["chain"]
    assert [entry["kind"] for entry in chain] == ["note_edited", "notes_imported", "note_edited"]
    with unaudited():
        table.gm.post(f"{undoing}/undo-chain/", chain=[entry["seq"] for entry in chain])
    assert snapshot() == before
    assert replayed({}, Entry.objects.filter(seq__gte=first["entry"]).order_by("seq")) == {}


def test_undoing_a_large_update_puts_back_what_finds_the_pages(table):
    imported(table, gulls("Mew"))
    before = snapshot()
    report = imported(table, gulls("Squawk"))
    assert (found(table, "Mew"), found(table, "Squawk")) == (0, parts.FEW + 1)
    undo_import(table, report)
    assert snapshot() == before
    assert (found(table, "Mew"), found(table, "Squawk"), Link.objects.count()) == (
        parts.FEW + 1,
        0,
        parts.FEW + 1,
    )


def test_until_an_update_is_derived_its_links_work_and_the_old_words_find_nothing(table, monkeypatch):
    imported(table, gulls("Mew"))
    monkeypatch.setattr(parts, "afterwards", lambda chore: None)
    imported(table, gulls("Squawk"), "hidden=false")
    here = pages(table, table.owner)
    assert found(table, "Mew", table.owner) == 0
    assert linked_from(table, here["Gull 1"], table.owner) == [here["Gull 0"]["id"]]
    derive_put_off()
    assert found(table, "Squawk", table.owner) == parts.FEW + 1


def test_undoing_an_update_that_revealed_pages_takes_back_their_entries(table):
    imported(table, {"Reeve.md": "Tall."})
    report = imported(table, {"Reeve.md": "Tall."}, "hidden=false")
    table.owner.patch(f"/notes/{pages(table)['Reeve']['id']}/", text="Short.")
    table.gm.post(f"{table.path}/history/{report['entry']}/undo-chain/", chain=[table.history()[0]["seq"]])
    assert pages(table, table.owner) == {}
    assert "Reeve" not in str(table.history(table.owner))


def test_a_campaigns_file_keeps_its_imports_to_update_and_to_undo(table):
    undo_import(table, imported(table, {"Gone.md": "![[gone.png]]", "gone.png": saved(kind="PNG")}))
    jobs.clear_leftovers()
    vault = WITH_A_MAP | {"North/Inn.md": "North.", "South/Inn.md": "South.", "Guide.md": "[[South/Inn]]"}
    first = imported(table, vault)
    undo_import(table, imported(table, vault | {"Plot.md": "Undone."}))
    second = imported(table, vault | {"People/Reeve.md": "Gone. %%Fled.%%"})

    path = files.imported(table.outsider, files.exported(table.gm, table.path))
    table.outsider.member = Member.objects.get(user=table.outsider.user)
    copy = SimpleNamespace(gm=table.outsider, path=path)
    assert [entry["text"] for entry in copy.gm.list(f"{path}/history/")] == [
        each["text"] for each in table.history()
    ]
    south = Note.seen_by(copy.gm.member).get(text="South.")
    assert linked_from(copy, pages(copy)["Guide"]) == [south.id]
    again = imported(copy, vault | {"People/Reeve.md": "Gone. %%Fled.%%"})
    assert again["unchanged"] == again["pages"]
    undo_import(copy, second)
    assert (pages(copy)["Reeve"]["text"], secrets(copy, "Reeve")) == ("Keeps [[Harbour]].", ["He is a spy."])
    undo_import(copy, first)
    assert (pages(copy), secrets(table, "Reeve")) == ({}, ["Fled."])
    files.imported(table.other, files.exported(copy.gm, path))


def test_the_chores_leave_the_pictures_of_a_campaign_that_is_still_arriving(table):
    arriving = Campaign.objects.create(name="Arriving")
    Picture.objects.create(campaign=arriving, content=b"x", width=1, height=1, source_digest="a")
    jobs.clear_leftovers()
    assert Picture.objects.exists()
