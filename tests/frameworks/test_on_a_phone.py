"""The play screen and its check panel, by touch."""

import pytest
from playwright.sync_api import expect

from tests.frameworks.cast import open_panel
from tests.support.browser import assert_accessible, assert_no_sideways_scroll


class Table:
    """Olive plays Wren, who has Fight 10, on the roof."""

    def __init__(self, server, screens):
        self.screens, self.referee, self.player = screens, server.account("Greta"), server.account("Olive")
        self.path = f"/campaigns/{server.campaign(self.referee, self.player, system='frameworks')}"
        self.roof = self.start("The roof")
        self.wren = self.player.post(f"{self.path}/characters/", name="Wren", scores={"Fight": 10})["id"]

    def start(self, title):
        return f"/scenes/{self.referee.post(f'{self.path}/scenes/', title=title, start=True)['id']}"

    def open(self, page, name="play"):
        page.goto(f"{self.path}/{name}/")
        expect(page.locator("body")).to_have_attribute("data-connected", "")
        return page

    def phone(self, **options):
        return self.open(self.screens.phone(self.player, **options))

    def checks(self, scene=None):
        return self.referee.get(f"{scene or self.roof}/checks/")["results"]


@pytest.fixture
def roof(server, screens):
    return Table(server, screens)


def pick_fight(phone):
    open_panel(phone)
    phone.get_by_role("radio", name="10 Fight").tap()


def roll_button(page):
    return page.get_by_role("button", name="Roll", exact=True)


def places(phone):
    return phone.locator(".check-panel :is(input, button):visible").evaluate_all(
        "controls => controls.map(control => JSON.stringify(control.getBoundingClientRect()))"
    )


@pytest.mark.smoke
def test_a_check_takes_three_taps_and_its_card_and_the_narration_are_in_view(roof):
    for line in range(8):
        roof.referee.post(f"{roof.roof}/narration/", text=f"The wind rises, {line}. What do you do?")
    phone = roof.phone()
    pick_fight(phone)
    roll_button(phone).tap()
    expect(phone.locator(".check-card")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#story").get_by_text("The wind rises, 7")).to_be_in_viewport(ratio=1)
    expect(roll_button(phone)).to_be_hidden()
    assert phone.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert [check["score"] for check in roof.checks()] == ["Fight"]


def test_a_weapons_range_is_rolled_and_enter_throws_no_dice(roof):
    phone = roof.phone()
    pick_fight(phone)
    phone.get_by_role("radio", name="Close").tap()
    expect(phone.locator(".verdict")).to_contain_text("How many areas")
    for label, text in (
        ("Areas away", "5"),
        ("What it is for", "Wing the lookout"),
        ("Real dice, if any", "334"),
    ):
        phone.get_by_label(label).first.tap()
        phone.keyboard.type(text)
        phone.keyboard.press("Enter")
    expect(phone.locator(".verdict")).to_contain_text("8 or under · 26% 0 bonuses, 1 penalty")
    assert roof.checks() == []
    roll_button(phone).tap()
    expect(phone.locator(".check-card")).to_contain_text("Failure by 2")
    (check,) = roof.checks()
    assert (check["range"], check["faces"]) == ({"keyword": "close", "areas": 5}, [3, 3, 4])
    assert check["intent"] == "Wing the lookout"

    # Nothing is left over for the next check, even after a reload.
    for _ in range(2):
        expect(phone.get_by_label("What it is for")).to_have_value("")
        expect(phone.locator("[name=score]:checked")).to_have_count(0)
        phone.reload()


@pytest.mark.parametrize(("width", "height", "text"), [(390, 844, 100), (360, 640, 100), (360, 640, 150)])
def test_nothing_moves_and_the_odds_and_roll_stay_in_sight(roof, width, height, text):
    phone = roof.phone(viewport={"width": width, "height": height})
    phone.evaluate("size => document.documentElement.style.fontSize = `${size}%`", text)
    open_panel(phone)
    verdict, before = phone.locator(".verdict"), places(phone)
    roll_button(phone).tap()
    expect(phone.get_by_role("alert")).to_have_text("Not rolled. Pick a score.")
    assert places(phone) == before
    phone.get_by_role("radio", name="10 Fight").tap()
    expect(verdict).to_contain_text("10 or under")
    expect(phone.get_by_role("alert")).to_have_count(0)
    roof.referee.post(f"{roof.roof}/modifiers/", name="Driving rain", kind="penalty")
    expect(verdict).to_contain_text("8 or under")
    expect(phone.get_by_role("checkbox", name="Target")).to_be_disabled()
    assert places(phone) == before
    phone.get_by_label("Hide from the others").tap()
    for part in (verdict, roll_button(phone)):
        expect(part).to_be_in_viewport(ratio=1)
    assert_no_sideways_scroll(phone)


def test_after_a_lost_reply_trying_again_shows_the_first_check(roof):
    roof.screens.tolerate("ERR_FAILED")
    phone = roof.phone()
    pick_fight(phone)
    phone.get_by_role("checkbox", name="Burst").tap()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.route("**/check-panel/roll/", lose_the_reply, times=1)
    roll_button(phone).tap()
    expect(phone.get_by_text("it will not happen twice")).to_be_visible()
    roll_button(phone).tap()
    expect(phone.get_by_text("had been made already")).to_be_visible()
    (first,) = roof.checks()
    expect(phone.locator(".check-card")).to_contain_text(f"{first['total']} against 8")

    pick_fight(phone)
    roll_button(phone).tap()
    expect(phone.locator(".check-card")).to_have_count(2)


def test_a_slow_preview_is_never_given_up_and_does_not_hold_back_the_roll(roof):
    phone = roof.phone()
    pick_fight(phone)
    expect(phone.locator(".verdict")).to_contain_text("10 or under")
    held, failed = [], []
    phone.route("**/check-panel/?*", lambda route: held.append(route))
    phone.on("requestfailed", lambda request: failed.append(request.url))
    for name in ("Fog", "Rain", "Dusk"):
        roof.referee.post(f"{roof.roof}/modifiers/", name=name, kind="penalty")
        expect(phone.locator("#play-scene")).to_contain_text(name)
    assert (len(held), failed) == (1, [])
    roll_button(phone).tap()
    expect(phone.locator(".check-card")).to_contain_text("against 8")


def test_picks_made_while_a_preview_is_on_its_way_reach_the_odds(roof):
    phone, held = roof.phone(), []
    phone.route("**/check-panel/?*", lambda route: held.append(route))

    def answer_the_one_held():
        phone.wait_for_timeout(300)
        (route,) = held
        held.clear()
        with phone.expect_response(route.request.url):
            route.continue_()

    pick_fight(phone)
    phone.get_by_role("checkbox", name="Sundry").tap()
    answer_the_one_held()
    phone.get_by_label("Check 3").select_option("Move")
    answer_the_one_held()
    phone.get_by_label("Check 4").select_option("Sneak")
    answer_the_one_held()
    answer_the_one_held()
    expect(phone.locator(".verdict")).to_contain_text("Then Fight 26%, Move 2%, Sneak 2%")


def test_after_the_party_splits_each_phone_rolls_in_the_scene_that_it_names(roof):
    stays, goes = roof.phone(), roof.phone()
    pick_fight(stays)
    cellar = roof.start("The cellar")
    goes.get_by_role("link", name="The cellar").tap()
    expect(goes.locator(".scene-title")).to_have_text("The cellar")
    expect(stays.locator(".split")).to_contain_text("The cellar")
    pick_fight(goes)
    for phone, title, scene in ((stays, "The roof", roof.roof), (goes, "The cellar", cellar)):
        expect(phone.locator(".check-panel .where")).to_have_text(f"In {title}")
        roll_button(phone).tap()
        expect(phone.locator(".check-card")).to_have_count(1)
        expect(phone.locator(".scene-title")).to_have_text(title)
        assert len(roof.checks(scene)) == 1
    # A screen that asked for no scene follows its character, and so does its panel.
    expect(stays.locator(".scene-title")).to_have_text("The cellar")
    pick_fight(stays)
    expect(stays.locator(".check-panel .where")).to_have_text("In The cellar")
    roof.referee.post(f"{cellar}/end/")
    expect(goes.locator(".scene-title")).to_have_text("The roof")
    pick_fight(goes)
    expect(goes.locator(".check-panel .where")).to_have_text("In The roof")


def test_a_lost_contest_does_not_look_like_a_success(roof):
    phone, desk = roof.phone(), roof.open(roof.screens.phone(roof.referee), "dashboard")
    desk.get_by_role("button", name="Check for Wren").tap()
    desk.get_by_role("radio", name="10 Fight").tap()
    desk.get_by_label("Contested by").select_option("opponent")
    desk.get_by_label("Their real dice").fill("111")
    desk.get_by_label("Real dice, if any").fill("333")
    roll_button(desk).tap()
    mine = phone.locator(".rolled", has_text="Wren")
    expect(mine).to_contain_text("Loses Wren, margin 1")
    expect(mine).to_have_class("rolled failure")
    expect(phone.locator(".check-card")).not_to_contain_text("Success")


def test_two_phones_edit_different_scores_at_once(roof):
    phones = [roof.screens.phone(account) for account in (roof.player, roof.referee)]
    edits = list(zip(phones, ("Fight", "Sneak"), ("12", "9"), strict=True))
    for phone, score, value in edits:
        phone.goto(f"/characters/{roof.wren}/")
        phone.get_by_role("spinbutton", name=score).fill(value)
    for phone, _, _ in edits:
        with phone.expect_response("**/edit/") as saved:
            phone.get_by_role("heading", name="Scores").tap()
        assert saved.value.status == 200
    scores = roof.player.get(f"/characters/{roof.wren}/")["scores"]
    assert (scores["Fight"], scores["Sneak"]) == (12, 9)


def test_a_check_is_made_by_keyboard_on_a_laptop(roof):
    roof.referee.post(f"{roof.path}/characters/", name="Vera", markers={"trouble": 2})
    page = roof.open(roof.screens.laptop(roof.player))
    page.get_by_role("radio", name="8 Strength").focus()
    for key in ("ArrowRight", "Enter", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_contain_text("12 or under")
    assert roof.checks() == []
    roll_button(page).press("Enter")
    expect(page.locator(".check-card")).to_contain_text("+ Crouch")
    assert_accessible(page)
