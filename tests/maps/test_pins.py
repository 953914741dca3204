import pytest

from campaign.images import clean_image
from tests.maps.cast import a_map, pin, pins
from tests.secrecy.looking import WORD, latest, numbers, undo
from tests.support.live import OpenPages, display_link
from tests.support.table import Table
from tests.wiki.cast import ids
from tests.wiki.pictures import drawing, saved
from tests.world.cast import note
from wiki.services import pins as services
from wiki.services.notes import change_note_image


def test_a_pin_is_placed_moved_hidden_and_removed_and_each_is_undone(table):
    coast, mill = a_map(table), note(table, "The Mill")
    heard = numbers(table, table.owner)
    made = pin(table, coast, note=mill)
    fields = {"map": coast, "x": 0.25, "y": 0.75, "note": mill, "label": "", "hidden": False, "party": None}
    assert made == {"id": made["id"], **fields}
    path = f"/pins/{made['id']}/"
    for change, seen in (
        (lambda: table.gm.patch(path, x=1, y=0), [made | {"x": 1, "y": 0}]),
        (lambda: table.gm.patch(path, note=None, label="Ruin"), [made | {"note": None, "label": "Ruin"}]),
        (lambda: table.gm.post(f"{path}hide/"), []),
        (lambda: table.gm.delete(path), []),
    ):
        change()
        assert table.owner.list(f"/notes/{coast}/pins/") == seen
        undo(table)
        assert table.owner.list(f"/notes/{coast}/pins/") == [made]
    assert numbers(table, table.owner) == heard


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"x": 1.01}, "off the picture"),
        ({"y": -0.01}, "off the picture"),
        ({"x": "inf"}, "a number from 0 to 1"),
        ({"x": "nan"}, "a number from 0 to 1"),
        ({"x": True}, "a number from 0 to 1"),
        ({"label": " "}, "a page or a label"),
        ({"note": "elsewhere"}, "no such note in this campaign"),
    ],
)
def test_a_bad_pin_gets_a_reason_and_changes_nothing(table, body, reason):
    coast = a_map(table)
    if "note" in body:
        body = {"note": note(Table(prefix="Far "))}
    made, last = pin(table, coast, label="Inn"), latest(table)
    whole = {"x": 0.5, "y": 0.5, "label": "Well"} | body
    for method, path in (("POST", f"/notes/{coast}/pins/"), ("PATCH", f"/pins/{made['id']}/")):
        reply = table.gm.send(method, path, whole)
        assert reply.status_code == 400
        assert reason in reply.json()["detail"]
    assert (table.gm.list(f"/notes/{coast}/pins/"), latest(table)) == ([made], last)


def test_a_pin_needs_a_picture_and_room(table, monkeypatch):
    body = {"x": 0, "y": 0, "label": "Inn"}
    assert table.gm.send("POST", f"/notes/{note(table)}/pins/", body).json()["code"] == "no_picture"
    monkeypatch.setattr(services, "MOST_PINS", 1)
    coast = a_map(table)
    pin(table, coast, label="Well")
    assert table.gm.send("POST", f"/notes/{coast}/pins/", body).json()["code"] == "too_many"


def test_a_title_finds_its_page_or_makes_one_that_a_single_reveal_shows(table):
    coast, mill = a_map(table), note(table, "The Mill")
    known = pin(table, coast, title="the mill")
    assert known["note"] == mill
    new = pin(table, coast, title="The Cave", hide_new_page=True)
    cave = table.gm.get(f"/notes/{new['note']}/")
    assert (cave["kind"], cave["parent"], cave["hidden"]) == ("place", coast, True)
    assert pins(table.owner, coast) == [known["id"]]
    table.gm.post(f"/notes/{cave['id']}/reveal/")
    assert pins(table.owner, coast) == [known["id"], new["id"]]

    pin(table, coast, title="The Weir")
    undo(table)
    assert len(pins(table.gm, coast)) == 2
    assert "The Weir" not in [each["title"] for each in table.gm.list(f"{table.path}/notes/")]


def test_a_pin_reaches_each_screen_just_while_its_viewer_may_see_its_page(table):
    coast, lair = a_map(table), note(table, WORD, hidden=True)
    pin(table, coast, label="Inn")
    table.gm.post(f"/notes/{coast}/show/")
    live = OpenPages(table)
    told, untold = (live.open(each, f"/notes/{coast}/map/") for each in (table.owner, table.other))
    shelf, story = (
        live.open(table.other, f"{table.path}/notes/maps/"),
        live.open(table.other, f"{table.path}/play/"),
    )
    television = live.open(None, display_link(table))
    assert "Inn" in television.text
    live.news()
    pin(table, coast, note=lair)
    pin(table, coast, label=f"{WORD} trap", hidden=True)
    assert not any(live.news().values())

    table.gm.post(f"/notes/{lair}/reveal/", to=ids(table.owner))
    live.news()
    assert [WORD in each.text for each in (told, untold, television)] == [True, False, False]
    assert "1 pin" in shelf.text
    assert str(story.drawn_so_far()).count("<circle r=") == 1
    table.gm.post(f"/notes/{lair}/reveal/")
    live.news()
    assert [WORD in each.text and "trap" not in each.text for each in (untold, television)] == [True, True]
    assert "2 pins" in shelf.text
    assert str(story.drawn_so_far()).count("<circle r=") == 2
    table.gm.post(f"/notes/{coast}/hide/")
    live.news()
    assert not any(WORD in each.text for each in (told, untold, television))
    assert table.owner.list(f"/notes/{lair}/whereabouts/") == []


def test_a_title_is_no_link_and_the_page_that_it_makes_is_hidden_as_asked(table):
    coast, lair, cellar = a_map(table), a_map(table, "Lair", hidden=True), note(table, "Cellar")
    assert cellar not in [pin(table, coast, title=title)["note"] for title in ("Inn/Cellar", "Cellar.md")]

    def is_hidden(on, title, **values):
        return table.gm.get(f"/notes/{pin(table, on, title=title, **values)['note']}/")["hidden"]

    assert (is_hidden(coast, "Weir"), is_hidden(coast, "Ford", hide_new_page=True)) == (False, True)
    assert (is_hidden(lair, "Den"), is_hidden(lair, "Door", hide_new_page=False)) == (True, False)
    assert is_hidden(coast, "Trap", hidden=True)
    assert pin(table, coast, title="Cellar", hide_new_page=True)["id"] in pins(table.owner, coast)


@pytest.mark.parametrize("change", [{"title": f"{WORD} lair"}, {"title": "Mill"}, {"note": None}])
def test_a_pin_that_leaves_its_hidden_page_stays_a_secret(table, change):
    coast, _ = a_map(table), note(table, "Mill")
    secret = pin(table, coast, title="Liar", label="Ritual site", hide_new_page=True)
    table.gm.patch(f"/pins/{secret['id']}/", **change)
    assert pins(table.owner, coast) == []
    assert WORD not in str(table.owner.list(f"{table.path}/notes/"))


def test_a_picture_that_is_shown_alone_or_has_only_secret_pins_is_no_map(table):
    coast = a_map(table)
    secret = pin(table, coast, label=WORD, hidden=True)
    assert table.owner.list(f"{table.path}/maps/") == []
    assert f"/notes/{coast}/map/" not in table.owner.browser.get(f"/notes/{coast}/").text
    table.gm.post(f"/pins/{secret['id']}/reveal/")
    assert [each["id"] for each in table.owner.list(f"{table.path}/maps/")] == [coast]
    table.gm.post(f"/notes/{coast}/show/", picture=table.gm.get(f"/notes/{coast}/")["image"])
    assert WORD not in table.gm.browser.get(f"{table.path}/display/").text


def test_the_story_draws_a_maps_pins_only_while_they_are_few_and_the_display_draws_all(table):
    coast = a_map(table)
    for number in range(30):
        pin(table, coast, label=f"Cairn {number}")
    pin(table, coast, label=WORD, hidden=True)
    table.gm.post(f"/notes/{coast}/show/")

    def dots(person, screen):
        return person.browser.get(f"{table.path}/{screen}/").text.count('<circle r="0.42em">')

    assert dots(table.owner, "play") == 30
    pin(table, coast, label="One more")
    assert (dots(table.owner, "play"), dots(table.gm, "display")) == (0, 31)
    assert "Open the map" in table.owner.browser.get(f"{table.path}/play/").text


def test_pins_outlast_the_picture_and_go_and_come_with_their_page(table):
    coast, mill = a_map(table), note(table, "The Mill")
    made = pin(table, coast, note=mill)
    change_note_image(table.gm.member, coast, None)
    assert "no main picture" in table.gm.browser.get(f"/notes/{coast}/map/").text
    change_note_image(table.gm.member, coast, clean_image(saved(drawing((60, 90)))))
    assert table.owner.list(f"/notes/{coast}/pins/") == [made]
    table.gm.delete(f"/notes/{mill}/")
    assert pins(table.gm, coast) == []
    undo(table)
    assert pins(table.owner, coast) == [made["id"]]


@pytest.mark.parametrize("by_undo", [True, False])
def test_a_player_who_takes_back_their_page_learns_nothing_of_its_pin_and_the_gm_keeps_it(table, by_undo):
    coast, hut = a_map(table), note(table, "Hut", by=table.owner)
    written = latest(table)
    made = pin(table, coast, note=hut, hidden=True)
    if by_undo:
        undo(table, written, table.owner)
    else:
        table.owner.delete(f"/notes/{hut}/")
    assert table.owner.send("GET", f"/notes/{hut}/").status_code == 404
    assert pins(table.gm, coast) == [made["id"]]


def test_where_the_party_is_and_has_been_is_what_each_viewer_knows(table):
    coast = a_map(table)
    town, fort, wood, isle = (note(table, title) for title in ("Town", "Fort", "Wood", "Isle"))
    inn, cellar = note(table, "Inn", parent=town), note(table, "Cellar", parent=fort, hidden=True)
    vault = note(table, "Vault", parent=cellar)
    for page in (town, fort, wood, isle):
        pin(table, coast, note=page)

    def play(place, **more):
        return table.gm.post(f"{table.path}/scenes/", title="A scene", place_note=place, **more)["id"]

    def party(person):
        return [each["party"] for each in person.list(f"/notes/{coast}/pins/")]

    for place, more in ((inn, {}), (vault, {}), (wood, {"hidden_notes": [wood]})):
        table.gm.post(f"/scenes/{play(place, start=True, **more)}/end/")
    play(isle)
    assert party(table.owner) == ["visited", None, None, None]
    assert party(table.gm) == ["visited", "visited", "visited", None]
    play(inn, start=True)
    assert party(table.owner) == ["here", None, None, None]


def test_a_place_shows_its_own_pin_or_that_of_the_nearest_place_that_holds_it(table):
    coast, town = a_map(table), note(table, "Town", kind="place")
    inn = note(table, "Inn", kind="place", parent=town)
    of_town, of_inn = pin(table, coast, note=town), pin(table, coast, note=inn, hidden=True)
    for person, shown, other in ((table.gm, of_inn, of_town), (table.owner, of_town, of_inn)):
        html = person.browser.get(f"/notes/{inn}/").text
        assert f'#at-{shown["id"]}"' in html
        assert f'#at-{other["id"]}"' not in html
