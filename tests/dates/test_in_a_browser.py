from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll


def test_each_sees_their_own_time_across_a_change_of_clocks(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    path = f"/campaigns/{server.campaign(gm, player)}"
    berlin = screens.laptop(gm, timezone_id="Europe/Berlin", locale="en-GB")
    new_york = screens.phone(player, timezone_id="America/New_York", locale="en-GB")
    for page in (berlin, new_york):
        page.goto(f"{path}/dates/")

    # New York's clocks have gone forward by the first of these, and Berlin's only by the second.
    when, offer = berlin.get_by_label("Day and time"), berlin.get_by_role("button", name="Offer it")
    for count, day in enumerate(("2127-03-28", "2127-04-04"), 1):
        when.fill(f"{day}T19:00")
        offer.click()
        expect(berlin.get_by_role("article")).to_have_count(count)
    times = [date["starts_at"] for date in gm.list(f"{path}/dates/")]
    assert times == ["2127-03-28T18:00:00Z", "2127-04-04T17:00:00Z"]
    expect(berlin.locator("article h3")).to_contain_text(["28 Mar 2127, 19:00", "4 Apr 2127, 19:00"])
    expect(new_york.locator("article h3")).to_contain_text(["28 Mar 2127, 14:00", "4 Apr 2127, 13:00"])
    when.fill("2127-03-30T02:30")
    assert "no such time" in when.evaluate("field => field.validationMessage")

    yes = new_york.get_by_role("button", name="Yes").last
    yes.tap()
    expect(yes).to_have_attribute("aria-pressed", "true")
    assert_accessible(new_york)
    assert_no_sideways_scroll(new_york)
    best = berlin.get_by_role("article").filter(has_text="Suits most")
    best.get_by_role("button", name="Confirm", exact=True).click()
    expect(new_york.get_by_role("article")).to_have_count(1)
    expect(new_york.locator("article h3")).to_contain_text("4 Apr 2127, 13:00")

    # A new place leaves the time, and so the answers, as they are.
    dialog = berlin.get_by_role("dialog")
    for label, value in (("Place", "The inn"), ("Day and time", "2127-04-04T20:30")):
        assert len(gm.list(f"{path}/dates/", status="confirmed")[0]["answers"]) == 1
        berlin.get_by_role("button", name="Change").first.click()
        expect(dialog.get_by_label("Day and time")).to_have_value("2127-04-04T19:00")
        dialog.get_by_label(label).fill(value)
        dialog.get_by_role("button", name="Save").click()
        expect(dialog).to_be_hidden()
    expect(new_york.get_by_role("article")).to_contain_text("4 Apr 2127, 14:30")
    expect(yes).to_have_attribute("aria-pressed", "false")
    with new_york.expect_download() as download:
        new_york.get_by_role("link", name="Add to my calendar").tap()
    assert {"DTSTART:21270404T183000Z", "LOCATION:The inn"} <= set(
        download.value.path().read_text().splitlines()
    )
