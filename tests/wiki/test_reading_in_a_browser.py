import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll


@pytest.fixture
def cast(server):
    gm, olive, otto = map(server.account, ("Greta", "Olive", "Otto"))
    return gm, olive, otto, f"/campaigns/{server.campaign(gm, olive, otto)}"


def test_a_secret_reaches_one_open_page_then_both_and_is_taken_back(screens, cast):
    gm, olive, otto, campaign = cast
    lines = [{"name": "Rank", "value": "Captain of [[the chain]]"}]
    page = f"/notes/{gm.post(f'{campaign}/notes/', title='Reeve', tags=['npc'], properties=lines)['id']}/"
    screen, told, untold = (screens.phone(account) for account in (gm, olive, otto))
    for phone in (screen, told, untold):
        phone.goto(page)
    screen.get_by_text("Add a secret").tap()
    screen.get_by_label("One thing that the players could find out").fill("He skims the toll")
    screen.get_by_role("button", name="Keep the secret").tap()
    secret = screen.locator(".note-secrets > li")
    secret.get_by_role("button", name="Olive").tap()
    expect(told.get_by_text("He skims the toll")).to_be_visible()
    expect(secret.get_by_role("button", name="Olive")).to_have_attribute("aria-pressed", "true")
    assert "skims" not in untold.content()
    assert_accessible(screen)
    assert_no_sideways_scroll(screen)

    secret.get_by_role("button", name="Tell the table").tap()
    expect(untold.get_by_text("He skims the toll")).to_be_visible()
    secret.get_by_label("Reword or remove this secret").tap()
    secret.get_by_label("The secret", exact=True).fill("He skims a tenth")
    secret.get_by_role("button", name="Save").tap()
    expect(untold.get_by_text("He skims a tenth")).to_be_visible()
    secret.get_by_role("button", name="Take it back").tap()
    for phone in (told, untold):
        expect(phone.get_by_text("He skims")).to_have_count(0)

    screen.get_by_role("button", name="Hide the page").tap()
    expect(told.get_by_text("This page is no longer here")).to_be_visible()
    screen.locator(".note-top").get_by_role("button", name="Olive").tap()
    expect(told.get_by_role("heading", name="Reeve")).to_be_visible()
    expect(untold.get_by_text("This page is no longer here")).to_be_visible()


def test_the_index_filters_as_one_types_stays_live_and_is_there_on_going_back(screens, cast):
    gm, olive, _, campaign = cast
    for title, kind, tag in (
        ("Élodie", "person", "npc"),
        ("Elder Road", "place", "old"),
        ("Zora", "person", "npc"),
    ):
        gm.post(f"{campaign}/notes/", title=title, kind=kind, tags=[tag])
    phone = screens.phone(olive)
    phone.goto(f"{campaign}/notes/")
    titles, field = phone.locator(".note-row-title"), phone.get_by_label("Filter the pages")
    field.press_sequentially("el")
    expect(titles).to_have_text(["Elder Road", "Élodie"])
    gm.post(f"{campaign}/notes/", title="Eel", kind="person")
    expect(titles).to_have_text(["Eel", "Elder Road", "Élodie"])
    expect(field).to_be_focused()
    titles.last.tap()
    expect(phone.get_by_role("heading", name="Élodie")).to_be_visible()
    phone.go_back()
    expect(titles).to_have_text(["Eel", "Elder Road", "Élodie"])

    phone.get_by_role("link", name="People").tap()
    expect(titles).to_have_text(["Eel", "Élodie"])
    phone.get_by_text("Tag", exact=True).tap()
    phone.get_by_role("link", name="npc 1").tap()
    expect(titles).to_have_text(["Élodie"])
    field.fill("")
    expect(titles).to_have_text(["Élodie", "Zora"])
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)


def test_a_player_compares_revisions_and_restores_one(screens, cast):
    gm, olive, otto, campaign = cast
    page = f"/notes/{gm.post(f'{campaign}/notes/', title='Harbour', text='Three boats')['id']}/"
    otto.patch(page, text="No boats")
    phone = screens.phone(olive)
    phone.goto(page)
    phone.locator(".note-actions").get_by_text("More").tap()
    phone.get_by_role("link", name="Revisions").tap()
    expect(phone.locator("del")).to_have_text("Three")
    assert_accessible(phone)
    phone.get_by_role("link", name="Greta").tap()
    phone.get_by_role("button", name="Restore this revision").tap()
    expect(phone.locator(".note-text")).to_have_text("Three boats")
