"""A group's first evening, in Chromium: a GM on a laptop and two players on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.evening import found_a_campaign
from tests.support.panel import close_pane, open_panel, pick, source, type_dice
from tests.support.play import staged


def join_and_make_a_hero(phone, invite, player, hero, gear):
    phone.goto(invite)
    phone.get_by_label("Your name").fill(player)
    press(phone, "Join the table")
    phone.get_by_role("link", name="Make your Hero").click()
    phone.get_by_role("textbox", name="Name").fill(hero)
    press(phone, "Begin")
    phone.get_by_label("High Concept").fill(f"{hero} the smuggler")
    phone.get_by_role("link", name="Next").click()
    press(phone, "Add a Boon")
    dialog = phone.get_by_role("dialog")
    dialog.get_by_role("radio", name="Gear").check()
    dialog.get_by_label("Name", exact=True).fill(gear)
    press(dialog, "Add it")
    expect(phone.get_by_role("button", name=gear, exact=True)).to_be_visible()
    phone.goto(phone.url.replace("/boons/", "/ready/"))
    press(phone, "ready")
    expect(phone).to_have_url(re.compile("/play/"))


def build(phone, intent, *sources):
    open_panel(phone)
    phone.get_by_label("Intent").fill(intent)
    pick(phone, *sources)


def roll_real_dice(phone, **faces):
    type_dice(phone, **faces)
    phone.locator("#roll").dblclick()


def shows(page, drawing):
    expect(page.get_by_role("img", name=drawing).first).to_be_visible()


def start_scene(gm, title):
    gm.get_by_label("Title").fill(title)
    press(gm, "Start the scene")
    expect(gm.get_by_role("heading", name=title)).to_be_visible()


@pytest.mark.smoke
def test_a_group_plays_a_scene_from_start_to_finish(start_server, screens):
    server = start_server(migrated=False)
    gm, olive, otto = (
        screens.laptop(server=server),
        screens.phone(server=server),
        screens.phone(server=server),
    )
    invite = found_a_campaign(gm, server)
    join_and_make_a_hero(olive, invite, "Olive", "Ash", "Sabre")

    gm.get_by_role("link", name="Dashboard").first.click()
    start_scene(gm, "The gate")
    gm.get_by_placeholder("Weak cover 2 slow burn").fill("Sea fog 3 slow burn")
    gm.keyboard.press("Enter")
    press(gm, "Challenge", exact=True)
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("The guards")
    dialog.get_by_label("Risk").select_option("bloody")
    dialog.get_by_label("Effort wedges").fill("4")
    expect(dialog.get_by_role("row", name="Ash")).to_contain_text("to tie or better")
    press(dialog, "Set it")

    # A refusal keeps everything, and a double tap rolls once.
    open_panel(olive)
    expect(olive.get_by_role("button", name="The guards", pressed=True)).to_be_visible()
    build(olive, "Slip past the gate", "Sabre", "Ash the smuggler", "Sea fog")
    expect(gm.get_by_role("article", name="Ash’s Strategy")).to_contain_text("4d8")
    roll_real_dice(olive, power="8 4 1", precision="2,9", possibility="3, 7, 1, 4", pain="4 0 8 7 2")
    expect(olive.get_by_role("alert")).to_have_text("Power rolls 2d12, and you gave 3 faces.")
    expect(olive.get_by_label("Intent")).to_have_value("Slip past the gate")
    roll_real_dice(olive, power="8 4")
    card = olive.get_by_role("article", name="Ash’s roll")
    for page in (card, gm.get_by_role("article", name="Ash’s roll")):
        expect(page).to_contain_text("24 against 25")
    assert_accessible(olive)
    assert_no_sideways_scroll(olive)
    card.locator("summary", has_text="Re-roll").click()
    for pool, typed in {"Power": "12 1", "Precision": "9 9", "Possibility": "1 2 3 5"}.items():
        card.locator("details[open]").get_by_label(f"{pool} ×").fill(typed)
    press(card, "Re-roll")
    expect(card).to_contain_text("26 against 25")
    shows(gm, "The guards: 1 of 4")
    card.get_by_label("Narration").fill("The fog closes behind her.")
    press(card, "Narrate")
    expect(gm.locator("#feed .roll")).to_contain_text(["The fog closes behind her."])

    # A late player joins, and helps with a Prop of his own.
    join_and_make_a_hero(otto, invite, "Otto", "Bo", "Lantern")
    press(otto, "Join the scene")
    press(otto, "Props", exact=True)
    press(otto, "Add a Prop")
    otto.get_by_role("dialog").get_by_label("Name", exact=True).fill("Barrel lid")
    otto.keyboard.press("Enter")
    expect(otto.locator("#drawer-props")).to_contain_text("Barrel lid")
    press(otto.locator("#drawer-props"), "Back to the table")
    build(olive, "Rush the last guard", "Sea fog")
    expect(olive.locator("#roll")).to_have_text("Roll for 1 Favor")
    otto.locator("#to-together").click()
    press(otto, "Work together with Ash")
    press(otto.locator("#together"), "Barrel lid")
    expect(olive.locator("#slots .filled")).to_contain_text(["Sea fog", "Barrel lid"])
    assert_accessible(otto)
    roll_real_dice(olive, power="1 1 1", precision="2 2", possibility="3", pain="9 9 9 1 1")
    expect(otto.get_by_role("article", name="Ash’s roll")).to_contain_text("Critical failure")
    press(otto.get_by_role("article", name="Ash’s roll"), "Barrel lid")
    expect(card).to_contain_text("Critical failure")
    expect(olive.locator("#story")).to_contain_text("ready to sacrifice Barrel lid")
    press(card, "Accept")
    for drawing in ("Blood: 1 of 3", "Favor: 2 of 3"):
        shows(olive, drawing)
    shows(otto, "Blood: 0 of 3")

    open_panel(otto)
    expect(source(otto, "Barrel lid")).to_have_count(0)
    press(otto, "Maneuver")
    otto.get_by_label("What it creates").fill("Spilled oil")
    roll_real_dice(otto, power="12", precision="0", possibility="8")
    open_panel(olive)
    expect(source(olive, "Spilled oil")).to_be_enabled()
    close_pane(olive)

    for filled in (2, 3, 3):
        press(gm.get_by_role("article", name="Ash", exact=True), "Mark 1 Blood")
        shows(olive, f"Blood: {filled} of 3")
    expect(olive.locator("#play-hero")).to_contain_text("1 Wound")
    press(gm, "End")
    expect(gm.get_by_role("dialog")).to_contain_text("First Aid for Wounds")
    press(gm.get_by_role("dialog"), "End the scene")
    press(olive, "A recovery roll is on offer")
    press(olive, "First Aid for Wounds")
    roll_real_dice(olive, power="12", precision="9", possibility="8 8")
    expect(olive.locator("#play-hero")).not_to_contain_text("Wound")

    # The pages find the server again by themselves.
    server.restart()
    start_scene(gm, "The yard")
    expect(otto.get_by_role("heading", name="The yard")).to_be_visible()
    otto.get_by_role("link", name="All history").click()
    expect(otto.locator(".roll", has_text="Slip past the gate")).to_have_count(1)


def test_a_live_update_keeps_the_text_the_caret_and_the_picks(server, screens):
    stage = staged(server)
    stage.boon(), stage.prop()
    phone = screens.phone(stage.owner)
    phone.goto(f"{stage.table.path}/play/")
    build(phone, "Climb wall", "Sabre", "Rope")
    intent = phone.get_by_label("Intent")
    intent.focus()
    intent.evaluate("field => field.setSelectionRange(6, 6)")
    phone.keyboard.type("the ")
    stage.circumstance()
    stage.roll(hero=stage.bo, intent="Keep watch")
    expect(source(phone, "Fog")).to_be_visible()
    expect(phone.locator("#announcer")).to_contain_text("Keep watch")
    phone.keyboard.type("wet ")
    expect(intent).to_have_value("Climb the wet wall")
    expect(phone.locator(".source[aria-pressed=true]")).to_have_count(2)

    (draft,) = stage.gm.get(f"{stage.path}/drafts/")["results"]
    stage.gm.post(f"/drafts/{draft['id']}/strike/", attribute="power", reason="No room to swing")
    expect(source(phone, "Sabre")).to_be_disabled()
    expect(phone.locator(".source[aria-pressed=true]")).to_have_count(1)


def test_a_roll_needs_only_the_keyboard_and_a_saved_one_two_taps(server, screens):
    stage = staged(server)
    strategy = {"power": {"boon": stage.boon(2)}}
    stage.owner.post(f"/heroes/{stage.ash}/strategies/", name="Duel", intent="Lunge", strategy=strategy)
    page = screens.laptop(stage.owner)
    page.goto(f"{stage.table.path}/play/")

    def tab_to(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("#intent")
    page.keyboard.type("Parry")
    tab_to(".source")
    page.keyboard.press("Space")
    tab_to("#roll")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article", name="Ash’s roll")).to_contain_text(re.compile("Parry.*Sabre", re.S))
    expect(page.get_by_role("article", name="Ash’s roll")).to_be_focused()

    press(page.locator("#roll-panel"), "Duel")
    expect(page.get_by_label("Intent")).to_have_value("Lunge")
    page.locator("#roll").click()
    expect(page.get_by_role("article", name="Ash’s roll")).to_contain_text(re.compile("Lunge.*Sabre", re.S))


def test_the_play_screen_and_its_dialogs_hold_long_and_right_to_left_names(server, screens):
    stage, name = staged(server), "عبد الرحمن " + "Wolfeschlegelsteinhausen" * 7
    for hero in (stage.ash, stage.bo):
        stage.gm.patch(f"/heroes/{hero}/", name=name)
    stage.gm.patch(f"{stage.path}/", title=name, place=name)
    strategy = {"power": {"boon": stage.boon(name=name)}, "precision": {"prop": stage.prop(name=name)}}
    stage.owner.post(f"/heroes/{stage.ash}/strategies/", name=name, strategy=strategy)
    stage.circumstance(name=name, condition=name), stage.edge(1), stage.edge(10)
    challenge = stage.challenge(name, pain=12, wedges=4, countdown_wedges=4, countdown_name=name)
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    stage.roll(6, intent=name, challenge=challenge, strategy=strategy, helpers=[stage.bo])
    stage.owner.post(f"{stage.path}/offers/", hero=stage.ash, to=stage.bo)
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    phone = screens.phone(stage.gm)
    phone.goto(f"{stage.table.path}/play/?hero={stage.ash}")
    phone.evaluate("document.querySelectorAll('details.disclosure').forEach(each => each.open = true)")
    for opener in ("#to-together", "#to-drawer-props", "#to-drawer-more", "#open-panel"):
        phone.locator(opener).tap()
        assert_accessible(phone)
        assert_no_sideways_scroll(phone)
        # The page cannot scroll, so whatever is too wide would scroll inside its pane.
        for pane in phone.locator(".is-shown, .panel-middle:visible").all():
            assert pane.evaluate("pane => pane.scrollWidth <= pane.clientWidth"), opener
        close_pane(phone)
    for opener in (None, "Change the challenge", "Change the clock", "Change عبد"):
        if opener:
            phone.get_by_role("button", name=opener).first.click()
            expect(phone.get_by_role("dialog")).to_be_visible()
        assert_accessible(phone)
        assert_no_sideways_scroll(phone)
        phone.keyboard.press("Escape")
