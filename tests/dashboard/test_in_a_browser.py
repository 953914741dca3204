import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.support.evening import Evening
from tests.support.panel import open_panel, source
from tests.wiki.pictures import upload


def test_five_heroes_fit_one_screen_and_the_common_acts_take_one_click(server, screens):
    evening = Evening(server, ["Ash", "Bo", "Cy", "שרה " + "Longname" * 20, "Edda"])
    ash = f"/heroes/{evening.heroes[0]}"
    for hero in evening.heroes:
        for name in ("Rope", "Stolen signet ring"):
            evening.gm.post(f"/heroes/{hero}/props/", name=name, tier=1)
    evening.gm.post(f"{ash}/adjust/", reason="Spent", favor=-2)
    evening.roll("Leap the ditch", settle=False)
    page = evening.open(screens.laptop(evening.gm), "dashboard")
    card = page.locator(f"#hero-{evening.heroes[0]}")
    for act, shown in (("Give 1 Favor", "2 of 3"), ("Mark 1 Blood", "1 of 3")):
        card.get_by_role("button", name=act).click()
        expect(card.get_by_role("button", name=f"{act} {shown}")).to_be_visible()
    card.get_by_label("Take Rope").click()
    expect(card).not_to_contain_text("Rope")
    page.locator(".toast").get_by_text("Undo").click()
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(card).to_contain_text("Rope")
    page.get_by_label("Place a Circumstance").fill("Weak cover 2 slow burn")
    page.keyboard.press("Enter")
    expect(page.locator("#scene-pane")).to_contain_text("Slow Burn")
    assert page.locator("html").evaluate("page => page.scrollHeight <= page.clientHeight")
    for hero in evening.heroes:
        expect(page.locator(f"#hero-{hero}")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_no_sideways_scroll(page)


@pytest.mark.smoke
def test_a_live_update_leaves_the_gms_typing_alone(server, screens):
    evening = Evening(server)
    page = evening.open(screens.laptop(evening.gm), "dashboard")
    page.get_by_placeholder("Narrate what happens").fill("The bell")
    line = page.get_by_label("Place a Circumstance")
    line.fill("Weak 2")
    line.press("ArrowLeft")
    evening.gm.post(f"{evening.scene}/circumstances/", name="Driving rain", tier=1)
    evening.roll("Leap the ditch")
    expect(page.locator("#scene-pane")).to_contain_text("Driving rain")
    expect(page.locator("#feed")).to_contain_text("Leap the ditch")
    page.keyboard.type("cover ")
    expect(line).to_have_value("Weak cover 2")
    expect(page.get_by_placeholder("Narrate what happens")).to_have_value("The bell")


def test_a_scene_is_prepared_through_a_conflict_then_played_in_turn(server, screens):
    evening = Evening(server)
    evening.gm.post(f"{evening.scene}/circumstances/", name="Driving rain", tier=1)
    page = evening.open(screens.phone(evening.gm), "prep")
    page.get_by_label("Title of a new scene").fill("The vault")
    page.get_by_role("button", name="Prepare").click()
    page.get_by_label("Description").fill("Cold and dark")
    vault = f"/scenes/{page.url.split('/')[-3]}/"
    evening.gm.patch(vault, description="Warm and bright", place="Under the mint")
    expect(page.get_by_label("Place", exact=True)).to_have_value("Under the mint")
    page.get_by_label("Description").blur()
    expect(page.get_by_role("alert")).to_contain_text("Warm and bright")
    expect(page.get_by_label("Description")).to_have_value("Cold and dark")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    saved = evening.gm.get(vault)
    assert (saved["description"], saved["place"]) == ("Cold and dark", "Under the mint")
    page.get_by_label("Image").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": upload().read()}
    )
    expect(page.locator(".scene-image")).to_be_visible()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    assert_accessible(evening.open(page, "prep"))

    evening.open(page, "dashboard").get_by_role("button", name="End scene").click()
    page.get_by_role("dialog").get_by_label("Driving rain").check()
    assert_accessible(page)
    page.get_by_role("button", name="End the scene").click()
    expect(page.locator("#start")).to_contain_text("Carried into it: Driving rain (tier 1).")
    page.get_by_label("Start The vault").click()
    expect(page.locator(".scene-title")).to_have_text("The vault")
    expect(page.locator("#scene-pane")).to_contain_text("Driving rain")


def test_the_gm_shares_out_a_consequence_then_starts_a_clock_between_scenes(server, screens):
    evening = Evening(server, ["Ash", "Bo"])
    ash, bo = evening.heroes
    faces = {"power": [4], "precision": [4], "possibility": [4]}
    evening.roll("Force the gate", helpers=[bo], faces=faces, risk="bloody", settle=False)
    page = evening.open(screens.laptop(evening.gm), "dashboard")
    card = page.get_by_role("article", name="Ash’s roll")
    card.get_by_role("button", name="Bo takes 0").click()
    expect(card.get_by_role("button", name="Ash takes 0")).to_be_visible()
    card.get_by_role("button", name="Accept").click()
    expect(card).to_have_count(0)
    assert [evening.gm.get(f"/heroes/{hero}/")["blood"] for hero in (ash, bo)] == [0, 1]

    evening.gm.post(f"{evening.scene}/end/")
    expect(page.locator("#start")).to_be_visible()
    page.get_by_text("Tools").click()
    page.get_by_role("button", name="Start a lasting clock").click()
    page.get_by_role("dialog").get_by_label("Name").fill("The siege")
    page.get_by_role("button", name="Start it").click()
    expect(page.locator("#lasting-clocks")).to_contain_text("The siege")


def test_viewing_as_a_player_shows_no_secret_and_changes_nothing(server, screens):
    evening = Evening(server)
    evening.gm.post(f"{evening.scene}/circumstances/", name="Zorblat", tier=1, hidden=True)
    page = evening.open(screens.laptop(evening.gm), "dashboard")
    page.get_by_text("View as").click()
    page.get_by_role("link", name="Olive").click()
    page.get_by_role("link", name="History", exact=True).click()
    page.wait_for_url("**/history/?as=*")
    evening.narrate("Thunder rolls")
    expect(page.locator("#results")).to_contain_text("Thunder rolls")
    assert "Zorblat" not in page.content()
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".toast")).to_contain_text("Nothing can be changed")
    assert not evening.gm.get(f"{evening.path}/")["paused"]


def test_a_tv_follows_the_table_until_its_link_is_revoked(server, screens):
    evening = Evening(server)
    setup = evening.open(screens.laptop(evening.gm), "display/setup")
    setup.get_by_role("button", name="Make a link").click()
    tv = screens.laptop(server=server)
    tv.goto(setup.get_by_label("Display link").input_value())
    evening.gm.post(f"{evening.path}/clocks/", name="Dawn", wedges=6)
    evening.roll("Leap the ditch")
    expect(tv.locator(".latest")).to_contain_text("Leap the ditch")
    expect(tv.get_by_text("Dawn")).to_be_visible()
    assert_accessible(tv)
    assert_no_sideways_scroll(tv)
    setup.get_by_role("button", name="Revoke the link").click()
    expect(tv.get_by_text("This link shows nothing now")).to_be_visible()


def test_the_gm_watches_a_strategy_that_live_updates_leave_whole(server, screens):
    evening = Evening(server, ["Ash", "Bo"])
    ash, bo = evening.heroes
    for name in ("Rope", "Lantern"):
        evening.gm.post(f"/heroes/{ash}/props/", name=name, tier=1)
    evening.gm.post(f"{evening.scene}/challenges/", name="The wall", pain=4)
    desk = evening.open(screens.laptop(evening.gm), "dashboard")
    desk.get_by_text("Tools").click()
    desk.get_by_role("button", name="Approve each roll first").click()
    phone = evening.open(screens.phone(evening.player), "play")
    draft = desk.get_by_label("Ash’s Strategy")
    open_panel(phone)
    for name in ("Rope", "Lantern"):
        source(phone, name).tap()
        expect(draft).to_contain_text(name)
    intent = phone.get_by_label("Intent", exact=True)
    intent.fill("Climb wall")
    for _ in "wall":
        intent.press("ArrowLeft")
    evening.gm.post(f"{evening.scene}/circumstances/", name="Driving rain", tier=1)
    evening.gm.post(f"{evening.scene}/rolls/", hero=bo, intent="Keep watch", pain=3, settle=True)
    expect(source(phone, "Driving rain")).to_be_attached()
    expect(phone.locator("#story")).to_contain_text("Keep watch")
    phone.keyboard.type("the ")
    expect(intent).to_have_value("Climb the wall")
    expect(phone.locator(".source[aria-pressed=true]")).to_have_count(2)

    expect(draft).to_contain_text("Climb the wall")
    draft.get_by_label("Strike Lantern").click()
    draft.locator("[open]").get_by_label("Why?").fill("It has no oil")
    desk.keyboard.press("Enter")
    expect(phone.locator("#warnings")).to_contain_text("It has no oil")
    phone.get_by_role("button", name="Ask the GM to approve").click()
    expect(draft).to_contain_text("Waiting for your approval")
    assert_accessible(desk)
    draft.get_by_role("button", name="Approve").click()
    phone.locator("#roll").click()
    expect(desk.locator("#feed")).to_contain_text("Climb the wall")


def test_a_referee_goes_from_an_empty_screen_to_a_scene_with_five_characters(server, screens):
    referee = server.account("Greta")
    path = f"/campaigns/{server.campaign(referee, system='frameworks')}"
    page = screens.laptop(referee)
    page.goto(f"{path}/dashboard/")
    assert_accessible(page)
    page.get_by_label("Title").fill("The dock")
    for name in ("Vera", "Wick", "Xan", "Yul", "Zed"):
        referee.post(f"{path}/characters/", name=name)
    expect(page.locator("#party-pane")).to_contain_text("Zed")
    page.get_by_role("button", name="Start the scene").click()
    expect(page.locator(".scene-title")).to_have_text("The dock")
    expect(page.locator("#af-party")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
