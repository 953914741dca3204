"""A Hero from paper, a retired Hero's Quest, and the ways into the guide and its forms."""

import pytest
from django.utils.html import escape

from heroes.examples import EXAMPLES
from heroes.models import Path
from tests.support.heroes import add, draft, id_of, ready

NO_PICKS = {"talents": 0, "edges": 0, "paths": 0, "quests": 0}


@pytest.fixture
def from_paper(table):
    table.gm.patch(f"{table.path}/", house_rules={"free_talents": 1})
    return draft(table, table.gm, from_paper=True, owner=table.owner.member.id)


def test_a_hero_from_paper_has_no_free_pick_but_for_a_completed_path(table, from_paper):
    path = add(table.gm, from_paper, "paths")
    # As format 1 stored the first Path that was copied.
    Path.objects.update(free_pick=True)
    table.gm.post(f"{from_paper}/ready/")
    assert table.owner.get(f"{from_paper}/free-picks/") == NO_PICKS
    assert table.owner.refused(f"{from_paper}/edges/", name="Knack", blueprint=1) == (422, "not_enough_xp")
    table.owner.post(f"{path}/complete/")
    assert table.owner.post(f"{from_paper}/paths/", name="Next")["free_pick"]
    assert table.owner.get(f"{from_paper}/free-picks/") == NO_PICKS


def test_the_player_leaves_a_hero_who_is_being_copied_to_the_gm(table, from_paper):
    boon = add(table.gm, from_paper, "boons", kind="gear", tier=2)
    for path in (f"{from_paper}/ready/", f"{boon}/remove/"):
        assert table.owner.refused(path) == (403, "forbidden")
    for page in (from_paper, f"{from_paper}/create/ready", f"{boon}/form", f"{table.path}/play"):
        html = table.owner.browser.get(f"{page}/").text
        assert not any(
            words in html for words in ("full refund", f"/do{from_paper}/ready/", "Finish this Hero")
        )
    assert "full refund" not in table.gm.browser.get(f"{boon}/form/").text
    # Like any draft of theirs, it is still theirs to turn down.
    table.owner.delete(f"{from_paper}/")


def test_a_retired_heros_quest_stops_waiting_and_can_still_be_rewarded(table):
    hero = ready(table)
    quest = add(table.owner, hero, "quests", "Find the bell")
    table.owner.post(f"{quest}/done/")
    table.owner.post(f"{hero}/retire/")
    assert table.gm.list(f"{table.path}/quests/", status="done") == []
    assert "Find the bell</bdi>" not in table.gm.browser.get(f"{table.path}/dashboard/").text
    assert table.gm.post(f"{quest}/complete/", xp=5)["status"] == "completed"
    assert table.gm.get(f"{hero}/")["xp"] == 30


def test_the_guide_goes_on_from_the_step_that_was_left(table):
    hero = draft(table)
    assert table.owner.browser.get(f"{hero}/create/").url == f"{hero}/create/concept/"
    add(table.owner, hero, "edges", blueprint=1)
    assert table.owner.browser.get(f"{hero}/create/").url == f"{hero}/create/edge/"
    table.owner.browser.get(f"{hero}/create/boons/")
    assert table.owner.browser.get(f"{hero}/create/").url == f"{hero}/create/boons/"


def test_a_scene_with_nobody_in_it_offers_the_party(table):
    gone, hero = ready(table, name="Old"), id_of(ready(table))
    scene = table.gm.post(f"{table.path}/scenes/", title="The gate", heroes=[id_of(gone)])["id"]
    casting = f"/scenes/{scene}/casting/"
    assert casting not in table.gm.browser.get(f"{table.path}/prep/").text
    table.gm.post(f"{gone}/retire/")
    for page in ("prep", "dashboard"):
        assert casting in table.gm.browser.get(f"{table.path}/{page}/").text
    assert table.gm.refused(f"/scenes/{scene}/start/", heroes=[id_of(gone)]) == (422, "not_ready")
    assert table.gm.post(f"/scenes/{scene}/start/", heroes=[hero])["heroes"] == [hero]


def test_each_example_fills_its_form(table):
    hero = draft(table)
    for form, examples in EXAMPLES.items():
        for number, example in enumerate(examples, 1):
            html = table.owner.browser.get(f"{hero}/forms/{form}/?example={number}").text
            assert f'value="{escape(example.name)}"' in html
        assert table.owner.browser.get(f"{hero}/forms/{form}/?example=99").status_code == 200
