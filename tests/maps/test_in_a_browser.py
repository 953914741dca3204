import pytest
from playwright.sync_api import expect

from tests.maps.cast import upload_picture
from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.wiki.pictures import drawing, saved


def label(page, words):
    return page.locator(".pin-label, .knot-name").filter(has_text=words)


def picture_box(page):
    return page.locator("#stage img").first.bounding_box()


def tap_picture(page, x, y):
    box = picture_box(page)
    # Or it would be half of a double tap, which zooms.
    page.wait_for_timeout(250)
    page.touchscreen.tap(box["x"] + x * box["width"], box["y"] + y * box["height"])


def slide(thing, *moments):
    """Each moment has a place for each finger, counted from the thing's middle."""
    box, touch = thing.bounding_box(), thing.page.context.new_cdp_session(thing.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for number, places in enumerate(moments):
        fingers = [{"x": x + right, "y": y + down} for right, down in places]
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pinch_out(page):
    slide(page.locator("#stage"), *([(-gap, 0), (gap, 0)] for gap in (20, 60, 140)))


def drag(thing, right, down):
    slide(thing, *([(right * share, down * share)] for share in (0, 0.5, 1)))


def a_coast(server):
    """Gives a GM, a player, and the path of a page with a picture."""
    gm, player = server.account("Greta"), server.account("Olive")
    coast = gm.post(f"/campaigns/{server.campaign(gm, player)}/notes/", title="Coast")["id"]
    upload_picture(gm, coast, saved(drawing((1200, 800))))
    return gm, player, f"/notes/{coast}"


def test_the_gm_pins_by_finger_and_by_keyboard_while_a_player_watches(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    notes = f"/campaigns/{server.campaign(gm, player)}/notes/"
    coast, mill = (gm.post(notes, title=title, summary=f"About {title}")["id"] for title in ("Coast", "Mill"))
    upload_picture(gm, coast, saved(drawing((2400, 1600))))
    mine, theirs = screens.phone(gm, reduced_motion="reduce"), screens.phone(player)
    theirs.goto(f"/notes/{coast}/map/")
    mine.goto(f"/notes/{coast}/")
    mine.locator(".note-actions summary").tap()
    mine.get_by_role("link", name="Make it a map").tap()
    mine.wait_for_selector("[data-drawn]")

    press(mine, "Add a pin")
    tap_picture(mine, 0.2, -0.1)
    expect(mine.get_by_text("That is off the picture.")).to_be_visible()
    tap_picture(mine, 0.25, 0.3)
    mine.get_by_label("Its page").press_sequentially("Mi")
    mine.get_by_role("option", name="Mill").tap()
    expect(mine.get_by_label("it starts hidden")).to_be_hidden()
    press(mine, "Place the pin")
    label(theirs, "Mill").tap()
    expect(theirs.locator("#stage-card")).to_contain_text("About Mill")
    [first] = gm.list(f"/notes/{coast}/pins/")
    assert (first["x"], first["y"], first["note"]) == pytest.approx((0.25, 0.3, mill), abs=0.01)

    mine.get_by_role("button", name="Add a pin").press("Enter")
    before = picture_box(mine)["x"]
    mine.keyboard.press("ArrowRight")
    mine.wait_for_function(
        "x => document.querySelector('#stage img').getBoundingClientRect().x < x - 79", arg=before
    )
    mine.keyboard.press("Enter")
    mine.keyboard.type("Cave")
    expect(mine.get_by_label("it starts hidden")).to_be_checked()
    mine.keyboard.press("Enter")
    expect(mine.locator("#stage-card")).to_contain_text("Cave")
    mine.get_by_role("button", name="Cave").press("Enter")
    expect(mine.locator("#stage-card")).to_be_focused()
    second = gm.list(f"/notes/{coast}/pins/")[1]
    assert second["x"] > 0.65
    assert second["note"] != mill
    for check in (assert_accessible, assert_no_sideways_scroll):
        check(mine)
    expect(label(theirs, "Cave")).to_have_count(0)
    mine.get_by_role("button", name="Reveal the page").press("Enter")
    expect(label(theirs, "Cave")).to_have_count(1)
    expect(mine.locator("#stage-card")).to_be_focused()

    press(mine, "Move", exact=True)
    press(mine, "Show it all")
    tap_picture(mine, 0.6, 0.8)
    expect(mine.get_by_text("Pin moved")).to_be_visible()
    assert gm.get(f"/pins/{second['id']}/")["y"] == pytest.approx(0.8, abs=0.01)

    gm.post(f"/pins/{first['id']}/hide/")
    expect(theirs.locator("#stage-card")).to_be_hidden()
    small = label(theirs, "Cave").bounding_box()["height"]
    expect(theirs.locator("#stage img")).to_have_count(1)
    pinch_out(theirs)
    expect(theirs.locator("#stage img[src$='size=full']")).to_have_js_property("naturalWidth", 2400)
    assert label(theirs, "Cave").bounding_box()["height"] == pytest.approx(small, abs=0.5)

    gm.post(f"/notes/{coast}/show/")
    gm.post(f"/notes/{coast}/pins/", x=0.61, y=0.8, label="Cave mouth")
    television = screens.laptop(server=server)
    television.goto(gm.post(notes.replace("notes", "display-link"))["url"])
    expect(television.locator(".still-label:not(.crowded)")).to_have_text(["Cave"])
    drawn, dot = (
        television.locator(each).first.bounding_box()
        for each in (".still img", ".still-pins circle:not(.crowded)")
    )
    assert (dot["x"] + dot["width"] / 2 - drawn["x"]) / drawn["width"] == pytest.approx(0.6, abs=0.01)
    assert_accessible(television)
    gm.post(f"/notes/{coast}/hide/")
    expect(theirs.get_by_text("This map is no longer here")).to_be_visible()


def test_the_gm_drags_only_the_chosen_pin_and_a_failed_drag_puts_it_back(server, screens):
    gm, player, coast = a_coast(server)
    pin = f"/pins/{gm.post(f'{coast}/pins/', x=0.3, y=0.3, label='Well')['id']}/"
    mine, theirs = screens.phone(gm, reduced_motion="reduce"), screens.phone(player, reduced_motion="reduce")

    def drawn_at(page):
        head, box = page.locator(".pin .pin-head").bounding_box(), picture_box(page)
        return pytest.approx((head["x"] + head["width"] / 2 - box["x"]) / box["width"], abs=0.01)

    def choose(page):
        label(page, "Well").tap()
        expect(page.locator("#stage-card")).to_contain_text("Well")

    for page in (mine, theirs):
        page.goto(f"{coast}/map/")
    choose(theirs)
    for page in (mine, theirs):
        drag(page.locator(".pin .pin-head"), 40, 0)
        assert drawn_at(page) == 0.3

    choose(mine)
    head = mine.locator(".pin .pin-head")
    drag(head, 0, -150)
    expect(mine.locator(".toast").get_by_text("That is off the picture.")).to_be_visible()
    mine.context.set_offline(True)
    drag(head, 60, 0)
    expect(mine.locator(".toast").get_by_text("The connection was lost")).to_be_visible()
    assert (drawn_at(mine), gm.get(pin)["x"], gm.get(pin)["y"]) == (0.3, 0.3, 0.3)
    mine.context.set_offline(False)
    drag(head, picture_box(mine)["width"] / 5, 0)
    expect(mine.get_by_text("Pin moved")).to_be_visible()
    assert gm.get(pin)["x"] == pytest.approx(0.5, abs=0.01)
    expect(theirs.locator("[data-pin]")).to_contain_text("(top)")
    assert drawn_at(theirs) == 0.5


def test_a_second_pin_is_dragged_while_the_first_move_is_on_its_way(server, screens):
    gm, _, coast = a_coast(server)
    for x, name in ((0.2, "Well"), (0.7, "Ford")):
        gm.post(f"{coast}/pins/", x=x, y=0.2, label=name)
    phone, held = screens.phone(gm, reduced_motion="reduce"), []
    phone.route("**/do/pins/*/edit/", lambda request: held.append(request))
    phone.goto(f"{coast}/map/")
    for name in ("Well", "Ford"):
        label(phone, name).tap()
        expect(phone.locator("#stage-card")).to_contain_text(name)
        with phone.expect_request("**/do/pins/*/edit/"):
            drag(phone.locator(".chosen .pin-head"), 0, picture_box(phone)["height"] / 4)
        phone.wait_for_timeout(300)
    for request in held:
        request.continue_()
    expect(phone.locator("[data-pin]").filter(has_text="top")).to_have_count(0)
    assert [pin["y"] for pin in gm.list(f"{coast}/pins/")] == pytest.approx([0.45, 0.45], abs=0.02)


def test_typing_a_known_title_hides_nothing_and_changing_a_pin_reveals_nothing(server, screens):
    gm, player, coast = a_coast(server)
    laptop = screens.laptop(gm)
    laptop.goto(f"{coast}/map/")
    press(laptop, "Add a pin")
    press(laptop, "At the cross")
    laptop.keyboard.type("coast\n")
    press(laptop, "Change the pin")
    [pin] = player.list(f"{coast}/pins/")
    laptop.get_by_role("textbox", name="Label").fill("Harbour")
    gm.post(f"/pins/{pin['id']}/hide/")
    press(laptop, "Save")
    expect(label(laptop, "Harbour")).to_be_visible()
    assert player.list(f"{coast}/pins/") == []


def test_a_map_is_fitted_to_a_sheet_of_paper(server, screens):
    _, player, coast = a_coast(server)
    laptop = screens.laptop(player, reduced_motion="reduce")
    laptop.goto(f"{coast}/map/")
    press(laptop, "Zoom in")
    note_its_size = "img => addEventListener('beforeprint', () => onPaper = img.getBoundingClientRect())"
    laptop.locator("#stage img").evaluate(note_its_size)
    laptop.pdf(format="A4")
    # In pixels. A4 is 794 wide.
    assert 550 < laptop.evaluate("onPaper.width") < 650
    assert picture_box(laptop)["width"] > 900


def test_a_long_list_of_pins_is_narrowed_and_stays_so_through_an_update(server, screens):
    gm, player, coast = a_coast(server)
    for number, name in enumerate(["Élder Gate", *(f"Cairn {number}" for number in range(12))]):
        gm.post(f"{coast}/pins/", x=number / 20 + 0.2, y=0.6, label=name)
    phone = screens.phone(player)
    phone.goto(f"{coast}/map/")
    phone.get_by_label("Find a pin").fill("elder")
    gm.post(f"{coast}/pins/", x=0.7, y=0.1, label="Ford")
    gm.post(f"{coast}/pins/", x=0.5, y=0.1, label="The elder tree")
    expect(phone.locator(".atlas-name:visible")).to_have_text(["Élder Gate", "The elder tree"])
    expect(phone.locator(".pin-label:visible")).to_have_text(["Élder Gate", "The elder tree"])
    phone.get_by_label("Find a pin").fill("nowhere")
    expect(phone.get_by_text("No pin has that name.")).to_be_visible()
    assert_accessible(phone)


def test_a_label_goes_above_its_pin_to_leave_room_for_a_neighbour(server, screens):
    gm, player, coast = a_coast(server)
    for y, name in ((0.4, "Belfry"), (0.58, "Crypt")):
        gm.post(f"{coast}/pins/", x=0.5, y=y, label=name)
    phone = screens.phone(player)
    phone.goto(f"{coast}/map/")
    expect(phone.locator(".pin-label:visible")).to_have_text(["Belfry", "Crypt"])


def test_the_gm_adds_a_secret_relation_and_tells_it_from_the_web(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    notes = f"/campaigns/{server.campaign(gm, player)}/notes/"
    reeve, cult = (gm.post(notes, title=title, kind="person")["id"] for title in ("Reeve", "Cult"))
    mine, theirs = screens.laptop(gm), screens.phone(player)
    theirs.goto(f"/notes/{reeve}/")
    theirs.get_by_role("link", name="Web").tap()
    mine.goto(f"/notes/{reeve}/web/")
    press(mine, "Add a relation")
    mine.get_by_role("textbox", name="Relation").fill("Serves")
    mine.get_by_role("textbox", name="To whom").fill("cult")
    mine.get_by_role("option", name="Cult").click()
    mine.get_by_label("A secret, until you tell it").check()
    press(mine, "Add it")
    expect(mine.locator(".strand-name")).to_contain_text("Serves")
    label(mine, "Cult").click()
    assert_accessible(mine)
    expect(label(theirs, "Cult")).to_have_count(0)
    press(mine, "Tell the table")
    expect(mine.locator("#stage-card")).to_contain_text("The table knows")
    theirs.get_by_role("button", name="Find Cult in the web").tap()
    for check in (assert_accessible, assert_no_sideways_scroll):
        check(theirs)
    theirs.get_by_role("link", name="Centre here").tap()
    expect(theirs.get_by_role("heading", level=1)).to_have_text("The web of Cult")
    label(theirs, "Cult").tap()
    theirs.get_by_role("link", name="Open").tap()
    theirs.wait_for_url(f"**/notes/{cult}/")


def test_a_tags_web_is_tended_by_finger_and_a_lost_request_acts_once(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    path = f"/campaigns/{server.campaign(gm, player)}"
    for title, hidden in (("Reeve", False), ("Spy", True)):
        gm.post(f"{path}/notes/", title=title, kind="person", tags=["law"], hidden=hidden)
    mine, theirs = screens.phone(gm), screens.phone(player)
    for phone in (mine, theirs):
        phone.goto(f"{path}/notes/?tag=law")
        phone.get_by_role("link", name="Its web").tap()
    label(mine, "Spy").tap()
    expect(theirs.locator(".knot-name")).to_have_text(["Reeve"])
    mine.get_by_role("button", name="Reveal the page").tap()
    expect(label(theirs, "Spy")).to_have_count(1)

    mine.get_by_role("button", name="Relation").tap()
    mine.get_by_role("textbox", name="Relation").fill("Watches")
    mine.get_by_role("textbox", name="To whom").fill("ree")
    mine.get_by_role("option", name="Reeve").tap()
    mine.context.set_offline(True)
    mine.get_by_role("button", name="Add it").tap()
    expect(mine.get_by_role("dialog")).to_contain_text("The connection was lost")
    mine.context.set_offline(False)
    mine.get_by_role("button", name="Add it").tap()
    expect(theirs.locator(".strand-name")).to_contain_text("Watches")
    assert [each["name"] for each in player.list(f"{path}/relations/")] == ["Watches"]


def test_each_button_on_a_pins_card_reaches_the_players_map(server, screens):
    gm, player, coast = a_coast(server)
    gm.post(f"{coast}/pins/", x=0.3, y=0.3, label="Well")
    mine, theirs = screens.phone(gm), screens.phone(player)
    for phone in (mine, theirs):
        phone.goto(f"{coast}/map/")
    expect(label(theirs, "Well")).to_have_count(1)
    label(mine, "Well").tap()
    for button, count in (("Hide the pin", 0), ("Reveal the pin", 1), ("Remove the pin", 0)):
        # Reveal takes the place of Hide, and a second tap there too soon is taken for a slip.
        mine.wait_for_timeout(700)
        mine.get_by_role("button", name=button).tap()
        expect(label(theirs, "Well")).to_have_count(count)
    mine.locator(".toast").filter(has_text="Pin removed").get_by_role("button", name="Undo").tap()
    mine.get_by_role("dialog").get_by_role("button", name="Undo").tap()
    expect(label(theirs, "Well")).to_have_count(1)
