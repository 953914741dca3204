import re
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Entry
from tests.support.heroes import id_of, ready
from tests.support.markup import one_line
from tests.support.play import Stage
from tests.support.table import Table
from tests.wiki.pictures import upload


def dashboard(table, **query):
    response = table.gm.browser.get(f"{table.path}/dashboard/", query)
    assert response.status_code == 200
    return one_line(response.text)


def test_a_new_campaign_is_told_its_first_steps(table):
    assert "Before the first scene" in dashboard(table)
    Stage(table)
    assert "Before the first scene" not in dashboard(table)


def test_a_new_play_session_is_offered_after_eight_idle_hours(table):
    Stage(table)
    assert "Start play session 2" not in dashboard(table)
    Entry.objects.update(at=timezone.now() - timedelta(hours=9))
    assert "Start play session 2" in dashboard(table)


def test_the_hero_who_has_waited_longest_is_marked(table):
    stage = Stage(table)
    assert "Acts next" not in dashboard(table)
    stage.roll(20, settle=True)
    assert re.findall(r'id="hero-(\d+)" class="card seat next"', dashboard(table)) == [str(stage.bo)]


def test_a_players_claim_is_shown_but_not_the_gms_own_gift(table):
    stage = Stage(table)
    stage.prop(name="Gift")
    table.owner.post(f"/heroes/{stage.ash}/props/", name="Loot", tier=3)
    assert re.findall(r'id="claim-(\d+)"', dashboard(table)) == [str(table.history()[0]["seq"])]


def test_a_split_party_shows_one_scene_at_a_time(table):
    stage = Stage(table)
    cellar = table.gm.post(f"{table.path}/scenes/", title="The cellar", start=True)["id"]
    assert f'id="scene-{cellar}"' in dashboard(table)
    assert dashboard(table).count("Move here") == 2
    assert f'id="scene-{stage.id}"' in dashboard(table, scene=stage.id)
    assert f'id="scene-{cellar}"' in dashboard(table, scene="nonsense")


def test_ending_a_scene_says_what_follows(table):
    stage = Stage(table)
    table.gm.post(f"/heroes/{stage.ash}/harm/", kind="blood", amount=4)
    table.gm.post(f"/heroes/{stage.bo}/disadvantages/", name="Soaked")
    stage.circumstance(name="Fog")
    html = table.gm.browser.get(f"{stage.path}/ending/").text
    for words in ("3 Blood clears", "First Aid for Wounds", "Soaked", 'name="carry"'):
        assert words in html


def test_the_dashboards_queries_do_not_grow_with_the_table(table):
    stage = Stage(table)

    def queries_with_another_hero():
        hero = id_of(ready(table, name="Extra"))
        table.gm.post(f"{stage.path}/join/", hero=hero)
        stage.prop(hero=hero)
        stage.circumstance()
        stage.challenge(pain=4, wedges=4)
        stage.roll(20, hero=hero, settle=True)
        dashboard(table)
        with CaptureQueriesContext(connection) as queries:
            dashboard(table)
        return len(queries)

    first, *later = (queries_with_another_hero() for _ in range(3))
    assert max(later) <= first


def test_no_gnosis_term_shows_in_a_frameworks_campaign(db):
    table = Table("frameworks")
    seen = dashboard(table)
    vera = table.owner.post(f"{table.path}/characters/", name="Vera")["id"]
    scene = table.gm.post(f"{table.path}/scenes/", title="The dock", start=True)["id"]
    table.owner.post(f"/scenes/{scene}/checks/", character=vera, score="Fight")
    pages = [f"{table.path}/{name}/" for name in ("dashboard", "prep", "display", "history", "recap")]
    for page in [*pages, f"/scenes/{scene}/prep/", f"/scenes/{scene}/ending/"]:
        response = table.gm.browser.get(page)
        assert response.status_code == 200
        seen += response.text
    assert "Vera" in seen
    assert not re.findall(r"Hero|Favor|Boon(?!keeper)|Circumstance|Logos|\bGM\b", seen)


def test_the_display_shows_no_secret_even_to_the_gm(table):
    stage = Stage(table)
    stage.roll(20, intent="Climb the wall", settle=True)
    table.gm.patch(f"{stage.path}/", gm_note="Zorblat")
    stage.circumstance(name="Zorblat", hidden=True)
    for name, hidden in (("Zorblat", True), ("Dawn", False)):
        table.gm.post(f"{table.path}/clocks/", name=name, wedges=4, scene=stage.id, hidden=hidden)
    table.gm.post(f"{table.path}/scenes/", title="Zorblat")
    stage.roll(20, intent="Zorblat", hidden=True, person=table.gm)
    link = table.gm.post(f"{table.path}/display-link/")["url"]
    for html in (table.gm.browser.get(f"{table.path}/display/").text, Client().get(link).text):
        assert all(words in html for words in ("The gate", "Dawn", "Climb the wall"))
        assert "Zorblat" not in html
        assert "data-post" not in html


def test_a_display_link_lasts_until_it_is_revoked(table):
    path = f"{table.path}/display-link/"
    link = table.gm.post(path)["url"]
    assert table.gm.post(path)["url"] == table.gm.get(path)["url"] == link
    table.gm.delete(path)
    assert table.gm.get(path)["url"] is None
    assert table.gm.post(path)["url"] != link
    assert Client().get(link).status_code == 404


def test_a_display_link_opens_no_image_of_a_prepared_scene(table):
    scene = table.gm.post(f"{table.path}/scenes/", title="The lair")["id"]
    image = table.gm.api.post(f"/api/v1/scenes/{scene}/image/", {"picture": upload()}).json()["image"]
    address = f"{table.gm.post(f'{table.path}/display-link/')['url']}images/{image}/"
    assert Client().get(address).status_code == 404
    table.gm.post(f"/scenes/{scene}/start/")
    assert Client().get(address).status_code == 200


def test_a_new_scene_casts_every_hero_whose_player_is_here(table):
    ash, bo = id_of(ready(table)), id_of(ready(table, table.other, "Bo"))

    def ticked():
        return [int(hero) for hero in re.findall(r'name="heroes" value="(\d+)" checked', dashboard(table))]

    assert ticked() == [ash, bo]
    table.gm.post(f"{table.path}/sessions/", absent=[table.other.member.id])
    assert ticked() == [ash]
