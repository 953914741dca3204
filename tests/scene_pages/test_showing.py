"""Show it: a page or a picture, on the phones and the table display."""

import pytest
from django.test import Client

from tests.scene_pages.world import can_fetch, give_picture, write
from tests.secrecy.looking import WORD, tellings, undo
from tests.support.table import Table


@pytest.fixture
def page(table):
    return write(table, WORD, summary="A cold man", gm_note="Quokka", hidden=True)


def phone(table, person):
    return person.browser.get(f"{table.path}/play/").text


class Tv:
    """It is opened by its link, with nobody signed in."""

    def __init__(self, table):
        self.url = table.gm.post(f"{table.path}/display-link/")["url"]

    @property
    def html(self):
        return Client().get(self.url).text

    def shows(self, picture):
        served = Client().get(f"{self.url}images/{picture}/").status_code == 200
        assert served == (f"images/{picture}/" in self.html)
        return served


@pytest.mark.parametrize("system", ["gnosis", "frameworks"])
def test_a_page_shown_to_the_table_is_on_every_screen_until_it_is_put_away(db, system):
    table = Table(system)
    page, tv = write(table, WORD, summary="A cold man", gm_note="Quokka", hidden=True), Tv(table)
    showing = table.gm.post(f"/notes/{page}/show/")
    assert table.other.get(f"/notes/{page}/")["title"] == WORD
    for screen in (phone(table, table.owner), phone(table, table.other), tv.html):
        assert ("A cold man" in screen, "Quokka" in screen) == (True, False)

    table.gm.post(f"/showings/{showing['id']}/put-away/")
    assert WORD not in tv.html
    assert "A cold man" in phone(table, table.other)
    assert table.gm.refused(f"/showings/{showing['id']}/put-away/") == (422, "no_change")


def test_the_display_has_a_long_pages_first_paragraphs_and_cuts_no_word(table):
    page = write(table, "Writ", text="![[seal.png]]\n\n**Hear** this.\n\n" + "Forfeiture " * 400)
    table.gm.post(f"/notes/{page}/show/")
    html = Tv(table).html
    assert ">Hear this.</p>" in html
    assert "seal.png" not in html
    assert ">Forfeiture Forfeiture" in html
    assert "Forfeiture…</p>" in html
    assert html.count("Forfeiture") < 70


def test_shown_to_one_player_it_is_on_their_phone_alone(table, page):
    showing = table.gm.post(f"/notes/{page}/show/", to=[table.owner.member.id])
    assert "A cold man" in phone(table, table.owner)
    assert table.owner.get(f"/notes/{page}/")["title"] == WORD
    assert WORD not in phone(table, table.other) + Tv(table).html
    assert not table.other.list(f"{table.path}/history/", kind="shown")
    for path in (f"/notes/{page}/", f"/showings/{showing['id']}/"):
        assert table.other.send("GET", path).status_code == 404


def test_a_picture_gives_nothing_of_its_page_away(table, page):
    picture, tv = give_picture(table, page), Tv(table)
    assert not tv.shows(picture)
    showing = table.gm.post(f"/notes/{page}/show/", picture=picture)
    assert can_fetch(table.other, picture)
    assert tv.shows(picture)
    assert f"/pictures/{picture}/?size=full" in phone(table, table.other)
    for screen in (phone(table, table.other), tv.html):
        assert WORD not in screen
        assert f"/notes/{page}/" not in screen
    assert table.other.send("GET", f"/notes/{page}/").status_code == 404
    assert table.other.get(f"/showings/{showing['id']}/")["note"] is None
    assert table.history(table.other)[0]["data"] == {"showing": showing["id"]}

    undo(table)
    assert not can_fetch(table.other, picture)
    assert not tv.shows(picture)


def test_a_picture_for_one_player_is_served_to_no_other(table, page):
    picture = give_picture(table, page)
    table.gm.post(f"/notes/{page}/show/", picture=picture, to=[table.owner.member.id])
    assert [can_fetch(person, picture) for person in (table.owner, table.other)] == [True, False]


@pytest.mark.parametrize("taken_back", ["undo", "hide", "remove"])
def test_a_page_that_is_taken_back_leaves_every_screen(table, page, taken_back):
    table.gm.post(f"/notes/{page}/show/")
    match taken_back:
        case "undo":
            undo(table)
        case "hide":
            table.gm.post(f"/notes/{page}/hide/")
        case "remove":
            table.gm.delete(f"/notes/{page}/")
    assert "A cold man" not in phone(table, table.other) + Tv(table).html
    assert taken_back == "remove" or not tellings(table)


def test_the_next_thing_shown_or_a_new_scene_clears_the_display(table, page):
    tv = Tv(table)
    table.gm.post(f"/notes/{page}/show/")
    table.gm.post(f"/notes/{write(table, 'The mill')}/show/")
    assert ("The mill" in tv.html, WORD in tv.html) == (True, False)
    table.gm.post(f"{table.path}/scenes/", title="Dusk", start=True)
    assert ("Dusk" in tv.html, "The mill" in tv.html) == (True, False)


def test_bad_input_shows_nothing(table, page):
    of_another = give_picture(table, write(table, "The mill"))
    for body in ({"to": []}, {"to": [999]}, {"picture": of_another}):
        assert table.gm.refused(f"/notes/{page}/show/", **body)[0] == 400
