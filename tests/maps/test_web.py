import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.recording.deriving import derive_missing
from tests.frameworks.cast import Game
from tests.secrecy.looking import WORD, latest, undo
from tests.support.live import OpenPages
from tests.support.play import Stage
from tests.support.table import Table
from tests.wiki.cast import ids, secret
from tests.world.cast import note
from wiki.models import Note


def ties(person, path, **query):
    web = person.get(path, **query)
    names = {node["key"]: node["name"] for node in web["nodes"]}
    found = {(names[tie["source"]], tie["name"], names[tie["target"]]) for tie in web["ties"]}
    assert len(names) == 1 or {name for tie in found for name in tie[::2]} == set(names.values())
    return found


def having(**values):
    return {
        "kind": "person",
        "properties": [{"name": name, "value": value} for name, value in values.items()],
    }


def test_relations_parents_and_kith_are_joined(table):
    stage = Stage(table)
    town = note(table, "Town", kind="place")
    note(table, "Guild", kind="faction", aliases=["The Hand"])
    note(table, "Old songs", kind="lore", parent=town)
    reeve = note(table, "Reeve", parent=town, tags=["Law"], **having(Serves="[[The Hand]]", Hunts="[[Ash]]"))
    note(table, "Gull", text="[[Reeve]]", **having(Fears="[[Reeve]] and [[Nobody]]"))
    for name in ("Gull, a fence", "Vesper"):
        table.gm.post(f"/heroes/{stage.ash}/boons/", name=name, kind="contact", gift=True)
    whole = {
        ("Reeve", "Serves", "Guild"),
        ("Reeve", "Hunts", "Ash"),
        ("Reeve", "In", "Town"),
        ("Gull", "Fears", "Reeve"),
        ("Ash", "Contact", "Gull"),
        ("Ash", "Contact", "Vesper"),
    }
    assert ties(table.other, f"/notes/{reeve}/web/") == whole
    assert ties(table.other, f"/heroes/{stage.ash}/web/") == whole
    assert ties(table.other, f"{table.path}/web/", tag="law") == whole - {("Ash", "Contact", "Vesper")}


def test_a_character_has_a_web(db):
    game = Game()
    reeve = game.gm.post(f"{game.path}/notes/", title="Reeve")["id"]
    assert game.gm.post(f"/notes/{reeve}/relations/", name="Hunts", title="wren")["target"] is None
    assert ties(game.other, f"/characters/{game.wren}/web/") == {("Reeve", "Hunts", "Wren")}


def test_a_relation_is_a_property_and_is_undone(table):
    reeve, _, twin = note(table, "Reeve", **having(Rank="High")), note(table, "Inn"), note(table, "Inn")
    added = table.gm.post(f"/notes/{reeve}/relations/", name="Owns:", target=twin)
    assert added == {"source": reeve, "target": twin, "name": "Owns"}
    assert table.owner.list(f"{table.path}/relations/") == [added]
    assert [each["name"] for each in table.owner.get(f"/notes/{reeve}/")["properties"]] == ["Rank", "Owns"]
    undo(table)
    assert table.gm.list(f"{table.path}/relations/") == []


def test_a_bad_relation_gets_a_reason_and_changes_nothing(table):
    reeve, inn = note(table, "Reeve", **having(Owns="[[Inn]]")), note(table, "Inn")
    lair = note(table, WORD, hidden=True)
    last = latest(table)
    for body, reason in (
        ({"target": lair}, "give its name away"),
        ({"target": reeve}, "another page"),
        ({"target": 10**9}, "no such note"),
        ({"title": "Nobody"}, "Nothing here has the title"),
        ({}, "Choose the page"),
        ({"target": inn, "name": "[[Owns]]"}, "plain words"),
        ({"target": inn, "name": "owns"}, "already"),
    ):
        reply = table.gm.send("POST", f"/notes/{reeve}/relations/", {"name": "Likes"} | body)
        assert reason in reply.json()["detail"]
    assert latest(table) == last


def test_a_secret_relation_is_told_like_any_secret(table):
    reeve, cult = note(table, "Reeve"), note(table, "Cult")
    live = OpenPages(table)
    told, untold = (live.open(each, f"/notes/{cult}/web/") for each in (table.owner, table.other))
    live.news()
    added = table.gm.post(f"/notes/{reeve}/relations/", name=WORD, target=cult, secret=True)
    assert not any(live.news().values())
    table.gm.post(f"/secrets/{added['secret']}/reveal/", to=ids(table.owner))
    live.news()
    assert (WORD in told.text, "Reeve" in untold.text) == (True, False)
    assert [each.list(f"{table.path}/relations/") for each in (table.owner, table.other)] == [[added], []]
    table.gm.post(f"/secrets/{added['secret']}/hide/")
    live.news()
    assert WORD not in told.text


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Serves: [[Cult]]", 1),
        ("Serves: [[Cult|them]] (attitude -20), and [[Inn]].", 2),
        ("Beware: [[Cult]] is watching.", 0),
        ("He serves [[Cult]].", 0),
        ("Serves: [[Cult]]\n\nOwns: [[Inn]]", 0),
    ],
)
def test_only_a_secret_that_reads_as_a_property_is_a_relation(table, text, count):
    reeve, _, _ = (note(table, title) for title in ("Reeve", "Cult", "Inn"))
    secret(table, reeve, text)
    assert [each["name"] for each in table.gm.list(f"{table.path}/relations/")] == ["Serves"] * count


def test_a_players_web_does_not_pass_through_a_hidden_page(table):
    lair = note(table, WORD, hidden=True, **having(Pays="[[Reeve]]", Owns="[[Inn]]"))
    reeve, _ = note(table, "Reeve", kind="person", parent=lair), note(table, "Inn")
    assert len(table.gm.get(f"/notes/{reeve}/web/")["nodes"]) == 3
    assert [node["name"] for node in table.owner.get(f"/notes/{reeve}/web/")["nodes"]] == ["Reeve"]


def test_a_hub_comes_in_parts_and_brings_nobody_into_a_neighbours_web(table):
    guild = note(table, "Guild", kind="faction")

    def enrol(numbers):
        columns = {"campaign": table.campaign, "author": table.gm.member, **having(Serves="[[Guild]]")}
        made = Note.objects.bulk_create(Note(title=f"Clerk {number}", **columns) for number in numbers)
        derive_missing(table.campaign.id)
        return made[0].id

    def queries():
        with CaptureQueriesContext(connection) as asked:
            assert table.owner.browser.get(f"/notes/{guild}/web/").status_code == 200
        return len(asked)

    first = enrol(range(30))
    queries()
    few = queries()
    enrol(range(30, 90))
    assert queries() == few
    enrol(range(90, 120))
    parts = [table.owner.get(f"/notes/{guild}/web/", part=part) for part in (1, 2)]
    assert [(len(each["nodes"]), each["parts"]) for each in parts] == [(100, 2), (22, 2)]
    assert [node["name"] for each in parts for node in each["nodes"][1:]] == [
        f"Clerk {n}" for n in range(120)
    ]
    assert ties(table.owner, f"/notes/{first}/web/") == {("Clerk 0", "Serves", "Guild")}


def test_a_large_web_still_has_its_heroes_and_a_tags_has_what_its_pages_share(table):
    stage = Stage(table)
    guild = note(table, "Guild", kind="faction")
    note(table, "Inn", kind="place")
    clerk = {"campaign": table.campaign, "author": table.gm.member, "tags": ["clerk"]}
    Note.objects.bulk_create(
        Note(
            title=f"Clerk {number}", **clerk, **having(Serves="[[Guild]]", Haunts="" if number else "[[Inn]]")
        )
        for number in range(80)
    )
    derive_missing(table.campaign.id)
    table.gm.post(f"/heroes/{stage.ash}/boons/", name="Clerk 7", kind="contact", gift=True)

    def further(path, **query):
        return [node["name"] for node in table.owner.get(path, **query)["nodes"] if node["steps"] == 2]

    assert further(f"/notes/{guild}/web/") == ["Ash"]
    parts = [further(f"{table.path}/web/", tag="clerk", part=part) for part in (1, 2)]
    assert parts == [["Ash", "Guild"], ["Guild"]]


@pytest.mark.parametrize("name", ["Ash", "Wren"])
def test_a_renamed_hero_or_character_keeps_their_relations_and_links(db, name):
    table = Table() if name == "Ash" else Game()
    sheet = f"/heroes/{Stage(table).ash}/" if name == "Ash" else table.sheet
    reeve = table.gm.post(f"{table.path}/notes/", title="Reeve")["id"]
    table.gm.post(f"/notes/{reeve}/relations/", name="Hunts", title=name)
    for new in ("Grey", "White"):
        table.gm.patch(sheet, name=new)
    assert ties(table.other, f"{sheet}web/") == {("Reeve", "Hunts", "White")}
    assert f'href="/notes/{reeve}/"' in table.other.browser.get(sheet).text
    assert f'href="{sheet}"' in table.other.browser.get(f"/notes/{reeve}/").text


def test_a_told_relation_to_a_hidden_page_does_not_lead_to_its_twin(table):
    reeve, stranger = note(table, "Reeve"), note(table, "Stranger", hidden=True)
    note(table, "Stranger")
    added = table.gm.post(f"/notes/{reeve}/relations/", name="Killed", target=stranger, secret=True)
    table.gm.post(f"/secrets/{added['secret']}/reveal/")
    assert table.owner.list(f"{table.path}/relations/") == []
    table.gm.post(f"/notes/{stranger}/reveal/")
    assert table.owner.list(f"{table.path}/relations/") == [added]


def test_the_gm_is_warned_of_a_relation_that_names_a_hidden_page_or_its_working_title(table):
    reeve, cult = note(table, "Reeve", hidden=True), note(table, "Draft", hidden=True)
    table.gm.post(f"/notes/{reeve}/relations/", name="Serves", target=cult)

    def warnings():
        drawn = table.gm.browser.get(f"/notes/{reeve}/web/").text
        return "reads its name here" in drawn, "players cannot follow" in drawn

    assert warnings() == (True, False)
    table.gm.patch(f"/notes/{cult}/", title="Cult")
    table.gm.post(f"/notes/{cult}/reveal/")
    assert warnings() == (False, True)


def test_a_hidden_pages_relation_does_not_block_a_players_undo(table):
    lair, hut = note(table, WORD, hidden=True), note(table, "Hut", by=table.owner)
    written = latest(table)
    table.gm.post(f"/notes/{lair}/relations/", name="Watches", target=hut)
    table.owner.post(f"{table.path}/history/{written}/undo/")
    assert table.owner.list(f"{table.path}/notes/") == []
