"""A campaign's export, imported into that campaign."""

import pytest

from campaign.models import Picture
from tests.moving.imports import imported, linked_from, pages, reasons, secrets, undo_import
from tests.moving.test_importing_again import fates, path_of
from tests.moving.test_round_trip import moved, picture
from tests.moving.vaults import exported, unzipped
from tests.wiki.cast import secret
from tests.world.cast import note
from wiki.models import Note, NotePicture, Secret


@pytest.fixture
def files(table):
    """With pages that were written here, and one that was imported."""
    imported(table, {"Mill.md": "Turns."})
    lair = note(table, "Cave", hidden=True, text="Dark.")
    inn = note(table, "Inn", text="Warm.", parent=note(table, "Harbour"), gm_note="Gruff")
    picture(table, inn, "face.png", 31)
    table.gm.patch(f"/notes/{inn}/", text="Warm. ![[face.png]]")
    secret(table, inn, "A spy of [the cave](Cave.md)")
    table.gm.patch(f"/notes/{lair}/", title="Lair")
    return unzipped(exported(table.gm, table.path))


def rows():
    states = [row.state() for model in (Note, Secret, NotePicture) for row in model.objects.order_by("id")]
    return states, Picture.objects.count()


def test_it_changes_nothing(table, files):
    before = rows()
    report = imported(table, files, "hidden=false")
    assert (report["again"], fates(report), report["warnings"]) == (True, {"unchanged": 4}, [])
    imported(table, exported(table.gm, table.path, "?audience=table"))
    assert rows() == before
    assert fates(imported(table, files, "again=false")) == {"new": 4}


def test_what_was_done_in_obsidian_arrives(table, files):
    before = pages(table)
    files["Harbour/Inn.md"] = files["Harbour/Inn.md"].replace(b"Warm.", b"Cold. [[Ford]] %%In debt%%")
    files["Harbour/Ford.md"] = files["Harbour/Inn.md"].replace(b"Cold.", b"Wet.")
    files["Old Mill.md"] = files.pop("Mill.md")
    report = imported(table, files)
    here = pages(table)
    assert fates(report) == {"new": 1, "updated": 2, "unchanged": 2}
    assert (here["Old Mill"]["id"], here["Ford"]["parent"]) == (before["Mill"]["id"], here["Harbour"]["id"])
    assert (here["Inn"]["text"], here["Inn"]["gm_note"]) == ("Cold. [[Ford]] ![[face.png]]", "Gruff")
    assert linked_from(table, here["Inn"]) == [here["Ford"]["id"]]
    assert secrets(table, "Inn") == ["A spy of [the cave](Cave.md)", "In debt"]
    assert (set(pages(table, table.owner)), Picture.objects.count()) == ({"Harbour", "Inn"}, 1)
    assert fates(imported(table, files, "preview=true")) == {"unchanged": 3, "kept": 2}
    undo_import(table, report)
    assert [page["text"] for page in pages(table).values()] == [page["text"] for page in before.values()]


def test_what_was_done_here_since_stays(table, files):
    table.gm.patch(path_of(table, "Inn"), text="Mine.")
    table.gm.post(f"{path_of(table, 'Lair')}reveal/")
    table.gm.delete(path_of(table, "Mill"))
    before = rows()
    skipped = reasons(imported(table, files | {"Lair.md": files["Lair.md"] + b"A plot."})["skipped"])
    assert rows() == before
    assert "changed here" in skipped["Inn"]
    assert "marks it private" in skipped["Lair"]
    assert "removed here" in skipped["Mill"]
    assert fates(imported(table, {"Mill.md": files["Mill.md"]})) == {"new": 1}


def test_a_players_edition_takes_nothing_of_the_gms_away(table, files):
    theirs = unzipped(exported(table.owner, table.path))
    report = imported(table, theirs | {"Harbour/Inn.md": theirs["Harbour/Inn.md"] + b"Free ale."})
    assert "players' edition" in reasons(report["skipped"])["Inn"]
    assert pages(table)["Inn"]["gm_note"] == "Gruff"


def test_another_campaigns_export_is_a_source_like_any_other(table, files):
    there = moved(table)
    table.gm.patch(path_of(table, "Harbour"), text="Ships.")
    assert fates(imported(there, exported(table.gm, table.path), "hidden=false")) == {
        "updated": 1,
        "unchanged": 3,
    }
