from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.sessions.evening import TOLD, UNSEEN, play_an_evening
from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.play import staged


def test_the_gm_ends_the_evening_and_a_player_comes_back_to_it(server, screens):
    stage = staged(server)
    evening, path = play_an_evening(stage), stage.table.path
    xp = stage.hero(stage.bo)["xp"]
    laptop = screens.laptop(stage.gm, timezone_id="Europe/Berlin")
    laptop.goto(f"{path}/")
    laptop.locator("#tools > summary").click()
    press(laptop, "End play session 1")
    dialog = laptop.get_by_role("dialog")
    dialog.get_by_label("End “The counting house” too").check()
    expect(dialog.get_by_role("checkbox", name="Find the ledger")).to_be_checked()
    dialog.get_by_label("xp for Find the ledger").fill("7")
    dialog.get_by_label("Party xp").fill("2")
    dialog.get_by_label("Title").fill("Two sets of books")
    dialog.get_by_label("It is agreed").check()
    dialog.get_by_label("Day and time").fill("2099-01-09T19:00")
    assert_accessible(laptop)
    press(dialog, "End the evening")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Two sets of books")
    expect(laptop.get_by_text("Ash gains 7 xp")).to_be_visible()
    expect(laptop.get_by_text("This is a draft")).to_be_visible()

    phone = screens.phone(stage.other, timezone_id="America/New_York")
    phone.goto(f"{path}/")
    for words in (
        "Two sets of books",
        "says your names",
        f"Spend Bo’s {xp + 2} xp",
        "Roll First Aid",
        "1:00 PM",
    ):
        expect(phone.get_by_text(words).first).to_be_in_viewport()
    assert UNSEEN not in phone.content()
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)

    phone.get_by_role("link", name="Read it all").tap()
    phone.get_by_role("link", name="Edit").tap()
    summary = phone.get_by_label("Summary")
    summary.fill(f"We robbed [[The Reeve]].\n\n{summary.input_value()}")
    phone.get_by_role("button", name="Save", exact=True).tap()
    expect(phone.get_by_text(TOLD)).to_be_visible()
    expect(laptop.get_by_text("We robbed")).to_be_visible()
    stage.gm.post(f"/secrets/{evening.secret}/hide/")
    expect(phone.get_by_text(TOLD)).to_have_count(0)

    # What was new stays while it is read, and is gone the next time.
    phone.get_by_role("link", name="Home").tap()
    with phone.expect_response(lambda reply: "/do/" in reply.url and "unread" in reply.url):
        phone.get_by_role("link", name="history").scroll_into_view_if_needed()
    expect(phone.get_by_text("New since you last looked")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("We robbed")).to_be_visible()
    expect(phone.get_by_text("New since you last looked")).to_have_count(0)


def test_the_table_plays_on_while_the_dialog_is_open_and_picks_the_scene_up_next_time(server, screens):
    stage = staged(server)
    path = stage.table.path
    session = f"/sessions/{stage.gm.get(f'{path}/sessions/')['results'][0]['id']}/"
    began = datetime.fromisoformat(stage.gm.get(f"{path}/history/", kind="scene_started")["results"][0]["at"])
    # Where it is another day than in UTC.
    zone = "Etc/GMT-14" if began.hour >= 12 else "Etc/GMT+12"
    phone = screens.phone(stage.gm, timezone_id=zone)
    phone.goto(f"{path}/")
    phone.locator("#tools > summary").tap()
    press(phone, "End play session 1")
    expect(phone.locator("[data-day]")).not_to_have_value("")
    stage.other.post(f"{stage.path}/narration/", text="One more thing.")
    stage.other.patch(session, title="The long queue")
    press(phone.get_by_role("dialog"), "End the evening")
    expect(phone.get_by_role("heading", level=1)).to_have_text("The long queue")
    expect(phone.get_by_text("One more thing.")).to_be_visible()
    assert stage.gm.get(session)["played_on"] == began.astimezone(ZoneInfo(zone)).date().isoformat()

    phone.goto(f"{path}/")
    expect(phone.get_by_text("The gate waits for the next play session.")).to_be_in_viewport()
    phone.get_by_role("button", name="Start it").tap()
    phone.wait_for_url("**/dashboard/")
    assert stage.gm.get(f"{path}/")["session"] == 2
