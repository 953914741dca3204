"""An evening under the superhero rules: a GM on a laptop, and two players who tap their phones."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.panel import assert_in_sight, close_pane, open_panel, pick, type_dice
from tests.support.table import DICE


def tap(page, name, **options):
    page.get_by_role("button", name=name, **options).tap()


def shows(page, drawing):
    expect(page.get_by_role("img", name=drawing).first).to_be_visible()


def set_the_rules(gm, path):
    gm.goto(f"{path}/house-rules/")
    press(gm, "Superhero rules")
    gm.get_by_label("The Talent that the Heroes share").fill("Flood warden")
    press(gm, "Use these rules")
    expect(gm.locator("#grants")).to_contain_text("Flood warden")
    expect(gm.get_by_label("Most open Quests")).to_have_value("2")
    gm.get_by_text("Write any rule of your own").click()
    gm.get_by_role("textbox", name="the table's own rules").fill("Two new Quests each, after play.")
    press(gm.locator("#table-rules"), "Save")
    expect(gm.locator("#table-rules summary")).to_contain_text("Two new Quests")
    press(gm, "Add a grant")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_role("radio", name="An Edge", exact=True).check()
    dialog.locator("label", has_text="Measured").click()
    dialog.get_by_label("Name", exact=True).fill("Steady hands")
    dialog.get_by_label("from any pools").check()
    press(dialog, "Grant it")
    expect(gm.locator("#grants li", has_text="Steady hands")).to_contain_text("from any pools")
    press(gm, "Change Steady hands")
    press(gm, "Stop granting it")
    expect(gm.locator("#grants")).not_to_contain_text("Steady hands")
    expect(dialog).to_have_count(0)
    assert_accessible(gm)


def make_a_hero(phone, path, name, concept, drawback):
    phone.goto(f"{path}/play/")
    phone.get_by_role("link", name="Make your Hero").tap()
    phone.get_by_role("textbox", name="Name").fill(name)
    tap(phone, "Begin")
    phone.get_by_label("High Concept").fill(concept)
    phone.get_by_label("Drawback").fill(drawback)
    phone.get_by_role("link", name="Next").tap()
    expect(phone.get_by_role("button", name=drawback, exact=True)).to_be_visible()
    expect(phone.locator("#xp-left")).to_contain_text("60 xp")
    phone.get_by_role("link", name="Edge", exact=True).tap()
    tap(phone, "Add an Edge")
    dialog = phone.get_by_role("dialog")
    dialog.locator("label", has_text="Your own words").tap()
    dialog.get_by_label("Name", exact=True).fill("Again!")
    dialog.get_by_label("It banks re-rolls").tap()
    tap(dialog, "Add it")
    expect(phone.locator("#edges")).to_contain_text("banks a free one")
    phone.get_by_role("link", name="Aims").tap()
    tap(phone, "Add a Quest")
    dialog.get_by_label("Name", exact=True).fill(f"{name}'s errand")
    tap(dialog, "Add it")
    expect(phone.locator("#quests")).to_contain_text("errand")
    phone.get_by_role("link", name="Ready", exact=True).tap()
    tap(phone, "Ready to play")
    expect(phone).to_have_url(re.compile("/play/"))
    expect(phone.locator("body")).to_have_attribute("data-connected", "")


def use_edge(phone, name):
    tap(phone.locator("#edge-row"), re.compile(f"^{name}"))
    expect(phone.locator("#edge-row [aria-pressed=true]", has_text=name)).to_be_visible()


def test_a_superhero_evening(server, screens):
    greta, *players = map(server.account, ("Greta", "Olive", "Otto"))
    path = f"/campaigns/{server.campaign(greta, *players)}"
    gm, (olive, otto) = screens.laptop(greta), map(screens.phone, players)
    set_the_rules(gm, path)
    make_a_hero(olive, path, "Volt", "Living storm", "Shorts out in rain")
    phrases = {"high_concept": "Walking wall", "trouble": "Too heavy"}
    slab = f"/heroes/{players[1].post(f'{path}/heroes/', name='Slab', dice=DICE, **phrases)['id']}"
    players[1].post(f"{slab}/quests/", name="Slab's errand")
    players[1].post(f"{slab}/ready/")
    otto.goto(f"{path}/play/")
    expect(olive.get_by_role("button", name="Facts")).to_have_count(0)
    gm.goto(f"{path}/dashboard/")
    gm.get_by_label("Title").fill("The dam")
    press(gm, "Start the scene")

    # Slab backs Volt, who doubles one Boon and trades dice for nothing more.
    tap(otto, "Work together")
    tap(otto, "Work together with Volt")
    open_panel(olive)
    pick(olive, "Living storm", "Shorts out")
    if not otto.locator("#together").is_visible():
        tap(otto, "Helping Volt")
    tap(otto.get_by_role("group", name="back Living storm"), "Walking wall")
    expect(olive.locator("#slot-power")).to_contain_text("3d12")
    use_edge(olive, "Full Force")
    olive.get_by_label("Full Force doubles").select_option(label="Shorts out in rain")
    expect(olive.locator("#slot-precision")).to_contain_text("3d10")
    use_edge(olive, "Superhuman")
    olive.get_by_label("Dice that Precision gives up").select_option("2")
    expect(olive.locator("#slot-precision")).to_contain_text("1d10 +2")
    expect(olive.locator("#slot-power")).to_contain_text("2d12 +1")
    expect(olive.locator("#roll")).to_contain_text("for 1 Favor")
    expect(gm.locator(".draft")).to_contain_text("backed by Slab’s")
    assert_in_sight(olive.locator("#roll"))
    assert_accessible(olive)
    assert_no_sideways_scroll(olive)
    type_dice(olive, power="2 3", precision="2", possibility="1", pain="5 5 5 1 1")
    olive.locator("#roll").tap()
    expect(otto.locator(".roll").last).to_contain_text("9 against 15")
    expect(otto.locator(".roll").last).to_contain_text("Walking wall")

    # A paid re-roll banks one.
    olive.locator("summary", has_text="Re-roll").tap()
    for pool, faces in {"power": "9 3", "precision": "6", "possibility": "5"}.items():
        olive.locator(f".choice [name='faces.{pool}']").fill(faces)
    tap(olive, "Re-roll", exact=True)
    expect(olive.locator("#play-vitals")).to_contain_text("Re-roll banked")
    shows(olive, "Favor: 1 of 3")

    # A Quest's reward fills Reserves, and the table's cap shows.
    gm.goto(f"{path}/quests/")
    expect(gm.get_by_text("2 Quests are open at this table, and the cap is 2")).to_be_visible()
    press(gm, "Volt's errand", exact=True)
    press(gm, "Complete and reward")
    gm.get_by_label("xp for each").fill("20")
    press(gm, "Give the reward")
    shows(olive, "Reserves: 1 of 3")
    gm.goto(f"{path}/dashboard/")

    # Volt spends her Favor and her Reserves, and pushes for the rest.
    olive.locator("[data-pane=drawer-more]").tap()
    flashback = olive.get_by_label("Call a flashback")
    flashback.fill("I charged the turbines.")
    tap(olive, "Flash back")
    tap(olive, "Push for a Trauma")
    expect(olive.locator("#play-vitals")).to_contain_text("1 Trauma at scene end")
    for told in ("I warned the town.", "I cut the fence."):
        # Without this tap in between, the second on the button would be taken for a slip of the thumb.
        flashback.tap()
        flashback.fill(told)
        tap(olive, "Flash back")
        expect(flashback).to_be_empty()
        expect(gm.get_by_text(told).first).to_be_visible()
    shows(olive, "Reserves: 0 of 3")
    close_pane(olive)
    open_panel(olive)
    pick(olive, "Living storm")
    use_edge(olive, "Full Force")
    expect(olive.locator("#roll")).to_contain_text("Push and roll")
    expect(gm.locator(".draft")).to_contain_text("pushing for 1")
    type_dice(olive, power="2 3 4", precision="4", possibility="4", pain="5 5 5 1 1")
    olive.locator("#roll").tap()
    expect(olive.locator("summary", has_text="Banked re-roll")).to_be_visible()
    tap(olive, "Accept")
    expect(gm.get_by_text("1 Wound at scene end")).to_be_visible()

    # Slab has only a push left to save a roll with.
    greta.post(f"{slab}/adjust/", favor=-3, reason="Drained")
    if otto.get_by_role("button", name="Back to the table").is_visible():
        close_pane(otto)
    open_panel(otto)
    pick(otto, "Walking wall", "Too heavy")
    type_dice(otto, power="2 3", precision="4 1", possibility="4", pain="5 5 5 1 1")
    otto.locator("#roll").tap()
    otto.locator("summary", has_text="Full Force on Too heavy").tap()
    otto.locator(".choice [open] [name='faces.precision']").fill("10")
    tap(otto, "1 Wound")
    expect(otto.locator(".roll").last).to_contain_text("17 against 15")

    press(gm, "End scene")
    expect(gm.get_by_role("dialog")).to_contain_text("Takes 1 Trauma for pushing")
    press(gm.get_by_role("dialog"), "End the scene")
    expect(olive.get_by_role("button", name="A recovery roll is on offer")).to_be_visible()
    shows(olive, "Reserves: 1 of 3")
    otto.goto(f"{path}/house-rules/")
    expect(otto.get_by_text("Two new Quests each")).to_be_visible()
    assert_no_sideways_scroll(otto)
