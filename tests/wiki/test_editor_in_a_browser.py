"""The page editor, through its real controls."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.wiki.pictures import saved

BRING_A_FILE = """(target, [kind, name, bytes]) => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(bytes)], name));
    const options = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
    target.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
}"""


@pytest.fixture
def game(server):
    gm, player = server.account("Greta"), server.account("Olive")
    path = f"/campaigns/{server.campaign(gm, player)}"
    harbour = gm.post(f"{path}/notes/", title="The Harbour", kind="place", tags=["Saltmarsh"])["id"]
    return gm, player, path, harbour


def test_a_gm_writes_every_part_of_a_page_and_a_reload_loses_none(screens, game):
    gm, player, path, harbour = game
    laptop = screens.laptop(gm)
    laptop.goto(f"{path}/notes/new/")
    text = laptop.get_by_label("Text", exact=True)
    laptop.get_by_label("Title").fill("The Toll House")
    laptop.get_by_label("Summary").fill("Where every boat pays.")
    laptop.get_by_role("radio", name="Place").check()
    text.press_sequentially("It watches [[har")
    expect(laptop.get_by_role("option", name="Make the page “har”")).to_be_visible()
    assert_accessible(laptop)
    laptop.keyboard.press("Enter")
    laptop.keyboard.insert_text(" for [[The Reeve]]. %%It is sinking.%%")
    text.evaluate(BRING_A_FILE, ["paste", "image.png", list(saved(kind="PNG"))])
    expect(text).to_have_value(
        "It watches [[The Harbour]] for [[The Reeve]]. %%It is sinking.%%\n![[image.png]]\n"
    )
    laptop.get_by_label("Running notes").evaluate(BRING_A_FILE, ["drop", "plan.jpg", list(saved())])
    expect(laptop.get_by_label("Running notes")).to_have_value("![[plan.jpg]]\n")
    text.evaluate(BRING_A_FILE, ["drop", "rules.pdf", list(b"%PDF-1.7")])
    expect(laptop.get_by_text("rules.pdf: That file is not a JPEG")).to_be_visible()
    press(laptop, "Dismiss")
    with laptop.expect_file_chooser() as picker:
        press(laptop, "Upload a main picture")
    picker.value.set_files({"name": "house.jpg", "mimeType": "image/jpeg", "buffer": saved()})
    expect(laptop.get_by_role("listitem").filter(has_text="house.jpg").get_by_role("radio")).to_be_checked()

    laptop.get_by_label("Inside").press_sequentially("harb")
    laptop.get_by_role("option", name="The Harbour").click()
    laptop.get_by_label("Tags").press_sequentially("tolls, sal")
    laptop.get_by_role("option", name="Saltmarsh").click()
    laptop.get_by_label("Other names").fill("The Purse")
    for number, (name, value) in enumerate([("Toll", "2 pence"), ("Built", "Long ago")], 1):
        laptop.get_by_label(f"Name of property {number}", exact=True).fill(name)
        laptop.get_by_label(f"Value of property {number}", exact=True).fill(value)
    laptop.get_by_role("checkbox", name="Olive").check()
    laptop.get_by_text("Opposition", exact=True).click()
    laptop.get_by_label("Pain dice").fill("3")
    laptop.get_by_text("Circumstances of this place").click()
    laptop.get_by_label("Name of Circumstance 1").fill("Rotten boards")
    laptop.get_by_role("checkbox", name="One Shot").check()

    laptop.reload()
    laptop.get_by_role("button", name="Preview").first.click()
    expect(laptop.locator(".preview .secret")).to_contain_text("It is sinking.")
    expect(laptop.get_by_role("img", name="image.png")).to_have_js_property("naturalWidth", 120)
    laptop.get_by_role("link", name="The Reeve").click()
    expect(laptop.get_by_role("dialog").get_by_label("Title")).to_have_value("The Reeve")
    assert_accessible(laptop)
    press(laptop, "Make the page")
    expect(laptop.locator(".preview a.unwritten")).to_have_count(0)
    assert_accessible(laptop)
    press(laptop, "Save")
    expect(laptop.get_by_role("heading", name="The Toll House")).to_be_visible()

    page = gm.get(f"/notes/{laptop.url.split('/')[-2]}/")
    pictures = {each["name"]: each["id"] for each in gm.list(f"/notes/{page['id']}/pictures/")}
    assert (page["kind"], page["summary"], page["parent"]) == ("place", "Where every boat pays.", harbour)
    assert (page["tags"], page["aliases"]) == (["tolls", "Saltmarsh"], ["The Purse"])
    assert [each["value"] for each in page["properties"]] == ["2 pence", "Long ago"]
    assert (page["opposition"], page["circumstances"][0]["modifiers"]) == ({"pain": 3}, ["one_shot"])
    assert (page["hidden"], page["image"]) == (True, pictures["house.jpg"])
    assert [each["name"] for each in player.list(f"/notes/{page['id']}/pictures/")] == ["image.png"]


def test_a_new_page_starts_at_its_title_and_is_saved_from_its_preview(screens, game):
    gm, _, path, _ = game
    laptop = screens.laptop(gm)
    laptop.goto(f"{path}/notes/new/")
    expect(laptop.get_by_label("Title")).to_be_focused()
    laptop.keyboard.type("The Weir")
    laptop.get_by_label("Text", exact=True).fill("It **roars**.")
    laptop.get_by_role("button", name="Preview").first.click()
    expect(laptop.locator(".preview strong")).to_have_text("roars")
    laptop.keyboard.press("Control+Enter")
    expect(laptop.get_by_role("heading", name="The Weir")).to_be_visible()


def test_a_player_edits_by_finger_and_changes_only_what_they_touched(screens, game):
    gm, player, _, harbour = game
    properties = [{"name": name, "value": "Yes"} for name in ("Walled", "Tidal", "Taxed")]
    gm.patch(f"/notes/{harbour}/", text="Boats. ", properties=properties, gm_note="Smugglers")
    phone = screens.phone(player)
    phone.goto(f"/notes/{harbour}/edit/")
    assert "Smugglers" not in phone.content()
    phone.get_by_role("button", name="Link").tap()
    expect(phone.get_by_role("option", name="The Harbour")).to_be_visible()
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)
    phone.get_by_role("option", name="The Harbour").tap()
    phone.get_by_role("button", name="Move up").first.tap()
    for part in ("Name", "Value"):
        phone.get_by_label(f"{part} of property 3", exact=True).clear()
    gm.patch(f"/notes/{harbour}/", summary="Busy at dawn.")
    phone.get_by_role("button", name="Save").tap()
    expect(phone.get_by_role("heading", name="The Harbour")).to_be_visible()
    page = gm.get(f"/notes/{harbour}/")
    assert (page["summary"], page["tags"], page["gm_note"]) == ("Busy at dawn.", ["Saltmarsh"], "Smugglers")
    assert page["text"].endswith("[[The Harbour]]")
    assert [each["name"] for each in page["properties"]] == ["Tidal", "Walled"]


def test_a_missing_page_is_made_on_a_small_phone_with_each_kind_on_one_line(screens, game):
    gm, player, path, _ = game
    page = gm.post(f"{path}/notes/", title="Quay", text="Ask [[The Reeve]].")["id"]
    phone = screens.phone(player, viewport={"width": 360, "height": 740})
    phone.goto(f"/notes/{page}/")
    phone.get_by_role("link", name="The Reeve").tap()
    phone.get_by_role("radio", name="Person").check()
    lines = phone.locator("dialog .kinds span").evaluate_all(
        """spans => spans.map((span) => {
            const words = new Range();
            words.selectNodeContents(span);
            return words.getClientRects().length;
        })"""
    )
    assert lines == [1] * 7
    press(phone, "Make the page")
    expect(phone.get_by_role("link", name="The Reeve")).to_have_attribute("href", f"/notes/{page + 1}/")
