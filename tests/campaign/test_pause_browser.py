"""Only its own button lifts the safety Pause."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("knows_closedby", [True, False], ids=["newer browser", "older browser"])
def test_neither_escape_nor_back_dismisses_the_pause(server, screens, knows_closedby):
    gm, player = server.account("Greta"), server.account("Olive")
    campaign, phone = f"/campaigns/{server.campaign(gm, player)}", screens.phone(player)
    phone.goto(f"{campaign}/heroes/")
    phone.get_by_role("link", name="Notes").tap()
    phone.wait_for_url("**/notes/")
    phone.get_by_role("button", name="Pause").tap()
    pause = phone.locator("#paused:modal")
    expect(pause).to_be_visible()
    if not knows_closedby:
        pause.evaluate("dialog => dialog.removeAttribute('closedby')")

    # Android's Back gesture makes the same request to close as Escape does. Elsewhere it leaves the page.
    for _ in range(4):
        phone.keyboard.press("Escape")
        expect(pause).to_be_visible()
    phone.go_back()
    expect(pause).to_be_visible()

    phone.get_by_role("button", name="play on").tap()
    expect(phone.locator("#paused")).to_have_count(0)
