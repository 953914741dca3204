from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.world.cast import accepted, hero_of, in_session, note, proposed


def page(person, path):
    return person.browser.get(path).content.decode()


def test_the_page_says_when_a_fact_can_be_disowned(table):
    accepted(table)
    assert "can be disowned from play session 3" in page(table.owner, f"{table.path}/facts/")
    in_session(table, 3)
    assert "/disown/" in page(table.owner, f"{table.path}/facts/")
    assert "/disown/" not in page(table.other, f"{table.path}/facts/")


def test_a_gm_viewing_as_a_player_gets_no_secret_part(table):
    path = f"/notes/{note(table, gm_note='quokka')}/"
    for each in (path, f"{path}edit/"):
        assert "quokka" in page(table.gm, each)
        assert "quokka" not in page(table.gm, f"{each}?as={table.owner.member.id}") + page(table.owner, each)


def test_queries_do_not_grow_with_the_facts_and_notes(table):
    harbour = note(table, text="[[Well]] and [[Nowhere]]")
    paths = [f"{table.path}/{name}" for name in ("facts/", "notes/", "search/?q=well")] + [
        f"/notes/{harbour}/"
    ]

    def grow_and_count():
        hero_of(table, table.owner)
        accepted(table, statement="The well is dry")
        proposed(table, table.gm)
        note(table, "Well", text="By [[The Harbour]]")
        with CaptureQueriesContext(connection) as queries:
            for path in paths:
                assert table.gm.browser.get(path).status_code == 200
        return len(queries)

    grow_and_count()
    assert grow_and_count() == grow_and_count()
