"""The GM's laptop, two phones and the TV, all open at once."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.panel import open_panel, source
from tests.support.play import staged


def listening(page, url):
    page.goto(url)
    expect(page.locator("body")).to_have_attribute("data-connected", "")
    return page


@pytest.fixture
def room(server, screens):
    stage = staged(server)
    path = stage.table.path
    tv = listening(screens.laptop(server=server), stage.gm.post(f"{path}/display-link/")["url"])
    phones = [listening(screens.phone(player), f"{path}/play/") for player in (stage.owner, stage.other)]
    gm = listening(screens.laptop(stage.gm), f"{path}/dashboard/")
    return SimpleNamespace(stage=stage, gm=gm, tv=tv, phones=phones, table=[*phones, tv])


def all_show(pages, words):
    for page in pages:
        expect(page.locator("main")).to_contain_text(words)


def none_shows(pages, words):
    for page in pages:
        expect(page.locator("main")).not_to_contain_text(words)


def test_a_slip_is_hidden_again_on_every_screen(room):
    gm, stage = room.gm, room.stage
    line, reading = gm.get_by_label("Place a Circumstance"), gm.locator(".line-reading")
    line.fill("trapdoor hidden 2")
    expect(reading).to_contain_text("Hidden trapdoor · tier 2")
    stage.gm.post(f"{stage.path}/narration/", text="A draught.")
    all_show([gm], "A draught.")
    expect(reading).to_contain_text("trapdoor")
    line.press("Enter")
    expect(reading).to_be_hidden()
    line.fill("Secret door 1")
    press(gm, "Put it in view instead")
    all_show(room.table, "Secret door")
    none_shows(room.table, "trapdoor")

    # A Reveal, undone.
    press(gm, "Reveal trapdoor")
    all_show(room.table, "trapdoor")
    gm.locator(".entry", has_text="is revealed").get_by_role("button", name="Undo entry").click()
    expect(gm.get_by_role("dialog")).to_contain_text("secret again")
    gm.get_by_role("dialog").get_by_role("button", name="Undo").click()
    none_shows(room.table, "trapdoor")

    # Hidden after the fact, with one phone on the history and the other about to use it.
    listening(room.phones[1], f"{stage.table.path}/history/")
    line.fill("sniper 2")
    expect(reading).to_contain_text("Everyone sees it")
    line.press("Enter")
    all_show(room.table, "sniper")
    open_panel(room.phones[0])
    source(room.phones[0], "sniper").tap()
    expect(gm.locator(".scene-region", has_text="sniper")).to_be_visible()
    press(gm, "Hide sniper")
    expect(gm.get_by_role("dialog")).to_contain_text("a webhook message already sent")
    assert_accessible(gm)
    press(gm, "Hide it")
    none_shows(room.table, "sniper")
    expect(gm.locator(".entry", has_text="sniper (tier 2) enters")).to_contain_text("Hidden")

    gm.locator(".toast").get_by_text("Undo").click()
    gm.get_by_role("dialog").get_by_role("button", name="Undo").click()
    all_show(room.table, "sniper")
    assert_no_sideways_scroll(gm)


def test_a_prepared_clock_waits_and_a_revealed_roll_moves_on(room):
    gm, stage = room.gm, room.stage
    later = stage.gm.post(f"{stage.table.path}/scenes/", title="The keep")["id"]
    listening(gm, f"/scenes/{later}/prep/")
    press(gm, "Clock", exact=True)
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Name").fill("The siege")
    dialog.get_by_label("The campaign").check()
    press(dialog, "Start it")
    all_show([gm], "The siege")

    roll = stage.roll(12, hidden=True, intent="Pick the lock")
    stage.gm.post(f"/rolls/{roll['id']}/reveal/")
    cards = [room.tv.locator(".latest"), room.phones[1].locator(".passage.is-roll")]
    for card in cards:
        expect(card).to_contain_text("Open")
    none_shows(room.table, "The siege")
    stage.owner.post(
        f"/rolls/{roll['id']}/reroll/", faces={"power": [12], "precision": [10], "possibility": [8]}
    )
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    for card in cards:
        expect(card).to_contain_text("critical success", ignore_case=True)
        expect(card).not_to_contain_text("Open")

    press(gm, "Start The keep")
    press(gm.get_by_role("dialog"), "Start")
    all_show(room.table, "The siege")
    press(gm, "Hide The siege")
    press(gm, "Hide it")
    none_shows(room.table, "The siege")


def test_a_clock_and_its_hide_button_share_a_row_on_a_small_phone(server, screens):
    stage = staged(server)
    stage.challenge(name="Guards", pain=5, countdown_wedges=4)
    phone = screens.phone(stage.gm, viewport={"width": 360, "height": 740})
    phone.goto(f"{stage.table.path}/dashboard/")
    clock = phone.locator(".board-clock", has=phone.get_by_role("button", name="Hide"))
    name, buttons = (clock.locator(part).bounding_box() for part in (".grow", ".acts"))
    assert buttons["x"] >= name["x"] + name["width"]
    assert_no_sideways_scroll(phone)
