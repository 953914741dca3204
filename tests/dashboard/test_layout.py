"""What the GM's screen and the TV keep in sight, and keep still."""

import pytest
from playwright.sync_api import expect

from tests.support.evening import Evening
from tests.wiki.pictures import upload

SIX = ["Ash", "Bo", "Cy", "Dara", "Edda", "Fenn " + "Longname" * 20]
LONG = "The rain has not let up since dusk, and the bells of the lower town are ringing. " * 20
TV_SIZES = [(1920, 1080), (1280, 720), (960, 540), (1024, 768), (3840, 2160), (1080, 1920)]


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_set_it_stays_put_while_odds_arrive_and_fields_unfold(server, screens, device):
    evening = Evening(server, SIX[:3])
    page = evening.open(getattr(screens, device)(evening.gm), "dashboard")
    press = "tap" if device == "phone" else "click"
    getattr(page.get_by_role("button", name="Challenge"), press)()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("The wall")
    button, odds = dialog.get_by_role("button", name="Set it"), dialog.locator("#party-odds")
    button.hover()
    place = button.bounding_box()

    getattr(dialog.get_by_label("Static difficulty"), press)()
    for difficulty in ("3", "99"):
        before = odds.inner_text()
        dialog.get_by_label("Difficulty", exact=True).fill(difficulty)
        page.keyboard.press("Tab")
        expect(odds).not_to_have_text(before, use_inner_text=True)
        assert button.bounding_box() == place
    dialog.get_by_label("Countdown wedges").press_sequentially("4")
    expect(dialog.get_by_label("The countdown's name")).to_be_visible()
    assert button.bounding_box() == place
    getattr(button, press)()
    expect(page.locator("#scene-pane")).to_contain_text("Difficulty 99")


def test_an_open_roll_shows_once_and_can_be_undone_where_it_shows(server, screens):
    evening = Evening(server)
    page = evening.open(screens.laptop(evening.gm), "dashboard")
    cards = page.locator(".roll:visible")
    evening.roll("Leap the ditch", settle=False)
    expect(page.locator("#feed")).to_contain_text("Leap the ditch")
    expect(page.get_by_role("button", name="Undo the roll")).to_be_visible()
    expect(cards).to_have_count(1)
    page.get_by_role("button", name="Accept").click()
    expect(page.locator("#feed .roll")).to_be_visible()
    expect(cards).to_have_count(1)

    evening.roll("Swim the moat", settle=False)
    page.get_by_role("button", name="Undo the roll").click()
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(page.locator("#feed .undone .roll")).to_be_visible()
    expect(cards).to_have_count(2)


def test_the_room_under_the_party_holds_troubles_paths_and_quests(server, screens):
    evening = Evening(server, SIX[:3])
    ash = f"/heroes/{evening.heroes[0]}"
    page = evening.open(screens.laptop(evening.gm), "dashboard")
    evening.player.patch(f"{ash}/", trouble="Owes the ferryman")
    path = evening.player.post(f"{ash}/paths/", name="Mercy", walked_by="Spare a foe")
    evening.player.post(f"{ash}/quests/", name="Find Ilse", goal="Bring her home")
    evening.player.post(f"/paths/{path['id']}/walk/")
    reminders = page.get_by_role("region", name="Troubles, Paths and Quests")
    for words in ("Owes the ferryman", "Mercy: Spare a foe Walked", "Find Ilse: Bring her home"):
        expect(reminders.get_by_role("listitem").first).to_contain_text(words)
    expect(reminders).to_be_in_viewport(ratio=1)


def assert_fits_every_tv(tv, clocks):
    expect(tv.locator(".dials figure")).to_have_count(clocks)
    for width, height in TV_SIZES:
        tv.set_viewport_size({"width": width, "height": height})
        expect(tv.locator("#display")).to_be_in_viewport(ratio=0.999)
        expect(tv.locator(".dials figure").last).to_be_in_viewport(ratio=0.999)
    tv.set_viewport_size({"width": 1920, "height": 1080})
    expect(tv.locator("#display")).to_be_in_viewport(ratio=0.999)
    assert tv.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 16


def test_the_tv_fits_a_crowded_gnosis_table(server, screens):
    evening = Evening(server, SIX)
    evening.gm.patch(f"{evening.scene}/", description=LONG, place="Under the mint")
    prep = screens.laptop(evening.gm)
    prep.goto(f"{evening.scene}/prep/")
    prep.get_by_label("Image").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": upload().read()}
    )
    expect(prep.locator(".scene-image")).to_be_visible()
    tv = evening.open(prep, "display")
    for number in range(12):
        evening.gm.post(f"{evening.path}/clocks/", name=f"The watch draws near {number}", wedges=6)
    for number in range(5):
        evening.gm.post(f"{evening.scene}/circumstances/", name=f"Driving rain {number}", tier=1)
    roll = evening.roll("Leap the ditch", settle=False)
    evening.player.post(f"/rolls/{roll['id']}/settle/", narration=LONG)
    expect(tv.locator(".latest")).to_contain_text("lower town")
    assert_fits_every_tv(tv, clocks=12)


def test_the_tv_fits_a_split_frameworks_party(server, screens):
    referee = server.account("Greta")
    path = f"/campaigns/{server.campaign(referee, system='frameworks')}"
    cast = [referee.post(f"{path}/characters/", name=name, markers={"resolve": 2})["id"] for name in SIX]
    tv = screens.laptop(referee)
    tv.goto(f"{path}/display/")
    for title in ("The roof", "The cellar"):
        scene = referee.post(f"{path}/scenes/", title=title, description=LONG, start=True)["id"]
        referee.post(f"/scenes/{scene}/modifiers/", name="Fog", kind="penalty")
        for number in range(4):
            referee.post(f"{path}/clocks/", scene=scene, name=f"Alarm {number}", wedges=4)
    burst = {"modifiers": ["style", "larger"], "privileges": ["burst"], "parts": [{"score": "Fight"}] * 2}
    referee.post(f"/scenes/{scene}/checks/", character=cast[0], score="Fight", intent=LONG, **burst)
    expect(tv.locator(".latest")).to_contain_text("guard is spent")
    expect(tv.get_by_role("listitem").filter(has_text="Ash")).to_contain_text("Shaken Guard spent")
    assert_fits_every_tv(tv, clocks=8)
