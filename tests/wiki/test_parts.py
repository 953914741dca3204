"""A page's parts, who edits it, and how pages are filed."""

import pytest

from tests.secrecy.looking import latest, undo
from tests.support.audit import unaudited
from tests.support.table import Table
from tests.wiki.cast import ids, secret
from tests.world.cast import note
from wiki import limits
from wiki.sorting import sort_key

REEVE = {
    "kind": "person",
    "summary": "Keeps the toll",
    "tags": ["NPC", "harbour"],
    "aliases": ["Old Keys"],
    "properties": [{"name": "Rank", "value": "Captain"}, {"name": "Serves", "value": "[[The Guild]]"}],
}
FOG = {"name": "Fog", "tier": 2, "modifiers": ["slow_burn"], "condition": "", "hidden": True}
THE_GMS = {"opposition": {"pain": 5, "risk": "safe", "wedges": 6}, "circumstances": [FOG]}


def titles(table, person, **filters):
    return [page["title"] for page in person.list(f"{table.path}/notes/", **filters)]


def test_a_page_keeps_its_parts_and_a_player_gets_none_of_the_gms(table):
    path = f"/notes/{note(table, 'Reeve', **REEVE, **THE_GMS)}/"
    assert table.gm.get(path).items() >= (REEVE | THE_GMS).items()
    seen = table.owner.get(path)
    assert seen.items() >= REEVE.items()
    assert not seen.keys() & {"opposition", "circumstances", "known_to", "gm_note"}


def test_sending_back_what_was_read_changes_nothing(table):
    lair = note(table, "Lair", hidden=True)
    page = note(table, "Reeve", parent=lair, hidden=True, known_to=ids(table.owner), **REEVE, **THE_GMS)
    path = f"/notes/{page}/"
    before = latest(table)
    for person in (table.gm, table.owner):
        person.patch(path, **person.get(path))
    assert latest(table) == before


def test_a_form_gives_the_same_page_as_json(table):
    form = {
        "title": "Reeve",
        "kind": "person",
        "summary": " Keeps \n the toll ",
        "tags": "#NPC, harbour,, npc",
        "aliases": "Old Keys",
        "parent": "",
        "properties.0.name": "Rank",
        "properties.0.value": "Captain",
        "properties.1.name": "",
        "properties.1.value": " ",
        "properties.7.name": "Serves",
        "properties.7.value": "[[The Guild]]",
        "opposition.pain": "5",
        "opposition.difficulty": "",
        "opposition.risk": "safe",
        "opposition.wedges": "6",
        "circumstances.0.name": "Fog",
        "circumstances.0.tier": "2",
        "circumstances.0.modifiers": ["", "slow_burn"],
        "circumstances.0.hidden": ["false", "true"],
        "circumstances.1.name": "",
        "circumstances.1.tier": "1",
    }
    made = table.gm.browser.post(f"/do{table.path}/notes/", form).json()
    assert made.items() >= (REEVE | THE_GMS).items()
    edit = f"/do/notes/{made['id']}/edit/"
    assert table.gm.browser.post(edit, {"title": "The Reeve"}).json().items() >= (REEVE | THE_GMS).items()
    blanks = {
        "tags": "",
        "properties": "",
        "circumstances": "",
        "opposition.pain": "",
        "opposition.risk": "safe",
    }
    emptied = table.gm.browser.post(edit, blanks).json()
    assert [emptied[name] for name in ("tags", "properties", "circumstances", "opposition")] == [
        [],
        [],
        [],
        None,
    ]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"tags": [f"tag {n}" for n in range(limits.MOST_TAGS + 1)]}, "“Tags” holds no more than 50."),
        ({"tags": "npc"}, "“Tags” must be a list."),
        ({"aliases": [3]}, "“Aliases” must be text."),
        ({"summary": "x" * 501}, "“Summary” is too long. It holds 500 characters."),
        ({"properties": [{"value": "Captain"}]}, "Fill in “Properties (name)”."),
        (
            {"opposition": {"pain": 5, "difficulty": 9}},
            "Give the opposition Pain dice or a difficulty, not both.",
        ),
        ({"opposition": {"pain": 2}}, "“Opposition (pain)” must be a whole number from 3 to 12."),
        ({"parent": 9999}, "There is no such note in this campaign."),
        ({"known_to": [9999]}, "There is no such member in this campaign."),
    ],
)
def test_bad_input_gets_a_reason_and_loses_nothing(table, body, reason):
    path = f"/notes/{note(table, **REEVE)}/"
    before = table.gm.get(path)
    refusal = table.gm.send("PATCH", path, body | {"text": "New"})
    assert (refusal.status_code, refusal.json()["detail"]) == (400, reason)
    assert table.gm.get(path) == before


def test_opposition_belongs_to_gnosis(db):
    table = Table("frameworks")
    assert table.gm.refused(f"{table.path}/notes/", title="Wolf", **THE_GMS) == (422, "wrong_system")
    assert (
        table.gm.post(f"{table.path}/notes/", title="Wolf", opposition=None, **REEVE)["tags"] == REEVE["tags"]
    )


@pytest.mark.parametrize("body", [THE_GMS, {"locked": True}, {"hidden": True}, {"known_to": [1]}])
def test_a_player_sets_nothing_that_is_the_gms(table, body):
    assert table.owner.refused(f"{table.path}/notes/", title="Mine", **body) == (403, "forbidden")


def test_pages_are_filtered_by_tag_in_any_case_and_by_parent(table):
    harbour, lair = note(table, "Harbour"), note(table, "Lair", hidden=True)
    note(table, "Reeve", tags=["NPC"], parent=harbour)
    note(table, "Eel", tags=["npc", "Straße"], parent=lair)
    note(table, "Npcs", tags=["npcs"])
    assert titles(table, table.owner, tag="Npc") == ["Reeve", "Eel"]
    assert titles(table, table.owner, tag="STRASSE") == ["Eel"]
    assert titles(table, table.owner, parent=harbour) == ["Reeve"]
    assert (titles(table, table.gm, parent=lair), titles(table, table.owner, parent=lair)) == (["Eel"], [])


def test_a_secret_parent_is_no_parent_to_a_player(table):
    lair, eel = note(table, "Lair", hidden=True), note(table, "Eel")
    path, history = f"/notes/{eel}/", table.history(table.owner)
    table.gm.patch(path, parent=lair)
    assert table.history(table.owner) == history
    assert table.owner.get(path)["parent"] is None
    assert table.owner.list(f"{table.path}/notes/")[0]["parent"] is None
    answers = [table.owner.send("PATCH", path, {"parent": each}).json() for each in (lair, 9999)]
    assert answers[0] == answers[1]
    table.owner.patch(path, parent=None, text="Slippery")
    assert table.gm.get(path)["parent"] == lair


def test_a_loop_of_parents_is_refused(table):
    city = note(table, "City")
    dock = note(table, "Dock", parent=note(table, "Harbour", parent=city))
    assert table.gm.refused(f"/notes/{city}/", "PATCH", parent=city) == (400, "invalid")
    refusal = table.owner.send("PATCH", f"/notes/{city}/", {"parent": dock}).json()
    assert refusal["detail"] == "“Dock” is inside “City”, so that would make a loop. Move it out first."


def test_undo_cannot_close_a_loop(table):
    city = note(table, "City")
    dock = note(table, "Dock", parent=city)
    table.gm.patch(f"/notes/{dock}/", parent=None)
    moved_out = latest(table)
    table.gm.patch(f"/notes/{city}/", parent=dock)
    assert table.gm.refused(f"{table.path}/history/{moved_out}/undo/") == (409, "undo_blocked")


def test_a_loop_through_a_secret_page_tells_the_player_nothing(table):
    city = note(table, "City")
    lair = note(table, "Lair", parent=city, hidden=True)
    eel = note(table, "Eel", parent=lair)
    assert table.owner.patch(f"/notes/{city}/", parent=eel)["parent"] == eel
    assert [table.gm.get(f"/notes/{each}/")["parent"] for each in (eel, lair)] == [lair, None]


def test_filing_has_a_depth_that_counts_what_moves_along(table):
    with unaudited():
        chain = [note(table, "Top")]
        for level in range(limits.DEEPEST_FILING - 1):
            chain.append(note(table, f"Level {level}", parent=chain[-1]))
        box = note(table, "Box")
        note(table, "Key", parent=box)
    assert table.gm.refused(f"{table.path}/notes/", title="Below", parent=chain[-1]) == (400, "invalid")
    assert table.gm.refused(f"/notes/{box}/", "PATCH", parent=chain[-2]) == (400, "invalid")
    table.gm.patch(f"/notes/{box}/", parent=chain[-3])


def test_only_the_gm_changes_a_locked_page(table):
    path = f"/notes/{note(table, by=table.owner, text='Boats')}/"
    written = latest(table)
    table.owner.patch(path, text="Ships")
    edited = latest(table)
    table.gm.patch(path, locked=True)
    assert table.owner.refused(path, "PATCH", text="Rafts") == (403, "forbidden")
    assert table.owner.refused(path, "PATCH", locked=False) == (403, "forbidden")
    assert table.owner.refused(path, "DELETE") == (403, "forbidden")
    assert table.owner.refused(f"{path}image/", "DELETE") == (403, "forbidden")
    assert table.owner.refused(f"{path}revisions/{written}/restore/") == (403, "forbidden")
    assert table.owner.refused(f"{table.path}/history/{edited}/undo/") == (409, "undo_blocked")
    table.gm.patch(path, locked=False)
    undo(table, edited, table.owner)
    assert table.gm.get(path)["text"] == "Boats"


def test_a_page_can_be_known_to_one_player(table):
    path = f"/notes/{note(table, 'Quokka', hidden=True)}/"
    others = table.history(table.other)
    assert table.gm.post(f"{path}reveal/", to=ids(table.owner))["known_to"] == ids(table.owner)
    assert table.history(table.owner)[0]["text"] == "Greta reveals a page of the notes to Olive."
    table.owner.patch(path, text="Mine too")
    assert table.owner.refused(path, "PATCH", hidden=False) == (403, "forbidden")
    assert table.other.refused(path, "PATCH", text="And mine") == (404, "not_found")
    assert table.history(table.other) == others
    table.gm.post(f"{path}hide/")
    assert titles(table, table.owner) == []
    assert "Quokka" not in str(table.history(table.owner))


@pytest.mark.parametrize("the_gms", ["nothing", "secret", "opposition"])
def test_a_page_that_a_player_removes_is_left_to_the_gm_if_it_holds_anything_of_theirs(table, the_gms):
    page = note(table, by=table.owner)
    if the_gms == "secret":
        secret(table, page)
    elif the_gms == "opposition":
        table.gm.patch(f"/notes/{page}/", opposition={"pain": 4})
    table.owner.delete(f"/notes/{page}/")
    entry = table.history(table.other)[0]
    assert (entry["text"], entry["data"]) == ("Olive removes a page of the notes.", {"note": page})
    assert titles(table, table.owner) == []
    assert len(titles(table, table.gm)) == (the_gms != "nothing")
    undo(table, person=table.owner)
    assert len(titles(table, table.owner)) == 1


@pytest.mark.parametrize("the_gms", ["nothing", "secret", "gm_note", "opposition"])
def test_so_is_one_whose_writing_the_player_undoes(table, the_gms):
    page = note(table, by=table.owner)
    written = latest(table)
    if the_gms == "secret":
        secret(table, page, to=[table.other])
    elif the_gms != "nothing":
        table.gm.patch(f"/notes/{page}/", **{the_gms: "Eels" if the_gms == "gm_note" else {"pain": 4}})
    undone = undo(table, written, table.owner)
    assert (undone["text"], undone["hidden"]) == ("Olive undoes: Olive writes a page of the notes.", False)
    assert (titles(table, table.owner), len(titles(table, table.gm))) == ([], the_gms != "nothing")


def test_a_conflict_names_the_apis_fields(table):
    path = f"/notes/{note(table)}/"
    read = table.owner.get(path)["version"]
    table.gm.patch(path, aliases=["Quay"], parent=note(table, "Lair", hidden=True))
    mine = {"aliases": ["Pier"], "parent": note(table, "City"), "version": read}
    assert table.owner.send("PATCH", path, mine).json()["current"] == {"aliases": ["Quay"], "parent": None}


def test_relations_join_only_pages_that_the_reader_may_see(table):
    guild, cult = note(table, "The Guild"), note(table, "The Cult", hidden=True)
    lines = [{"name": "Serves", "value": "[[The Guild]], [[The Cult]] and [[Nobody]]"}]
    reeve = note(table, "Reeve", properties=lines, text="[[The Guild]]")
    spy = note(table, "Spy", properties=[{"name": "Watches", "value": "[[Reeve]]"}], hidden=True)
    path = f"{table.path}/relations/"
    assert table.owner.list(path) == [{"source": reeve, "target": guild, "name": "Serves"}]
    first = table.gm.get(path, limit=2)
    rest = table.gm.api.get(first["next"]).json()
    pairs = [(each["source"], each["target"]) for each in first["results"] + rest["results"]]
    assert (pairs, rest["next"]) == ([(reeve, guild), (reeve, cult), (spy, reeve)], None)


def test_names_sort_as_people_sort_them():
    names = [
        "7 Bells",
        "100 Steps",
        "Élodie",
        "“Eve”",
        "session 2",
        "Session 09",
        "Session 10",
        "Zora",
        "Ωμέγα",
    ]
    in_code_order = sorted(names)
    assert sorted(in_code_order, key=sort_key) == names
