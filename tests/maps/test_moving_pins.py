from io import BytesIO
from zipfile import ZipFile

from tests.maps.cast import a_map, pin
from tests.moving.imports import imported, pages, reasons, undo_import
from tests.moving.other_wikis import entry, kanka
from tests.secrecy.looking import WORD, latest, undo
from tests.support.table import Table
from tests.wiki.pictures import saved
from tests.world.cast import note
from wiki.limits import MOST_PINS
from wiki.models import Pin


def pins_of(table, title="Coast", person=None):
    titles = {page["id"]: name for name, page in pages(table).items()}
    found = (person or table.gm).list(f"/notes/{pages(table)[title]['id']}/pins/")
    return [(titles.get(each["note"]), each["label"], each["x"], each["y"], each["hidden"]) for each in found]


def exported(table, query=""):
    return table.gm.send("GET", f"{table.path}/notes/export/{query}").getvalue()


def files_of(archive):
    opened = ZipFile(BytesIO(archive))
    return {name: opened.read(name) for name in opened.namelist()}


def charted(table):
    coast = a_map(table, "Coast", properties=[{"name": "pins", "value": "brass"}])
    pin(table, coast, note=note(table, "Who? Me", parent=coast), x=1 / 3, y=1e-07)
    pin(table, coast, label="no: 'here' [[x]] %%y%%", x=0, y=1)
    pin(table, coast, note=note(table, WORD, hidden=True), label="Odd smoke")
    pin(table, coast, label=f"{WORD} trap", hidden=True)


def test_pins_come_back_from_markdown_and_the_players_edition_has_only_theirs(table):
    charted(table)
    whole, theirs = Table(prefix="Whole "), Table(prefix="Their ")
    for _ in range(2):
        report = imported(whole, exported(table), "hidden=false")
        assert pins_of(whole) == pins_of(table)
    assert report["unchanged"] == 3
    assert pages(whole)["Coast"]["properties"] == [{"name": "pins", "value": "brass"}]
    edition = exported(table, "?audience=table")
    assert not any(word.encode() in file for file in files_of(edition).values() for word in (WORD, "smoke"))
    imported(theirs, edition, "hidden=false")
    assert pins_of(theirs) == pins_of(table, person=table.owner) == pins_of(table)[:2]


def test_an_edited_file_keeps_its_pins_and_shows_none_whose_page_is_missing(table):
    charted(table)
    files = files_of(exported(table))
    del files[f"{WORD}.md"]
    files["Coast/Coast.md"] = files["Coast/Coast.md"].replace(b"pins:\n", b"pins:\n- x: left\n  label: Bog\n")
    other = Table(prefix="Other ")
    report = imported(other, files, "hidden=false")
    assert "is hidden" in reasons(report["warnings"])["Coast"]
    assert pins_of(other, person=other.owner) == pins_of(table)[:2]
    assert (None, "Odd smoke", 0.25, 0.75, True) in pins_of(other)
    [kept] = other.gm.list(f"/notes/{pages(other)['Coast']['id']}/secrets/")
    assert "Bog" in kept["text"]


def marker(x, y, **more):
    return {"longitude": x, "latitude": y, "visibility_id": 1, **more}


def from_kanka(*markers, **outer):
    coast = entry(1, "Coast", outer={"markers": markers, "width": 200, "height": 100} | outer, image_uuid="a")
    places = [entry(2, "Mill"), entry(3, WORD, is_private=1)]
    return kanka({"gallery/a.jpg": saved()}, maps=[coast], locations=places)


def test_kankas_markers_become_pins(table):
    source = from_kanka(
        marker(50, 25, entity_id=2),
        marker("300", "50.0", name="Far &amp; away", entry="<p>Gulls.</p>"),
        marker(0, 0, entity_id=3, entry=f"<p>{WORD}</p>"),
        marker(0, 0, name=f"{WORD} trap", visibility_id=2, entry="<p>Spikes.</p>"),
        marker(0, 0, name=f"{WORD} camp", group_id=8),
        {"name": "Nowhere"},
        groups=[{"id": 7, "visibility_id": 2}, {"id": 8, "visibility_id": 1, "parent_id": 7}],
    )
    assert imported(table, source, "preview=true")["pages"] == 3
    report = imported(table, source, "hidden=false")
    seen = [("Mill", "", 0.25, 0.75, False), (None, "Far & away", 1, 0.5, False)]
    assert pins_of(table, person=table.owner) == seen
    assert len(pins_of(table)) == 5
    assert "put at its edge" in reasons(report["warnings"])["Coast"]
    assert "no position" in reasons(report["skipped"])["Nowhere"]
    assert "Gulls." in pages(table)["Coast"]["text"]
    assert WORD not in str(pages(table, table.owner))
    undo_import(table, report)
    assert pages(table) == {}


def test_a_map_without_a_size_is_measured_by_its_picture(table):
    imported(table, from_kanka(marker(30, 20, name="Well"), width=None, height=None))
    assert pins_of(table) == [(None, "Well", 0.25, 0.75, False)]


def test_pins_follow_the_source_until_they_are_changed_here(table):
    names = ["Follows", "Moved", "Removed", "Dropped"]
    imported(table, from_kanka(*(marker(0, 0, name=name) for name in names)))
    coast = pages(table)["Coast"]["id"]
    _, moved, removed, _ = (f"/pins/{each['id']}/" for each in table.gm.list(f"/notes/{coast}/pins/"))
    table.gm.patch(moved, x=0.1)
    table.gm.delete(removed)
    pin(table, coast, title="Mill")
    before = pins_of(table)
    later = from_kanka(
        *(marker(100, 0, name=name) for name in [*names[:3], "New"]), marker(0, 0, entity_id=2)
    )
    report = imported(table, later)
    assert report["updated"] == 1
    assert [each[:3] for each in pins_of(table)] == [
        (None, "Follows", 0.5),
        (None, "Moved", 0.1),
        ("Mill", "", 0.25),
        (None, "New", 0.5),
    ]
    assert imported(table, later, "preview=true")["updated"] == 0
    undo_import(table, report)
    assert pins_of(table) == before


def test_a_pin_that_was_hidden_here_stays_so_whatever_is_renamed_or_deleted(table):
    mill, camp = marker(50, 25, id=1, entity_id=2), marker(180, 50, id=3, name="Camp")
    imported(table, from_kanka(mill, marker(20, 50, id=2, name="Camp"), camp), "hidden=false")
    of_mill, _, of_camp = table.gm.list(f"/notes/{pages(table)['Coast']['id']}/pins/")
    table.gm.delete(f"/pins/{of_mill['id']}/")
    table.gm.patch(f"/notes/{of_mill['note']}/", title="Old Mill")
    table.gm.post(f"/pins/{of_camp['id']}/hide/")
    imported(table, from_kanka(mill, camp | {"name": "Bandit camp"}), "hidden=false")
    assert pins_of(table) == [(None, "Camp", 0.9, 0.5, True)]


def test_a_pin_comes_back_with_its_removed_page_after_another_import(table):
    source = from_kanka(marker(50, 25, entity_id=2))
    imported(table, source)
    before = pins_of(table)
    table.gm.delete(f"/notes/{pages(table)['Mill']['id']}/")
    removal = latest(table)
    imported(table, source)
    undo(table, removal)
    assert pins_of(table) == before


def test_a_full_map_goes_out_and_comes_in_and_one_pin_more_is_reported(table):
    markers = [marker(number / 10, 50, name=f"Stone {number}") for number in range(MOST_PINS + 1)]
    report = imported(table, from_kanka(*markers))
    assert "the rest are left out. That is 1." in reasons(report["warnings"])["Coast"]
    other = Table(prefix="Other ")
    imported(other, exported(table))
    assert Pin.objects.filter(campaign=other.campaign).count() == MOST_PINS


def test_the_campaigns_own_export_brings_back_no_pin_that_was_changed_since(table):
    charted(table)
    files = files_of(exported(table))
    files["Coast/Coast.md"] += b"\nGulls.\n"
    first, second, *_ = table.gm.list(f"/notes/{pages(table)['Coast']['id']}/pins/")
    table.gm.delete(f"/pins/{first['id']}/")
    table.gm.patch(f"/pins/{second['id']}/", label="Quicksand", hidden=True)
    before = pins_of(table)
    assert imported(table, files)["updated"] == 1
    assert "Gulls." in pages(table)["Coast"]["text"]
    assert pins_of(table) == before
