"""Getting a group to the table, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.evening import found_a_campaign

LONG_NAME = "عبد الرحمن " + "Wolfeschlegelsteinhausenbergerdorff" * 4


def assert_usable(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_a_gm_founds_a_campaign_and_a_player_joins_pauses_and_moves_seat(start_server, screens):
    server = start_server()
    gm = screens.laptop(server=server)
    invite = found_a_campaign(gm, server)
    expect(gm.get_by_role("img", name="Invite link, as a QR code")).to_be_visible()

    phone = screens.phone(server=server)
    phone.goto(invite)
    phone.get_by_label("Your name").fill("Olive")
    assert_usable(phone)
    phone.get_by_role("button", name="Join the table").dblclick()
    expect(phone).to_have_url(re.compile("/home/$"))
    expect(gm.locator("#seats li")).to_have_count(2)

    phone.goto(gm.url.replace("/table/", "/session-zero/"))
    limit = phone.get_by_label("What would you rather not have")
    limit.fill("Drown")
    press(gm, "Pause")
    expect(phone.get_by_role("dialog", name="The game is paused")).to_be_visible()
    assert_usable(phone)
    press(phone, "play on")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    expect(limit).to_have_value("Drown")
    press(phone, "Add without my name")
    expect(phone.locator("#boundaries li")).to_contain_text("Drown")

    gm.locator("#seats summary", has_text="Olive").click()
    press(gm, "Make a link to this seat")
    spare = screens.phone(server=server)
    spare.goto(gm.get_by_role("textbox", name="Link to this seat").input_value())
    press(spare, "Take this seat")
    expect(spare).to_have_url(re.compile("/home/$"))
    expect(phone.get_by_text("not yours to see")).to_be_visible()

    spare.goto(gm.url)
    spare.get_by_role("link", name="Leave the campaign").click()
    assert_usable(spare)
    press(spare, "Leave")
    expect(spare.get_by_role("heading", name="Welcome, Olive")).to_be_visible()
    expect(gm.locator("#seats li")).to_have_count(1)


def test_a_gm_runs_play_sessions_sets_house_rules_and_deletes_the_campaign(server, screens):
    greta = server.account("Greta")
    path = f"/campaigns/{server.campaign(greta, server.account('Olive'))}"
    gm = screens.phone(greta)
    gm.goto(f"{path}/table/")
    gm.get_by_role("checkbox", name="Olive").check()
    press(gm, "Start play session 1")
    expect(gm.locator("#seats")).to_contain_text("Absent")
    gm.get_by_role("checkbox", name="Olive").uncheck()
    expect(gm.locator("#seats")).not_to_contain_text("Absent")
    press(gm, "End play session 1")
    press(gm, "End the evening")
    expect(gm.get_by_role("heading", name="Play session 1", level=1)).to_be_visible()
    gm.goto(f"{path}/table/")
    expect(gm.get_by_role("heading", name="Between play sessions")).to_be_visible()

    gm.goto(f"{path}/house-rules/")
    gm.get_by_label("Starting xp").fill("60")
    greta.patch(f"{path}/", house_rules={"edge_cost": 15})
    gm.get_by_role("group", name="Play with Logos").get_by_label("Off").check()
    press(gm, "Save")
    expect(gm.get_by_text("Changed: usually on")).to_be_visible()
    rules = greta.get(f"{path}/")["house_rules"]
    assert (rules["starting_xp"], rules["edge_cost"], rules["use_logos"]) == (60, 15, False)

    gm.goto(f"{path}/delete/")
    confirmation = gm.get_by_label("Type the campaign's name")
    confirmation.fill("The Salt")
    press(gm, "Delete for good")
    expect(gm.get_by_role("alert")).to_contain_text("The Salt Road")
    confirmation.fill("the salt road")
    press(gm, "Delete for good")
    expect(gm.get_by_role("heading", name="Welcome, Greta")).to_be_visible()


@pytest.mark.parametrize(
    "pages",
    [
        ["{}/table/", "{}/session-zero/", "{}/house-rules/", "{}/delete/"],
        ["/", "/account/", "/account/delete/", "/sign-out/", "/join/gone/"],
    ],
    ids=["campaign", "account"],
)
def test_the_pages_suit_a_small_phone_and_a_long_name(server, screens, pages):
    gm, player = server.account(LONG_NAME), server.account("W" * 200)
    path = f"/campaigns/{server.campaign(gm, player, name=LONG_NAME)}"
    gm.post(f"{path}/boundaries/", text=LONG_NAME)
    gm.post(f"/members/{gm.list(f'{path}/members/')[1]['id']}/link/")
    phone = screens.phone(gm)
    for page in pages:
        phone.goto(page.format(path))
        phone.evaluate("document.querySelectorAll('main details').forEach(part => part.open = true)")
        assert_usable(phone)
