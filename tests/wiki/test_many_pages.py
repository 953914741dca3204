"""The GM's actions on many pages at once."""

from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.recording.deriving import derive_missing
from campaign.recording.undo import undo as undo_entry
from tests.secrecy.looking import WORD, latest, numbers, tellings, undo
from tests.wiki.cast import ids
from tests.world.cast import note
from wiki.limits import DEEPEST_FILING, MOST_TAGS
from wiki.models import Note
from wiki.services import many


def do(table, verb, **body):
    return table.gm.post(f"{table.path}/notes/{verb}/", **body)


def titles(table, person=None, **query):
    return [page["title"] for page in (person or table.gm).list(f"{table.path}/notes/", **query)]


def read(table, page):
    return table.gm.get(f"/notes/{page}/")


def written(table, count, **values):
    made = Note.objects.bulk_create(
        Note(campaign=table.campaign, author=table.gm.member, title=f"Page {number}", **values)
        for number in range(count)
    )
    derive_missing(table.campaign.id)
    return [page.id for page in made]


def test_revealing_is_one_entry_and_one_undo(table):
    pages = [note(table, title, hidden=True) for title in ("Mill", "Weir")] + [note(table, "Inn")]
    before = latest(table)
    assert do(table, "reveal", ids=pages) == {
        "changed": 2,
        "skipped": [],
        "detail": "Revealed 2 pages.",
        "entry": before + 1,
    }
    assert table.history(table.other)[0]["text"] == "Greta reveals 2 pages of the notes."
    assert titles(table, table.other) == ["Mill", "Weir", "Inn"]
    undo(table)
    assert titles(table, table.other) == ["Inn"]


def test_revealing_skips_what_the_source_marked_private_and_says_so(table):
    note(table, "Mill", hidden=True)
    (private,) = written(table, 1, hidden=True, private_in_source=True)
    outcome = do(table, "reveal", matching={})
    assert outcome["skipped"] == [{"id": private, "name": "Page 0"}]
    assert outcome["detail"].startswith("Revealed 1 page. Skipped 1 page (“Page 0”). A page that its source")
    assert titles(table, table.other) == ["Mill"]
    assert do(table, "reveal", ids=[private])["entry"] is None
    table.gm.post(f"/notes/{private}/reveal/")
    assert titles(table, table.other) == ["Mill", "Page 0"]


def test_undoing_a_reveal_takes_back_what_was_told_of_those_pages(table):
    pages = [note(table, title, hidden=True) for title in ("Mill", "Weir")]
    seen = numbers(table, table.other)
    revealed = do(table, "reveal", ids=pages)["entry"]
    table.other.patch(f"/notes/{pages[1]}/", text="Eels")
    undo(table, person=table.other)
    undo(table, revealed)
    assert numbers(table, table.other) == seen


def test_hiding_also_takes_pages_from_chosen_players_and_leaves_no_sign(table):
    note(table, "Mill")
    note(table, "Weir", hidden=True, known_to=ids(table.owner))
    note(table, "Crypt", hidden=True)
    seen = numbers(table, table.owner)
    assert do(table, "hide", matching={})["changed"] == 2
    assert (titles(table, table.owner), numbers(table, table.owner)) == ([], seen)
    undo(table)
    assert titles(table, table.owner) == ["Mill", "Weir"]


def test_matching_is_the_filter_of_the_index(table):
    harbour = note(table, "Harbour", kind="place")
    note(table, "Gull", kind="person", tags=["NPC"], parent=harbour, text="Of [[Harbour]]")
    note(table, "Wren", kind="person", summary="Owes Gull")
    note(table, "Moth", text="Fears Gull")
    for matching, left in [
        ({"kind": "person"}, ["Harbour", "Moth"]),
        ({"q": "gull"}, ["Harbour", "Moth"]),
        ({"q": "gull", "tag": "npc"}, ["Harbour", "Wren", "Moth"]),
        ({"parent": harbour}, ["Harbour", "Wren", "Moth"]),
        ({"mentions": harbour}, ["Harbour", "Wren", "Moth"]),
        ({"but": [harbour]}, ["Harbour"]),
        ({}, []),
    ]:
        do(table, "remove", matching=matching)
        assert titles(table) == left
        undo(table)


def test_a_whole_folder_is_revealed_at_once(table):
    coast = note(table, "Coast", hidden=True)
    note(table, "Inn", parent=note(table, "Harbour", parent=coast, hidden=True), hidden=True)
    note(table, "Hills", hidden=True)
    whole = f"{table.path}/notes/?parent={coast}&deep=True"
    assert whole.replace("&", "&amp;") in table.gm.browser.get(f"{table.path}/notes/?parent={coast}").text
    assert 'data-matches="3"' in table.gm.browser.get(whole).text
    assert do(table, "reveal", matching={"parent": coast, "deep": True})["changed"] == 3
    assert 'data-matches="3"' in table.other.browser.get(whole).text
    table.gm.post(f"/notes/{coast}/hide/")
    assert 'data-matches="0"' in table.other.browser.get(whole).text


def test_a_page_that_comes_back_is_found_and_links_again(table):
    harbour, gull = note(table, "Harbour"), note(table, "Gull", tags=["npc"], text="Of [[Harbour]]")
    do(table, "remove", ids=[harbour, gull])
    undo(table)
    assert [page["id"] for page in table.gm.list(f"/notes/{harbour}/backlinks/")] == [gull]
    assert titles(table, tag="npc") == ["Gull"]


@pytest.mark.parametrize(
    "body", [{}, {"ids": []}, {"ids": [10**9]}, {"ids": [1], "matching": {}}, {"matching": {"tags": "npc"}}]
)
def test_an_unclear_choice_is_refused(table, body):
    note(table)
    assert table.gm.refused(f"{table.path}/notes/remove/", **body)[0] == 400


def test_tags_go_on_and_off_in_any_letter_case(table):
    pages = [note(table, "Gull", tags=["NPC", "Draft"]), note(table, "Wren")]
    full = note(table, "Full", tags=[f"t{number}" for number in range(MOST_TAGS)])
    outcome = do(table, "tag", ids=[*pages, full], add=["#npc", "Heron"], remove=["draft"])
    assert [read(table, page)["tags"] for page in pages] == [["NPC", "Heron"], ["npc", "Heron"]]
    assert outcome["skipped"] == [{"id": full, "name": "Full"}]
    assert titles(table, tag="heron") == titles(table, q="heron") == ["Gull", "Wren"]
    assert table.gm.refused(f"{table.path}/notes/tag/", ids=pages)[0] == 400


def test_a_change_too_large_for_a_campaigns_file_is_refused(table, monkeypatch):
    monkeypatch.setattr(many, "LONGEST_RETAGGING", 10)
    body = {"ids": [note(table)], "add": ["a long tag"]}
    assert table.gm.refused(f"{table.path}/notes/tag/", **body) == (422, "too_long")


def test_an_open_editor_does_not_overwrite_new_tags(table):
    pages = [note(table, "Gull"), note(table, "Wren")]
    table.gm.patch(f"/notes/{pages[0]}/", text="A fence")
    versions = [read(table, page)["version"] for page in pages]
    do(table, "tag", ids=pages, add=["npc"])
    assert table.owner.refused(f"/notes/{pages[0]}/", "PATCH", tags=["old"], version=versions[0])[0] == 409
    undo(table)
    assert [read(table, page)["version"] for page in pages] == versions


def test_a_later_edit_blocks_the_undo_only_if_it_is_of_the_same_thing(table):
    pages = [note(table, "Gull"), note(table, "Wren")]
    tagged = do(table, "tag", ids=pages, add=["npc"])["entry"]
    table.owner.patch(f"/notes/{pages[1]}/", tags=["mine"])
    assert table.gm.refused(f"{table.path}/history/{tagged}/undo/") == (409, "undo_blocked")
    undo(table)
    do(table, "move", ids=pages, parent=note(table))
    undo(table, tagged)
    assert read(table, pages[1])["tags"] == []


def test_moving_skips_the_parent_and_what_it_is_inside(table):
    coast = note(table, "Coast")
    harbour, inn = note(table, "Harbour", parent=coast), note(table, "Inn")
    outcome = do(table, "move", matching={}, parent=harbour)
    assert {page["name"] for page in outcome["skipped"]} == {"Coast", "Harbour"}
    assert [read(table, page)["parent"] for page in (coast, harbour, inn)] == [None, coast, harbour]
    assert do(table, "move", matching={}, parent=None)["changed"] == 2


def test_a_removed_page_gives_way_to_a_move(table):
    coast = note(table, "Coast")
    harbour = note(table, "Harbour", parent=coast)
    inn = note(table, "Inn", parent=harbour)
    table.gm.delete(f"/notes/{harbour}/")
    assert do(table, "move", ids=[coast], parent=inn)["changed"] == 1
    assert Note.objects.get(pk=harbour).parent_id is None


def test_a_move_keeps_to_the_deepest_filing(table):
    line = written(table, DEEPEST_FILING - 1)
    for outer, inner in pairwise(line):
        Note.objects.filter(pk=inner).update(parent=outer)
    house = note(table, "House")
    room = note(table, "Room", parent=house)
    assert table.gm.refused(f"{table.path}/notes/move/", ids=[house], parent=line[-1])[0] == 400
    assert do(table, "move", ids=[house, room], parent=line[-1])["changed"] == 2


@pytest.mark.parametrize("verb", ["tag", "move", "remove"])
def test_a_player_cannot_tell_whether_secret_pages_were_among_them(table, verb):
    body = {"tag": {"add": ["npc"]}, "move": {"parent": note(table, "Coast")}, "remove": {}}[verb]
    secret, other_secret = (note(table, WORD, hidden=True) for _ in range(2))
    do(table, verb, ids=[note(table)], **body)
    alone = table.history(table.other)[0]
    do(table, verb, ids=[note(table), secret], **body)
    mixed = table.history(table.other)[0]
    assert mixed["seq"] == latest(table)
    assert (mixed["text"], mixed["data"]) == (alone["text"], alone["data"])
    assert do(table, verb, ids=[other_secret], **body)["entry"] not in numbers(table, table.other)
    assert tellings(table) == []


def test_filing_under_a_secret_page_does_not_show(table):
    moved = do(table, "move", ids=[note(table)], parent=note(table, WORD, hidden=True))
    assert moved["entry"] not in numbers(table, table.other)


@pytest.mark.parametrize("service", [many.reveal_notes, many.remove_notes])
def test_more_pages_than_sqlite_has_conditions_take_few_queries(table, service):
    written(table, 1_001, hidden=True)
    with CaptureQueriesContext(connection) as queries:
        outcome = service(table.gm.member, matching={})
        undo_entry(table.gm.member, outcome.entry.seq)
    assert outcome.changed == Note.objects.filter(hidden=True, gone=False).count() == 1_001
    assert len(queries) < 150
