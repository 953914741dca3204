"""The history names a page for those who may see it, and a page or a sheet lists the narration about it."""

import re

from django.utils.html import strip_tags

from tests.frameworks.cast import Game
from tests.support.play import Stage
from tests.wiki.cast import ids, secret
from tests.world.cast import note


def feed(table, person):
    html = person.browser.get(f"{table.path}/feed/").text
    return [" ".join(strip_tags(body).split()) for body in re.findall(r'entry-body">(.*?)</div>', html, re.S)]


def said(person, path):
    return re.findall(r'<p dir="auto">(.*?)</p>', person.browser.get(f"{path}said/").text)


def test_an_entry_has_its_pages_title_as_it_now_is_for_whoever_sees_it(table):
    page = note(table, "Mill")
    assert feed(table, table.other)[0] == "Greta writes the page Mill."
    table.gm.post(f"/notes/{page}/hide/", to=ids(table.other))
    table.gm.patch(f"/notes/{page}/", title="<Lair>")
    assert feed(table, table.owner)[:2] == [
        "Greta edits the page &lt;Lair&gt;.",
        "Greta writes the page &lt;Lair&gt;.",
    ]
    assert feed(table, table.other)[0] == "Greta writes a page of the notes."
    assert f"/notes/{page}/" not in table.other.browser.get(f"{table.path}/feed/").text


def test_a_told_secret_says_whose_it_is_unless_the_page_is_a_secret_too(table):
    told = secret(table, note(table, "Reeve"), "He lies", to=[table.owner])
    secret(table, note(table, "Rider", hidden=True), "He rides", to=[table.owner])
    assert feed(table, table.owner)[:2] == [
        "Greta tells Olive a secret: “He rides”",
        "Greta tells Olive a secret: “He lies” (Reeve)",
    ]
    assert table.owner.get(f"/secrets/{told}/")["text"] == "He lies"
    assert table.other.send("GET", f"/secrets/{told}/").status_code == 404


def test_narration_is_listed_where_its_links_lead(table):
    stage = Stage(table)
    page = note(table, "Reeve", aliases=["Old Tom"])
    for text in ("[[Ash]] bows to [[old tom|him]]", "Ash and the Reeve see [[Bo]]", "[[Reeve]] slips"):
        last = table.gm.post(f"{stage.path}/narration/", text=text)["seq"]
    table.gm.post(f"{table.path}/history/{last}/undo/")
    for path in (f"/heroes/{stage.ash}/", f"/notes/{page}/"):
        assert f'hx-get="{path}said/"' in table.other.browser.get(path).text
        assert said(table.other, path) == ["Ash bows to him"]
    stage.roll(30, person=table.gm, hidden=True)
    [roll] = table.gm.list(f"{stage.path}/rolls/")
    table.gm.post(f"/rolls/{roll['id']}/settle/", narration="[[Reeve]] sees it")
    assert "Reeve sees it" in said(table.gm, f"/notes/{page}/")[0]
    assert said(table.other, f"/notes/{page}/") == ["Ash bows to him"]


def test_a_character_lists_the_latest_ten(db):
    game = Game()
    for step in range(11):
        game.gm.post(f"/scenes/{game.scene}/narration/", text=f"[[Wren]] {step}")
    assert said(game.owner, game.sheet) == [f"Wren {step}" for step in range(10, 0, -1)]


def test_a_link_in_a_heros_story_is_a_mention(table):
    stage = Stage(table)
    page = note(table, "Reeve")
    table.owner.patch(f"/heroes/{stage.ash}/", vice="Dicing with the [[Reeve]]")
    assert "Hero: <bdi>Ash</bdi>" in table.other.browser.get(f"/notes/{page}/").text
