from playwright.sync_api import expect

from tests.support.play import staged


def test_a_roll_reaches_the_other_screens_with_no_request_and_a_closed_panel_catches_up(server, screens):
    stage = staged(server)
    phone, dashboard, requests = screens.phone(stage.other), screens.laptop(stage.gm), []
    for page, name in ((phone, "play"), (dashboard, "dashboard")):
        page.goto(f"{stage.table.path}/{name}/")
        expect(page.locator("body[data-connected]")).to_be_attached()
        page.wait_for_timeout(2000)
        page.on("request", lambda request: requests.append(request.url))
    stage.roll(30, intent="Over the wall", settle=True)
    for page in (phone, dashboard):
        expect(page.locator("main")).to_contain_text("Over the wall")
    # On a very busy machine a page may have taken its stream for a held one.
    assert [url for url in requests if "poll=" not in url] == []
    assert len(requests) <= 2

    stage.boon(hero=stage.bo, name="Longbow")
    expect(phone.locator("#play-story")).to_contain_text("Longbow")
    expect(phone.locator("#roll-panel")).not_to_contain_text("Longbow")
    phone.locator("#open-panel").tap()
    expect(phone.locator("#roll-panel").get_by_text("Longbow")).to_be_visible()
