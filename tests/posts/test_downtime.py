from datetime import timedelta

import pytest
from django.db.models import F

from campaign.models import Entry
from tests.frameworks.cast import character
from tests.support.heroes import add, id_of, ready
from tests.support.table import Table


def sessions(table):
    return [(each["number"], each["open"]) for each in table.gm.list(f"{table.path}/sessions/")]


def start_downtime(table, **body):
    return table.gm.post(f"{table.path}/scenes/", title="Winter", downtime=True, start=True, **body)["id"]


def test_it_takes_rolls_and_ages_no_quest_and_renews_no_path(table, stage):
    hero = f"/heroes/{stage.ash}"
    path = table.gm.post(f"{hero}/paths/", name="Mercy", gift=True)["id"]
    quest = add(table.owner, hero, "quests")
    table.owner.post(f"/paths/{path}/walk/")
    table.gm.post(f"{stage.path}/end/")
    table.gm.post(f"/sessions/{table.gm.list(f'{table.path}/sessions/')[0]['id']}/end/")

    def pursuits():
        return table.gm.get(f"/paths/{path}/"), table.gm.get(f"{quest}/")

    before = pursuits()
    stage.id = start_downtime(table, heroes=[stage.ash])
    assert stage.roll(20, settle=True)["outcome"] == "success"
    table.gm.post(f"{stage.path}/end/")
    assert sessions(table) == [(1, False)]
    assert pursuits() == before

    stage.start()
    assert sessions(table) == [(1, False), (2, True)]
    assert all(now != then for now, then in zip(pursuits(), before, strict=True))


def test_before_the_first_play_session_a_session_source_is_used_only_once(table):
    ash = id_of(ready(table))
    charm = table.gm.post(f"/heroes/{ash}/props/", name="Charm", tier=1, modifiers=["session"])["id"]
    rolls = f"/scenes/{start_downtime(table, heroes=[ash])}/rolls/"
    roll = {"hero": ash, "intent": "Pray", "difficulty": 5, "strategy": {"power": {"prop": charm}}}
    table.owner.post(rolls, **roll, max_favor=1, settle=True)
    assert table.owner.refused(rolls, **roll, max_favor=1) == (422, "source_unavailable")
    assert sessions(table) == []


def test_it_takes_checks_too(db):
    table = Table("frameworks")
    wren, scene = character(table, scores={"Fight": 10}), start_downtime(table)
    table.owner.post(f"/scenes/{scene}/checks/", character=wren, score="Fight")
    assert sessions(table) == []


def test_it_is_chosen_before_a_scene_starts(table):
    scene = f"/scenes/{table.gm.post(f'{table.path}/scenes/', title='Winter')['id']}/"
    assert table.gm.patch(scene, downtime=True)["downtime"]
    assert table.gm.post(f"{scene}copy/")["downtime"]
    table.gm.post(f"{scene}start/")
    assert sessions(table) == []
    assert table.gm.refused(scene, "PATCH", downtime=False) == (422, "already_started")


def test_it_ends_a_play_session_only_if_that_was_forgotten(table):
    table.gm.post(f"{table.path}/sessions/")
    start_downtime(table)
    assert sessions(table) == [(1, True)]
    Entry.objects.update(at=F("at") - timedelta(days=2))
    start_downtime(table)
    assert sessions(table) == [(1, False)]


@pytest.mark.parametrize("prepared", [False, True])
def test_it_is_no_part_of_the_forgotten_play_sessions_draft(table, prepared):
    session = table.gm.post(f"{table.path}/sessions/")["id"]
    Entry.objects.update(at=F("at") - timedelta(days=2))
    scene = table.gm.post(f"{table.path}/scenes/", title="Winter", downtime=True, start=not prepared)["id"]
    if prepared:
        table.gm.post(f"/scenes/{scene}/start/")
    assert [each["kind"] for each in table.history()[:2]] == ["scene_started", "session_ended"]
    assert table.gm.get(f"/sessions/{session}/")["draft"] == ""
