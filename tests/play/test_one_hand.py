"""What the play screen asks of a thumb, for a Hero with 12 Boons."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.panel import Thumb, assert_in_sight, open_panel, pick, source

BOONS = [
    "Sabre",
    "Ash the smuggler",
    "Lockpicks",
    "Silver tongue",
    "Harbour rats",
    "Night eyes",
    "Climbing claws",
    "Forged papers",
    "Old Marta",
    "Sea legs",
    "The Drowned Bell",
    "Knife throwing",
]
CALL = "The lantern swings round. Two guards, and the gate is closing. What do you do?"


@pytest.fixture(autouse=True)
def boons(stage):
    boons = [stage.boon(name=name) for name in BOONS]
    stage.prop(), stage.circumstance(2, "Sea fog"), stage.edge(1), stage.edge(4, boon=boons[-1])
    stage.challenge("The guards", pain=5, wedges=4)
    stage.gm.post(f"{stage.path}/narration/", text=CALL)
    return boons


def card_of(phone, hero="Ash"):
    return phone.get_by_role("article", name=f"{hero}’s roll")


@pytest.mark.smoke
def test_a_roll_with_three_sources_takes_five_taps_and_no_scrolling(stage, phone_of):
    phone = phone_of(stage.owner)
    thumb = Thumb(phone)
    thumb.tap(phone.locator("#open-panel"))
    for name in ("Sabre", "Knife throwing", "Sea fog"):
        thumb.tap(source(phone, name))
    assert thumb.room_to_scroll == 0
    thumb.tap(phone.locator("#roll"))

    expect(card_of(phone)).to_contain_text(re.compile("Sabre.*Knife throwing.*Sea fog", re.S))
    assert (thumb.taps, thumb.room_to_scroll) == (5, 0)
    for part in (".roll-pools", ".roll-result", "form"):
        assert_in_sight(card_of(phone).locator(f":scope > {part}, .roll > {part}"))
    assert_in_sight(phone.get_by_text(CALL))


def test_a_saved_strategy_takes_two_taps(stage, boons, phone_of):
    strategy = {"power": {"boon": boons[0]}, "precision": {"boon": boons[2]}}
    stage.owner.post(f"/heroes/{stage.ash}/strategies/", name="Duel", intent="Lunge", strategy=strategy)
    phone = phone_of(stage.owner)
    thumb = Thumb(phone)
    thumb.tap(phone.get_by_role("button", name="Duel"))
    thumb.tap(phone.locator("#roll"))
    expect(card_of(phone)).to_contain_text(re.compile("Lunge.*Sabre.*Lockpicks", re.S))
    assert (thumb.taps, thumb.room_to_scroll) == (2, 0)


def test_walking_a_path_takes_two_taps(stage, phone_of):
    stage.owner.post(f"/heroes/{stage.ash}/paths/", name="Loyalty", walked_by="Go back for a friend")
    stage.adjust(favor=-3)
    phone = phone_of(stage.owner)
    thumb = Thumb(phone)
    thumb.tap(phone.get_by_role("button", name="Paths"))
    thumb.tap(phone.get_by_role("button", name="Walk Loyalty"))
    expect(phone.locator("#play-hero").get_by_role("img", name="Favor: 1 of 3")).to_be_visible()
    assert (thumb.taps, thumb.room_to_scroll) == (2, 0)


def test_an_edge_is_in_sight_once_it_applies(stage, phone_of):
    phone = phone_of(stage.owner)
    open_panel(phone)
    assert_in_sight(phone.get_by_role("button", name="Edge 1"))
    expect(phone.get_by_role("button", name="Edge 4")).to_have_count(0)
    pick(phone, "Knife throwing")
    Thumb(phone).tap(phone.get_by_role("button", name="Edge 4"))
    expect(phone.locator("#roll")).to_have_text("Roll for 1 Favor")
    assert_accessible(phone)


def test_the_latest_narration_and_card_stay_in_view_whatever_follows_them(stage, phone_of):
    phone = phone_of(stage.owner)
    expect(phone.locator("#play-cue")).to_contain_text("Your move")
    for intent in ("Keep watch", "Whistle", "Run"):
        stage.roll(30, hero=stage.bo, intent=intent, settle=True, risk="safe")
    for number in range(5):
        stage.circumstance(name=f"Crate {number}", hidden=True)
        stage.prop(hero=stage.bo, name=f"Coin {number}")
    expect(phone.locator("#story")).to_contain_text("Coin 4")
    result = phone.locator(".roll", has_text="Run").locator(".roll-result")
    assert_in_sight(phone.get_by_text(CALL))
    assert_in_sight(result)

    for words in (f"{CALL} Quickly.", f"{CALL} Now.", "A bell rings."):
        stage.gm.post(f"{stage.path}/narration/", text=words)
    assert_in_sight(phone.locator("#story").get_by_text("A bell rings."))
    assert_in_sight(result)


@pytest.mark.parametrize("text_size", [16, 24])
def test_a_small_phone_rolls_with_big_text_too(stage, phone_of, text_size):
    phone = phone_of(stage.owner, viewport={"width": 360, "height": 640})
    phone.evaluate("size => document.documentElement.style.fontSize = `${size}px`", text_size)
    thumb = Thumb(phone)
    for tab in phone.locator(".play-tab").all():
        assert_in_sight(tab)
    thumb.tap(phone.locator("#open-panel"))
    pick(phone, "Sabre", "Knife throwing", "Sea fog")
    assert_in_sight(phone.locator("#slots"))
    thumb.tap(phone.locator("#roll"))
    assert_in_sight(card_of(phone).locator(".roll-result"))
    assert thumb.room_to_scroll == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_keyboard_opens_and_closes_the_panel_and_rolls(stage, phone_of):
    phone = phone_of(stage.owner)
    opener = phone.locator("#open-panel")
    opener.press("Enter")
    phone.keyboard.press("Escape")
    expect(opener).to_be_focused()
    phone.keyboard.press("Enter")
    phone.keyboard.press("Tab")
    expect(phone.get_by_role("button", name="Act", exact=True)).to_be_focused()
    source(phone, "Sabre").press("Space")
    expect(phone.locator("#slot-power")).to_contain_text("Sabre")
    expect(source(phone, "Sabre")).to_be_focused()
    phone.locator("#roll").press("Enter")
    expect(card_of(phone)).to_be_focused()


def test_nothing_moves_under_the_finger_as_the_slots_fill(stage, phone_of):
    phone = phone_of(stage.owner)
    open_panel(phone)
    watched = [
        phone.locator("#roll"),
        phone.locator("#slots"),
        source(phone, "Sea fog"),
        source(phone, "Rope"),
    ]
    before = [element.bounding_box() for element in watched]
    thumb = Thumb(phone)
    for name in ("Sea fog", "Rope", "Knife throwing"):
        thumb.tap(source(phone, name))
        expect(source(phone, name)).to_have_attribute("aria-pressed", "true")
        assert [element.bounding_box() for element in watched] == before
    expect(card_of(phone)).to_have_count(0)


def test_a_tap_on_a_slot_empties_it_for_the_next_source(stage, phone_of):
    phone = phone_of(stage.owner)
    open_panel(phone)
    phone.locator("#slot-possibility").tap()
    pick(phone, "Sabre", "Lockpicks")
    phone.locator("#slot-possibility").tap()
    expect(source(phone, "Sabre")).to_have_attribute("aria-pressed", "false")
    pick(phone, "Rope")
    expect(phone.locator("#slots .slot")).to_contain_text(["Lockpicks", "no source", "Rope"])
