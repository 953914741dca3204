"""What is derived from a page is in no entry or file, and is right after undo, import and upgrade."""

import gzip
import json
from pathlib import Path

import pytest

from campaign.models import Entry
from tests.secrecy.looking import latest, undo
from tests.support.heroes import id_of
from tests.transfer.files import exported, imported, refusal
from tests.wiki.cast import ids, secret
from tests.wiki.test_parts import REEVE, THE_GMS
from tests.world.cast import note
from wiki.models import Note

SAVED = Path(__file__).parents[1] / "fixtures" / "format-1"
OLD_COLUMNS = {"words", "gm_words", "links", "gm_links"}


def found(person, path, **filters):
    return [page["title"] for page in person.list(f"{path}/notes/", **filters)]


def test_undo_brings_back_the_words_tags_and_links(table):
    guild, reeve = note(table, "The Guild"), note(table, "Reeve", **REEVE)

    def look_ups():
        linking = [page["title"] for page in table.owner.list(f"/notes/{guild}/backlinks/")]
        return [
            found(table.owner, table.path, q="captain"),
            found(table.owner, table.path, tag="npc"),
            linking,
        ]

    table.gm.patch(f"/notes/{reeve}/", tags=[], properties=[])
    assert look_ups() == [[], [], []]
    undo(table)
    assert look_ups() == [["Reeve"]] * 3
    columns = {name for entry in Entry.objects.all() for change in entry.changes for name in change["after"]}
    assert columns >= {"tags", "properties"}
    assert columns.isdisjoint(Note.derived)


def test_a_wiki_comes_through_an_export_with_who_knows_what(table):
    lair = note(table, "The Guild", hidden=True, known_to=ids(table.other), locked=True)
    reeve = note(table, "Reeve", parent=lair, **REEVE, **THE_GMS)
    told = secret(table, reeve, to=[table.owner, table.other])
    table.gm.post(f"/secrets/{told}/hide/", to=ids(table.other))
    taken_back = latest(table)
    document = exported(table.gm, table.path)
    assert not document["note"][0].keys() & set(Note.derived)

    path = imported(table.gm, document)
    seats = {member["name"]: member["id"] for member in table.gm.list(f"{path}/members/")}
    guild, reeve = table.gm.list(f"{path}/notes/")
    assert (guild["known_to"], guild["locked"]) == ([seats["Otto"]], True)
    assert reeve.items() >= (REEVE | THE_GMS | {"parent": guild["id"]}).items()
    assert found(table.gm, path, tag="npc", q="old keys") == ["Reeve"]
    assert table.gm.list(f"{path}/relations/") == [
        {"source": reeve["id"], "target": guild["id"], "name": "Serves"}
    ]
    assert len(table.gm.list(f"/notes/{reeve['id']}/revisions/")) == 1
    telling = Entry.objects.filter(campaign=id_of(path), kind="secret_revealed")
    assert telling.get().audience == [seats["Olive"]]
    table.gm.post(f"{path}/history/{taken_back}/undo/")
    assert telling.get().audience == [seats["Olive"], seats["Otto"]]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"parent_id": "itself"}, "circle"),
        ({"opposition": {"pain": 99}}, "from 3 to 12"),
        ({"tags": [""]}, "tags"),
    ],
)
def test_a_damaged_page_in_a_file_gets_a_reason(table, damage, reason):
    page = note(table)
    document = exported(table.gm, table.path)
    document["note"][0] |= {name: page if value == "itself" else value for name, value in damage.items()}
    assert reason in refusal(table.gm, document)


def an_old_note_opens_and_is_undone(gm, path):
    [page] = gm.list(f"{path}/notes/", q="WOLFSBANE owes")
    assert (page["title"], page["text"], page["gm_note"]) == ("The toll keeper", "Owes [[Ash]].", "wolfsbane")
    assert (page["tags"], page["parent"], page["locked"], page["opposition"]) == ([], None, False, None)
    assert [each["seq"] for each in gm.list(f"/notes/{page['id']}/revisions/")] == [36]
    ash = gm.post(f"{path}/notes/", title="Ash")["id"]
    assert [each["id"] for each in gm.list(f"/notes/{ash}/backlinks/")] == [page["id"]]
    gm.post(f"{path}/history/37/undo/")
    assert gm.get(f"/notes/{page['id']}/")["image"] is None
    gm.post(f"{path}/history/36/undo/")
    assert (found(gm, path), gm.list(f"/notes/{ash}/backlinks/")) == (["Ash"], [])


def test_a_note_from_a_format_1_file(table):
    an_old_note_opens_and_is_undone(table.gm, imported(table.gm, (SAVED / "gnosis.json").read_bytes()))


def test_undoing_a_format_1_edit_of_the_text_derives_it_again(table):
    document = json.loads((SAVED / "gnosis.json").read_bytes())
    [edit] = document["history"][36]["changes"]
    edit["before"] |= {"text": "Owes [[Bo]].", "words": "the toll keeper\nowes [[bo]].", "links": "\nbo\n"}
    edit["after"] |= {name: document["note"][0][name] for name in ("text", "words", "links")}
    path = imported(table.gm, document)
    bo = table.gm.post(f"{path}/notes/", title="Bo")["id"]
    table.gm.post(f"{path}/history/37/undo/")
    assert (found(table.gm, path, q="owes bo"), found(table.gm, path, q="ash")) == (["The toll keeper"], [])
    assert len(table.gm.list(f"/notes/{bo}/backlinks/")) == 1


def test_a_note_in_a_format_1_database(start_server):
    server = start_server(migrated=False, started=False, postgres="", env={"BOONKEEPER_SECRET_KEY": "any"})
    saved = gzip.decompress((SAVED / "boonkeeper.sqlite3.gz").read_bytes())
    (server.data / "boonkeeper.sqlite3").write_bytes(saved)
    gm = server.start().account("Greta", username="greta")
    path = f"/campaigns/{gm.list('/campaigns/')[0]['id']}"
    [writing] = gm.get(f"{path}/export/")["history"][35]["changes"]
    assert "text" in writing["after"]
    assert OLD_COLUMNS.isdisjoint(writing["after"])
    an_old_note_opens_and_is_undone(gm, path)
