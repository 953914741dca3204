from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll

LONG = "اسم طويل جدا " * 4 + "W" * 120


def assert_usable(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_a_fact_goes_from_proposal_to_its_first_use(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = server.campaign(gm, player)
    dice = {"power": 12, "precision": 10, "possibility": 8}
    hero = player.post(f"/campaigns/{campaign}/heroes/", name="Ash", dice=dice)["id"]
    player.post(f"/heroes/{hero}/ready/")
    gm.post(f"/heroes/{hero}/adjust/", favor=-2, reason="Spent")
    gm.post(f"/campaigns/{campaign}/facts/", statement=LONG, assumed=True)
    phone, laptop = screens.phone(player), screens.laptop(gm)
    for page in (phone, laptop):
        page.goto(f"/campaigns/{campaign}/facts/")

    phone.get_by_label("What is true?").fill("No ferry crosses after dark")
    phone.get_by_role("button", name="Propose").click()
    laptop.get_by_role("textbox", name="Price", exact=True).fill("Something else does")
    assert_usable(laptop)
    laptop.get_by_role("button", name="Set the Price").click()
    phone.get_by_role("button", name="Accept for 1 Logos").click()
    expect(laptop.get_by_text("2 pre-game")).to_be_visible()
    card = phone.locator(".fact", has_text="No ferry")
    card.get_by_role("button", name="It came up").click()
    expect(card).to_contain_text("Came up 1 time.")
    expect(card).to_contain_text("It can be disowned from play session 3")
    assert player.get(f"/heroes/{hero}/")["favor"] == 2
    assert_usable(phone)


def test_a_page_is_written_revealed_edited_at_once_and_found(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = server.campaign(gm, player)
    wide = f"| {LONG} | b |\n|---|---|\n| [[The Ferryman]] | `{LONG}` |"
    player.post(f"/campaigns/{campaign}/notes/", title=LONG, text=wide)
    phone, laptop = screens.phone(player), screens.laptop(gm)
    for page in (phone, laptop):
        page.goto(f"/campaigns/{campaign}/notes/")
        page.get_by_role("link", name=LONG).click()

    laptop.get_by_role("link", name="The Ferryman").click()
    laptop.get_by_role("link", name="Full editor").click()
    laptop.get_by_role("textbox", name="Text").fill("He rows for **salt**.")
    laptop.get_by_role("textbox", name="Running notes").fill("He drowned years ago.")
    laptop.get_by_role("button", name="Save").click()
    expect(laptop.get_by_role("heading", name="The Ferryman")).to_be_visible()
    expect(phone.locator("a.unwritten")).to_have_count(1)
    laptop.get_by_role("button", name="Reveal the page").click()
    expect(phone.locator("a.unwritten")).to_have_count(0)
    assert_usable(phone)

    phone.get_by_role("link", name="The Ferryman").click()
    expect(phone.locator(".note-ends")).to_contain_text(LONG)
    assert "drowned" not in phone.content()
    phone.get_by_role("link", name="Edit").click()
    phone.get_by_role("textbox", name="Text").fill("He rows for silver.")
    laptop.get_by_role("button", name="Move into the page").click()
    laptop.get_by_role("dialog").get_by_role("button", name="Move into the page").click()
    expect(laptop.get_by_role("button", name="Move into the page")).to_have_count(0)
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("alert")).to_contain_text("He drowned years ago.")
    expect(phone.get_by_role("textbox", name="Text")).to_have_value("He rows for silver.")
    phone.get_by_role("button", name="Save").click()
    expect(phone.locator(".note-text")).to_have_text("He rows for silver.")

    phone.get_by_role("button", name="Find").tap()
    phone.keyboard.type("SILVER")
    phone.keyboard.press("Enter")
    expect(phone.locator("mark")).to_have_text("silver")
    assert_usable(phone)
