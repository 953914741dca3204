"""The page and the index, as each member is shown them."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.secrecy.looking import undo
from tests.support.audit import unaudited
from tests.support.markup import words_of
from tests.wiki.cast import secret
from tests.world.cast import note
from wiki.queries.reading import MOST_LISTED
from wiki.views.index import ROWS


def html(person, path, **query):
    response = person.browser.get(path, query)
    assert response.status_code == 200
    return response.text


def rows(page):
    return re.findall(r'class="note-row-title">(.*?)<', page)


def index(table, person, **query):
    return rows(html(person, f"{table.path}/notes/", **query))


def test_a_page_shows_the_way_to_it_what_it_holds_and_what_mentions_it(table):
    city = note(table, "City")
    guild = note(table, "Guild", parent=note(table, "Harbour", parent=city), summary="They own the chain")
    note(table, "Vault 10", parent=guild)
    note(table, "Vault 2", parent=guild, summary="Under the [[City]]")
    note(table, "Reeve", properties=[{"name": "Serves", "value": "[[Guild]]"}])
    note(table, "Clerk", properties=[{"name": "serves", "value": "[[guild]]"}])
    note(table, "Rumour", text="About the [[Guild]]")
    page = html(table.owner, f"/notes/{guild}/")
    assert rows(page) == ["Vault 2", "Vault 10", "Clerk", "Reeve", "Rumour"]
    for words in (
        "Notes City Harbour",
        "They own the chain",
        "Under the City",
        "Serves: Guild",
        "Mentioned in",
    ):
        assert words in words_of(page)


def test_breadcrumbs_end_below_a_secret_page(table):
    eel = note(table, "Eel", parent=note(table, "Lair", hidden=True, parent=note(table, "City")))
    assert "Notes City Lair" in words_of(html(table.gm, f"/notes/{eel}/"))
    assert not re.search("City|Lair", html(table.owner, f"/notes/{eel}/"))


def test_the_gm_is_told_of_a_twin_and_a_player_of_no_secret_one(table):
    note(table, "Mill", hidden=True)
    mill = note(table, "Mill", by=table.owner)
    assert "This name also belongs to" in html(table.gm, f"/notes/{mill}/")
    assert "Link here with [[Mill]]" in words_of(html(table.owner, f"/notes/{mill}/"))


def test_a_locked_page_offers_a_player_no_edit(table):
    page = note(table, by=table.owner)
    assert all(words in html(table.owner, f"/notes/{page}/") for words in ("/edit/", "Remove the page"))
    table.gm.patch(f"/notes/{page}/", locked=True)
    assert not any(words in html(table.owner, f"/notes/{page}/") for words in ("/edit/", "Remove the page"))


def test_the_index_sorts_as_people_do_and_filters(table):
    harbour = note(table, "Zora's Quay", kind="place")
    note(table, "Session 10", text="Élodie came")
    note(table, "Session 2", summary="The red gate")
    note(table, "Élodie", kind="person", tags=["NPC"], parent=harbour, aliases=["The Heron"])
    note(table, "Eel", kind="person", tags=["npc"], hidden=True)
    assert index(table, table.owner) == ["Élodie", "Session 2", "Session 10", "Zora&#x27;s Quay"]
    for query in ({"q": "elod"}, {"q": "heron"}, {"kind": "person"}, {"tag": "Npc"}, {"parent": harbour}):
        assert index(table, table.owner, **query) == ["Élodie"], query
    assert index(table, table.owner, q='"red gate"') == ["Session 2"]
    assert index(table, table.gm, tag="npc") == ["Eel", "Élodie"]
    assert len(index(table, table.owner, kind="nonsense", parent="²", page="x")) == 4


def test_counts_are_of_the_pages_that_the_reader_may_see(table):
    lair = note(table, "Lair", hidden=True, kind="faction", tags=["cult"])
    note(table, "Eel", tags=["NPC"], parent=lair)
    note(table, "Spy", tags=["npc"], hidden=True, parent=note(table, "Quay"))

    def words(person, part):
        return words_of(html(person, f"{table.path}/notes/{part}/"))

    assert (words(table.gm, "tags"), words(table.owner, "tags")) == ("cult 1 NPC 2", "NPC 1")
    assert words(table.gm, "parents") == "Lair 1 Quay 1"
    assert words(table.owner, "parents") == "None of these is inside another page."
    assert words(table.gm, "shelf").startswith("All 4 Factions 1 Other 3")
    assert words(table.owner, "shelf").startswith("All 2 Other 2")


def test_changed_lately_does_not_betray_the_gms_part(table):
    first, _ = note(table, "First"), note(table, "Second")
    table.gm.patch(f"/notes/{first}/", gm_note="Plans")
    told = secret(table, first)

    def lately(person):
        return rows(html(person, f"{table.path}/notes/lately/"))

    assert (lately(table.gm), lately(table.owner)) == (["First", "Second"], ["Second", "First"])
    table.gm.post(f"/secrets/{told}/reveal/", to=[table.owner.member.id])
    assert (lately(table.owner), lately(table.other)) == (["First", "Second"], ["Second", "First"])
    undo(table)
    assert lately(table.owner) == ["Second", "First"]


def test_unwritten_pages_are_listed_by_how_many_want_them(table):
    note(table, "Road", text="[[Abbey]], [[The Weir#Sluice]] and [[Inn]]", gm_note="[[Crypt]]")
    note(table, "Inn", text="[[the weir|a weir]] and [[Lair]]")
    note(table, "Lair", hidden=True)
    path = f"{table.path}/notes/unwritten/"
    assert rows(html(table.gm, path)) == ["The Weir", "Abbey", "Crypt"]
    assert rows(html(table.owner, path)) == ["The Weir", "Abbey", "Lair"]


def test_long_lists_go_on_in_the_index_and_take_no_more_queries(table):
    def queries(path):
        with CaptureQueriesContext(connection) as made:
            html(table.owner, path)
        return len(made)

    def write(numbers):
        with unaudited():
            for number in numbers:
                note(
                    table, f"Well {number}", parent=city, text="[[City]]", summary=f"By [[Well {number - 1}]]"
                )

    city = note(table, "City")
    paths = (f"/notes/{city}/", f"{table.path}/notes/")
    write(range(MOST_LISTED))
    few = [queries(path) for path in paths]
    write(range(MOST_LISTED, ROWS + 2))
    assert all(queries(path) <= before for path, before in zip(paths, few, strict=True))
    assert words_of(html(table.owner, paths[0])).count(f"And {ROWS + 2 - MOST_LISTED} more") == 2
    for only in ("parent", "mentions"):
        assert index(table, table.owner, page=2, **{only: city}) == [f"Well {ROWS}", f"Well {ROWS + 1}"]
