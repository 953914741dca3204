"""Quick find, a page over the screen, completion in play, and the zoom."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.wiki.pictures import drawing, saved

ADD_PAGES = """
from campaign.recording.deriving import derive_missing
author = Member.objects.filter(campaign=id, role="gm").get()
firsts = "Amber Brine Cinder Dusk Ember Flint Gull Heron Iron Juniper Kelp Lantern Moth Nettle Otter".split()
lasts = "Quay Lane Warden Guild Bell Stair Widow Ledger Chapel Ford Cutter Oath Market Well Tower".split()
lasts += "Ferry Scribe Pact Cellar Light".split()
kinds = ["person", "place", "faction", "item", "lore"]
titles = [f"{first} {last}" for first in firsts for last in lasts]
Note.objects.bulk_create(
    Note(campaign_id=id, author=author, title=title, kind=kinds[place % 5], summary="Known to every boatman.")
    for place, title in enumerate(titles)
)
derive_missing(id)
result = len(titles)
"""


@pytest.fixture
def game(server):
    gm, player = server.account("Greta"), server.account("Olive")
    path = f"/campaigns/{server.campaign(gm, player)}"
    gm.post(f"{path}/notes/", title="Old Mill", kind="place", text="Its wheel turns at night.")
    about = {"kind": "person", "summary": "Sings on the quay, and hears everything."}
    gm.post(f"{path}/notes/", title="Élodie Marsh", text="She lodges at the [[Old Mill]].", **about)
    scene = gm.post(f"{path}/scenes/", title="Low tide")["id"]
    gm.post(f"/scenes/{scene}/start/")
    gm.post(f"/scenes/{scene}/narration/", text="[[Élodie Marsh]] waves.")
    return gm, player, path


def test_any_of_300_pages_is_a_few_letters_away_by_keyboard_and_by_finger(server, screens, game):
    gm, player, path = game
    assert server.python(ADD_PAGES, id=int(path.split("/")[-1])) == 300
    laptop = screens.laptop(gm)
    laptop.goto(f"{path}/dashboard/")
    laptop.keyboard.press("Control+k")
    # With no pause, so the script may not have come yet.
    laptop.keyboard.type("elo")
    laptop.keyboard.press("Enter")
    page = laptop.get_by_role("dialog", name="Élodie Marsh")
    expect(page).to_contain_text("She lodges")
    assert laptop.url.endswith("/dashboard/")
    assert_accessible(laptop)
    laptop.keyboard.press("/")
    laptop.keyboard.type("her w")
    expect(laptop.get_by_role("option", selected=True)).to_contain_text("Heron Well")
    assert_accessible(laptop)
    laptop.keyboard.press("ArrowDown")
    laptop.keyboard.press("Enter")
    laptop.get_by_role("dialog", name="Heron Widow").get_by_role("button", name="Back").click()
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Lock it").click()
    expect(page).to_contain_text("Locked")
    laptop.keyboard.press("Escape")
    expect(laptop.get_by_role("dialog")).to_have_count(0)

    phone = screens.phone(player)
    phone.goto(f"{path}/play/")
    phone.get_by_role("button", name="Find").tap()
    phone.keyboard.type("ott")
    option = phone.get_by_role("option", name="Otter Bell")
    expect(option).to_be_visible()
    assert_accessible(phone)
    option.tap()
    expect(phone.get_by_role("dialog", name="Otter Bell")).to_be_visible()
    assert_no_sideways_scroll(phone)


@pytest.mark.smoke
def test_a_finger_completes_a_link_in_narration_and_reading_a_page_loses_nothing(screens, game):
    _, player, path = game
    phone = screens.phone(player)
    phone.goto(f"{path}/play/")
    say = phone.get_by_label("Add to the story")
    say.tap()
    phone.keyboard.type("I row to @old")
    expect(phone.get_by_role("option", name="Make the page “old”")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("option", name="Old Mill").tap()
    phone.keyboard.type(" with [[Tam Reed")
    phone.get_by_role("option", name="Make the page “Tam Reed”").tap()
    expect(phone.get_by_text("“Tam Reed” is now a page")).to_be_visible()
    typed = "I row to [[Old Mill]] with [[Tam Reed]]"
    expect(say).to_have_value(typed)
    expect(say).to_be_focused()

    phone.get_by_role("link", name="Élodie Marsh").first.tap()
    phone.get_by_role("dialog").get_by_role("link", name="Old Mill").first.tap()
    expect(phone.get_by_role("dialog", name="Old Mill")).to_contain_text("Its wheel turns")
    assert_accessible(phone)
    phone.get_by_role("dialog").get_by_role("button", name="Close").tap()
    expect(say).to_have_value(typed)
    phone.get_by_role("button", name="Post").tap()
    expect(phone.get_by_role("link", name="Tam Reed")).to_have_attribute("href", re.compile(r"/notes/\d+/$"))


def test_going_back_closes_a_picture_then_each_page_and_only_then_leaves_play(screens, game):
    gm, player, path = game
    mill = next(page for page in gm.get(f"{path}/notes/")["results"] if page["title"] == "Old Mill")
    files = {"picture": ("mill.png", saved(kind="PNG"))}
    gm.api.post(f"/notes/{mill['id']}/image/", files=files).raise_for_status()
    phone = screens.phone(player)
    phone.goto(f"{path}/history/")
    phone.goto(f"{path}/play/")
    link = phone.get_by_role("link", name="Élodie Marsh").first
    link.tap()
    phone.get_by_role("dialog").get_by_role("link", name="Old Mill").first.tap()
    phone.get_by_role("dialog", name="Old Mill").locator("[data-zoom]").tap()
    expect(phone.locator("dialog.zoom")).to_be_visible()
    for left in (["Old Mill"], ["Élodie Marsh"], []):
        phone.go_back()
        expect(phone.locator("dialog[open]")).to_have_count(len(left))
        expect(phone.locator("dialog[open] h1")).to_have_text(left)
        assert phone.url.endswith("/play/")

    for _ in range(2):
        link.tap()
        phone.get_by_role("dialog").get_by_role("button", name="Close").tap()
    phone.evaluate("history.back()")
    expect(phone).to_have_url(re.compile("/history/$"))


def test_a_long_handout_is_legible_zooms_and_has_paper_behind_it_in_the_dark(screens, game):
    gm, player, path = game
    page = gm.post(f"{path}/notes/", title="The Writ", text="![[writ.png]]")["id"]
    ink = drawing((1080, 7000)).convert("RGBA")
    ink.paste((0, 0, 0, 0), (0, 200, 1080, 400))
    files = {"picture": ("writ.png", saved(ink, "PNG"))}
    gm.api.post(f"/notes/{page}/pictures/", files=files).raise_for_status()
    phone = screens.phone(player, color_scheme="dark")
    phone.goto(f"/notes/{page}/")
    inline = phone.get_by_role("img", name="writ.png")
    expect(inline).to_have_css("background-color", "rgb(255, 250, 240)")
    assert inline.bounding_box()["width"] > 300
    inline.tap()
    large = phone.locator("dialog img[src$='size=full']")
    expect(large).to_have_js_property("naturalWidth", 1080)
    assert large.bounding_box() | {"height": 0} == {"x": 0, "y": 0, "width": 390, "height": 0}
    assert_accessible(phone)
    phone.keyboard.press("+")
    expect(large).to_have_js_property("clientWidth", 624)
    phone.get_by_role("button", name="Close").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)


def test_a_long_handout_that_is_shown_fills_the_tv_in_columns_and_a_phone_with_its_top(screens, game):
    gm, player, path = game
    page = gm.post(f"{path}/notes/", title="The Writ", hidden=True)["id"]
    files = {"picture": ("writ.png", saved(drawing((1080, 7000)), "PNG"))}
    picture = gm.api.post(f"/notes/{page}/image/", files=files).json()["image"]
    phone, tv = screens.phone(player), screens.laptop(viewport={"width": 1280, "height": 720})
    phone.goto(f"{path}/play/")
    tv.goto(gm.post(f"{path}/display-link/")["url"])
    with tv.expect_response(f"**/images/{picture}/") as fetched:
        gm.post(f"/notes/{page}/show/", picture=picture)
    assert fetched.value.ok
    columns = tv.locator(".showing svg")
    expect(columns).to_have_count(3)
    boxes = columns.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    assert all(box["width"] > 250 and box["right"] <= 1280 and box["bottom"] <= 720 for box in boxes)
    spans = columns.evaluate_all(
        "all => all.map(({ viewBox: { baseVal: box } }) => [box.y, box.y + box.height])"
    )
    assert spans == [[0, 2405], [2297, 4702], [4595, 7000]]
    top = phone.get_by_role("img", name="The picture that was shown")
    expect(top).to_have_css("object-fit", "cover")
    assert top.bounding_box()["width"] > 300
