from playwright.sync_api import expect

from tests.frameworks.cast import open_panel
from tests.support.browser import assert_accessible, assert_no_sideways_scroll


def assert_usable(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def start(server):
    referee, player = server.account("Greta"), server.account("Olive")
    campaign = server.campaign(referee, player, system="frameworks")
    scene = referee.post(f"/campaigns/{campaign}/scenes/", title="The roof", start=True)["id"]
    return referee, player, f"/campaigns/{campaign}", scene


def test_a_player_goes_from_the_sheet_to_a_check_in_the_history(server, screens):
    referee, player, campaign, scene = start(server)
    phone = screens.phone(player)
    phone.goto(f"{campaign}/characters/")
    phone.get_by_label("Name", exact=True).fill("Wren " + "W" * 80)
    phone.get_by_role("button", name="Make the character").click()
    phone.get_by_role("spinbutton", name="Fight").fill("10")
    phone.keyboard.press("Tab")
    resolve = phone.get_by_role("group", name="Resolve markers")
    for count in ("1", "2"):
        resolve.get_by_role("button", name="Add").press("Enter")
        expect(resolve.locator("b")).to_have_text(count)
    expect(phone.locator(".sheet-head")).to_contain_text("Shaken")
    assert_usable(phone)

    phone.locator(".sheet-head").get_by_role("link", name="Play").click()
    open_panel(phone)
    verdict, burst = phone.locator(".verdict"), phone.get_by_role("checkbox", name="Burst")
    phone.get_by_role("radio", name="10 Fight").check()
    expect(verdict).to_contain_text("8 or under · 26%")
    expect(burst).to_be_disabled()
    phone.get_by_role("checkbox", name="Style").check()
    phone.get_by_label("What it is for").fill("Clear the roof")
    referee.post(f"/scenes/{scene}/modifiers/", name="Moonlight", kind="bonus")
    expect(verdict).to_contain_text("2 bonuses, 1 penalty")
    expect(phone.get_by_label("What it is for")).to_be_focused()
    burst.check()
    phone.get_by_label("Check 2").select_option("Fight")
    phone.get_by_label("Its real dice").first.fill("6,6,5")
    phone.get_by_label("Real dice, if any").fill("3 4 7")
    expect(verdict).to_contain_text("10 or under · 50%")
    assert_usable(phone)
    phone.get_by_role("button", name="Roll").click()
    expect(phone.get_by_role("alert")).to_contain_text("each from 1 to 6")
    phone.get_by_label("Real dice, if any").fill("3 4 1")
    phone.get_by_role("button", name="Roll").click()

    expect(phone.get_by_role("button", name="Regain guard")).to_be_visible()
    expect(phone.locator("#story")).to_contain_text("Success by 2")
    open_panel(phone)
    expect(burst).to_be_disabled()
    phone.goto(f"{campaign}/history/")
    card = phone.locator(".check-card")
    for words in (
        "Clear the roof",
        "Success by 2",
        "Failure by 7",
        "Moonlight cancels − Shaken",
        "guard is spent",
    ):
        expect(card).to_contain_text(words)
    assert_usable(phone)


def test_the_referee_places_a_modifier_and_runs_a_contest(server, screens):
    referee, player, campaign, _ = start(server)
    player.post(f"{campaign}/characters/", name="Wren", scores={"Sneak": 11})
    laptop = screens.laptop(referee)
    laptop.goto(f"{campaign}/dashboard/")
    laptop.get_by_text("Place or waive a modifier").first.click()
    laptop.get_by_label("Its name").first.fill("Fog")
    laptop.get_by_role("button", name="Place it").first.click()
    expect(laptop.get_by_role("button", name="Remove Fog")).to_be_visible()

    laptop.get_by_role("button", name="Contest").click()
    dialog = laptop.get_by_role("dialog")
    dialog.get_by_label("Opponent", exact=True).fill("A sentry")
    dialog.get_by_role("combobox", name="Their score").select_option("Sneak")
    dialog.get_by_label("Waive − Fog").check()
    dialog.get_by_label("Their real dice").fill("2 2 2")
    dialog.get_by_label("Real dice, if any").fill("3 3 3")
    expect(dialog).to_contain_text("A sentry: 8 or under")
    expect(dialog).to_contain_text("Wren: 9 or under")
    assert_accessible(laptop)
    dialog.get_by_role("button", name="Roll").click()
    expect(laptop.locator(".check-card")).to_contain_text("Wren wins")
    expect(dialog).to_have_count(0)
