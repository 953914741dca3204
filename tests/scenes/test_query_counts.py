"""A request makes no more queries as the campaign grows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.heroes import id_of, ready
from tests.support.panel import post_to_panel


def fill(stage, times):
    for _ in range(times):
        hero = id_of(ready(stage.table, stage.other, "Extra"))
        stage.gm.post(f"{stage.path}/join/", hero=hero)
        for each in (stage.ash, hero):
            stage.boon(hero=each), stage.prop(hero=each), stage.edge(1, each, serves="self")
        stage.circumstance()
        stage.challenge(pain=5, wedges=4, countdown_wedges=4)
        stage.gm.post(f"{stage.table.path}/scenes/", title="Later", heroes=[hero])
        stage.roll(30, stage.gm, hero=hero, settle=True)
    stage.roll(30, settle=True)


def test_no_count_grows_with_the_heroes_sources_or_history(stage):
    strategy = {"power": {"boon": stage.boon()}, "precision": {"boon": stage.boon()}}
    roll = stage.body(strategy=strategy, risk="safe", settle=True)
    api, browser, json = stage.owner.api, stage.owner.browser, "application/json"
    requests = {
        "preview": lambda: api.post(f"/api/v1{stage.path}/rolls/preview/", roll, json),
        "roll": lambda: api.post(f"/api/v1{stage.path}/rolls/", roll, json),
        "panel": lambda: post_to_panel(stage.owner, stage.ash, kind="challenge"),
        "play screen": lambda: browser.get(f"{stage.table.path}/play/"),
        "scenes": lambda: stage.gm.api.get(f"/api/v1{stage.table.path}/scenes/"),
        "history": lambda: api.get(f"/api/v1{stage.table.path}/history/"),
    }

    def count(send):
        send()
        with CaptureQueriesContext(connection) as queries:
            assert send().status_code < 300
        return len(queries)

    requests["panel"]()
    fill(stage, 1)
    few = {name: count(send) for name, send in requests.items()}
    fill(stage, 4)
    assert {name: count(send) for name, send in requests.items()} == few
    assert few["roll"] <= 20
