"""Pictures in a page's texts, and their copies."""

from io import BytesIO

import pytest
from PIL import Image

from campaign.models import Picture
from tests.support.audit import audited
from tests.wiki.heavy_pictures import progressive_jpeg
from tests.wiki.pictures import drawing, saved, upload
from tests.world.cast import note
from wiki.reader import Reader


def add(person, path, name="harbour.png", content=None):
    with audited():
        response = person.api.post(f"/api/v1{path}/pictures/", {"picture": upload(content, name)})
    assert response.status_code == 201, response.content
    return response.json()


def sees(person, page, picture):
    """Listing, serving and drawing must agree."""
    listed = picture["id"] in [each["id"] for each in person.list(f"{page}/pictures/")]
    served = person.browser.get(f"/pictures/{picture['id']}/?size=thumb").status_code == 200
    by_token = person.send("GET", f"{page}/pictures/{picture['id']}/").status_code == 200
    drawn = "<img" in Reader(person.member).html(f"![[{picture['name']}]]")
    assert listed == served == by_token == drawn
    return served


@pytest.fixture
def page(table):
    return f"/notes/{note(table)}"


def test_players_see_a_picture_only_while_the_text_shows_it(table, page):
    picture = add(table.gm, page)
    assert picture == {
        "id": picture["id"],
        "name": "harbour.png",
        "width": 120,
        "height": 80,
        "reduced": False,
    }
    assert (sees(table.gm, page, picture), sees(table.owner, page, picture)) == (True, False)
    table.gm.patch(f"{page}/", gm_note="![[harbour.png]]")
    assert not sees(table.owner, page, picture)
    table.gm.post(f"{page}/reveal-secret/")
    assert sees(table.owner, page, picture)
    table.gm.patch(f"{page}/", text="Boats")
    assert not sees(table.owner, page, picture)


def test_a_picture_that_is_added_after_its_name_was_written_shows(table, page):
    table.gm.patch(f"{page}/", text="![[Harbour.PNG|200]]")
    assert sees(table.owner, page, add(table.gm, page))


def test_a_picture_in_a_secret_is_for_those_who_were_told(table, page):
    picture = add(table.gm, page)
    secret = table.gm.post(f"{page}/secrets/", text="![[harbour.png]]")["id"]
    assert not sees(table.owner, page, picture)
    table.gm.post(f"/secrets/{secret}/reveal/", to=[table.owner.member.id])
    assert (sees(table.owner, page, picture), sees(table.other, page, picture)) == (True, False)
    table.gm.post(f"/secrets/{secret}/hide/")
    assert not sees(table.owner, page, picture)


def test_a_player_who_guesses_a_name_or_an_id_gets_nothing(table, page):
    picture = add(table.gm, page)
    table.gm.patch(f"{page}/", text="![[harbour.png]]")
    table.gm.patch(f"{page}/", text="", gm_note="![[harbour.png]]")
    note(table, "Mine", by=table.owner, text="![[harbour.png]]")
    table.owner.patch(f"{page}/", text="![[harbour.png]]")
    table.gm.patch(f"{page}/", text="![[harbour.png]] A typo mended.")
    assert table.owner.refused(f"{page}/", "PATCH", main_picture=picture["id"]) == (400, "invalid")
    assert not sees(table.owner, page, picture)
    assert add(table.owner, page)["name"] == "harbour.png"


def test_the_gm_can_show_a_secret_pages_picture_on_another_page(table, page):
    picture = add(table.gm, f"/notes/{note(table, 'The Vault', hidden=True)}")
    table.gm.patch(f"{page}/", text="![[harbour.png]]")
    assert sees(table.owner, page, picture)


def test_a_picture_for_a_new_page_goes_to_it_when_it_is_saved(table):
    inside, main = add(table.owner, table.path), add(table.owner, table.path)
    assert main["name"] == "harbour 2.png"
    written = table.owner.post(
        f"{table.path}/notes/", title="Docks", text="![[harbour.png]]", main_picture=main["id"]
    )
    assert written["image"] == main["id"]
    assert sees(table.other, f"/notes/{written['id']}", inside)
    assert len(table.owner.list(f"/notes/{written['id']}/pictures/")) == 2


@pytest.mark.parametrize(("sent", "kept"), [("[NPC] a|b #1.JPG", "NPC a b 1.JPG"), ("blob", "blob.webp")])
def test_any_files_name_becomes_one_that_a_link_can_hold(table, page, sent, kept):
    picture = add(table.gm, page, sent)
    assert picture["name"] == kept
    assert sees(table.gm, page, picture)


def test_a_locked_page_takes_no_picture_from_a_player(table, page):
    table.gm.patch(f"{page}/", locked=True)
    assert table.owner.api.post(f"/api/v1{page}/pictures/", {"picture": upload()}).status_code == 403


@pytest.mark.slow
def test_a_picture_that_cannot_be_kept_whole_says_so(table, page):
    picture = add(table.gm, page, content=progressive_jpeg(8000, 8000))
    assert (picture["width"], picture["reduced"]) == (2000, True)


def served(person, picture, size=""):
    response = person.browser.get(f"/pictures/{picture['id']}/", {"size": size} if size else {})
    assert response["Picture-Size"] == "2000x1000"
    return Image.open(BytesIO(response.content)).size


def test_each_size_is_served_and_an_older_picture_gets_its_copies_when_asked(table, page):
    picture = add(table.gm, page, content=saved(drawing((2000, 1000))))
    expected = {"": (1600, 800), "full": (2000, 1000), "small": (480, 240), "thumb": (160, 160)}
    assert {size: served(table.gm, picture, size) for size in expected} == expected
    Picture.objects.update(small=b"", thumb=b"")
    assert served(table.gm, picture, "thumb") == (160, 160)
    assert Picture.objects.get().small
    assert (
        Image.open(BytesIO(table.gm.send("GET", f"{page}/pictures/{picture['id']}/").content)).width == 2000
    )
    assert '?size=small"' in Reader(table.gm.member).html("![[harbour.png|200]]")
