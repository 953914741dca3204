import re

import httpx
from playwright.sync_api import expect

from boonkeeper.routes import ROUTES
from tests.support.browser import assert_accessible, assert_no_sideways_scroll


def test_a_token_is_made_copied_once_and_revoked(server, screens):
    gm = server.account("Greta")
    campaign = server.campaign(gm, name="طريق الملح " + "W" * 150)
    phone = screens.phone(gm)
    phone.goto("/account/tokens/")
    phone.get_by_role("textbox", name="Name").fill("Overlay <b>" + "M" * 80)
    phone.get_by_role("combobox", name="Campaign").select_option(str(campaign))
    phone.get_by_label("Expires").select_option("7")
    phone.get_by_role("button", name="Make token").click()
    key = phone.get_by_label("Copy your token now").input_value()
    expect(phone.get_by_role("listitem").filter(has_text="Overlay <b>")).to_contain_text("Never used")
    made = gm.list("/tokens/")[-1]
    assert (made["read_only"], made["campaign"], bool(made["expires_at"])) == (True, campaign, True)
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)

    def status():
        headers = {"Authorization": f"Bearer {key}"}
        return httpx.get(f"{server.url}/api/v1/campaigns/", headers=headers, trust_env=False).status_code

    assert status() == 200
    phone.reload()
    assert key not in phone.content()
    row = phone.get_by_role("listitem").filter(has_text="Overlay <b>")
    expect(row).to_contain_text("Last used")
    row.get_by_role("button").click()
    phone.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(row).to_have_count(0)
    assert status() == 401


def test_the_reference_works_offline_under_a_subpath_and_sends_a_call(start_server, screens):
    server = start_server("--public-url", "http://127.0.0.1/table/")
    gm = server.account("Greta")
    page, asked = screens.laptop(server=server), []
    page.on("request", lambda request: asked.append(request.url))
    response = page.goto("/table/api/v1/docs/")
    assert "unsafe" not in response.headers["content-security-policy"]
    page.get_by_role("button", name="Authorize").click()
    page.locator(".auth-container input").fill(gm.key)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close", exact=True).last.click()
    page.locator("#operations-Campaigns-create_campaign .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    expect(page.get_by_role("textbox", name="Request body")).to_contain_text("The Salt Road")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("The Salt Road")
    assert [url for url in asked if not url.startswith((f"{server.url}/table/", "data:"))] == []
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_every_route_is_in_the_index_and_a_search_leads_to_it(server, screens):
    phone = screens.phone(server=server)
    phone.goto("/api/v1/docs/")
    routes = phone.locator("#index li:visible")
    expect(routes).to_have_count(len(ROUTES))
    assert phone.evaluate("window.find('/webhooks/{id}/retry/')")
    search = phone.get_by_label("Find a route")
    for typed in ("post /api/v1/webhooks/12/retry/", "RESTARTS webhook", "retry_webhook"):
        search.fill(typed)
        expect(routes).to_have_text([re.compile("Try again now")])
    routes.tap()
    expect(phone.locator(".opblock")).to_have_count(1)
    expect(phone.get_by_role("button", name="Try it out")).to_be_in_viewport()
    phone.reload()
    expect(phone.locator(".opblock.is-open")).to_contain_text("restarts a webhook")
    search.fill("no such thing")
    expect(phone.locator("#found")).to_have_text(f"0 of {len(ROUTES)} routes")
    phone.get_by_label("Chapter").select_option("#/Webhooks")
    expect(phone.locator(".opblock")).to_have_count(sum("webhooks/" in route.path for route in ROUTES))
