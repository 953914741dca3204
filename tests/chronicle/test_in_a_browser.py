from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.support.evening import Evening


def numbers(page):
    return page.locator(".entry").evaluate_all("entries => entries.map(entry => Number(entry.id.slice(6)))")


def history(evening):
    return [entry["seq"] for entry in evening.player.list(f"{evening.path}/history/")]


def test_scrolling_back_while_entries_arrive_has_no_repeat_gap_or_jump(server, screens):
    evening = Evening(server)
    beats = [evening.narrate(f"Beat {number}")["seq"] for number in range(50)]
    page = evening.open(screens.phone(evening.player), "history")
    reading = page.locator(f"#entry-{beats[25]}")
    reading.evaluate("entry => entry.scrollIntoView()")
    place = reading.bounding_box()["y"]
    evening.roll("Leap the ditch")
    expect(page.locator("#announcer")).to_contain_text("Leap the ditch")
    assert abs(reading.bounding_box()["y"] - place) <= 1
    page.keyboard.press("End")
    expect(page.locator("#entry-1")).to_be_attached()
    page.locator(f"#entry-{beats[0]}").scroll_into_view_if_needed()
    evening.gm.post(f"{evening.path}/history/{beats[0]}/undo/")
    expect(page.locator(f"#entry-{beats[0]}")).to_contain_text("Undone")
    page.keyboard.press("Home")
    expect(page.locator(".entry")).to_have_count(len(history(evening)))
    assert numbers(page) == history(evening)


def test_a_lost_connection_is_shown_and_every_entry_then_arrives_once(start_server, screens):
    server = start_server()
    evening = Evening(server)
    page = evening.open(screens.phone(evening.player), "history")
    lost = page.get_by_text("Connection lost")
    page.context.set_offline(True)
    expect(lost).to_be_visible()
    for number in range(5):
        evening.roll(f"Try {number}")
    page.context.set_offline(False)
    expect(page.locator(".entry.is-roll")).to_have_count(5)
    expect(lost).to_be_hidden()
    server.stop()
    expect(lost).to_be_visible()
    server.start()
    evening.roll("After the restart")
    expect(page.locator(".entry")).to_have_count(len(history(evening)))
    expect(lost).to_be_hidden()
    assert numbers(page) == history(evening)


def test_a_roll_between_the_page_and_its_stream_is_not_missed(server, screens):
    evening = Evening(server)
    page = screens.phone(evening.player)
    page.route("**/js/stream.js", lambda route: (evening.roll("In the gap"), route.continue_()))
    page.goto(f"{evening.path}/history/")
    expect(page.locator(".entry.is-roll")).to_contain_text("In the gap")


def test_times_are_in_the_viewers_zone(server, screens):
    evening = Evening(server)
    server.python(
        "Entry.objects.filter(campaign=id).update(at='2026-01-01T23:30Z')", id=evening.path.split("/")[-1]
    )
    page = evening.open(screens.phone(evening.player, timezone_id="Asia/Tokyo", locale="en-GB"), "history")
    expect(page.locator(".entry time").first).to_have_text("2 Jan 2026, 8:30")


def test_the_gm_finds_a_roll_undoes_it_and_reads_the_rest(server, screens):
    evening = Evening(server, ["שרה " + "Longname" * 20])
    evening.roll("Bribe the guard")
    mistake = evening.roll("Leap the ditch")["entry"]
    page = evening.open(screens.phone(evening.gm), "history")
    page.get_by_label("Words to find").fill("DITCH")
    expect(page.locator(".entry.is-roll")).to_have_count(1)
    page.get_by_label(f"Undo entry {mistake}").click()
    expect(page.get_by_role("dialog")).to_contain_text("Leap the ditch")
    assert_accessible(page)
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(page.locator(f"#entry-{mistake}")).to_contain_text("Undone")
    for tab, words in (("Entries", "Undone"), ("Recap", "Bribe the guard"), ("Luck", "of 1 roll.")):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("#results")).to_contain_text(words)
        assert_accessible(page)
        assert_no_sideways_scroll(page)


def test_a_tab_out_of_sight_gives_up_its_stream_and_catches_up_on_return(server, screens):
    evening = Evening(server)
    page = evening.open(screens.phone(evening.player), "history")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with page.expect_event("requestfailed", lambda request: "/live/" in request.url):
        page.evaluate(hide, True)
    evening.roll("While away")
    page.evaluate(hide, False)
    expect(page.locator(".entry.is-roll")).to_contain_text("While away")
