import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.table import DICE

STORY = "A sentence of the length that people write when they are asked a question like this one."


def add(page, button, name, *choices):
    press(page, button)
    dialog = page.get_by_role("dialog")
    for choice in choices:
        dialog.get_by_role("radio", name=choice).check()
    dialog.get_by_label("Name", exact=True).fill(name)
    press(dialog, "Add it")
    expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()


def next_step(page, heading):
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("heading", name=heading)).to_be_visible()


def starting_hero(player, campaign, name="Ash"):
    prompts = ("first_impression", "vice", "anchor", "strength", "ambition", "upheaval")
    texts = {"high_concept": "Lighthouse keeper", "trouble": "Owes a boat", **dict.fromkeys(prompts, STORY)}
    hero = f"/heroes/{player.post(f'/campaigns/{campaign}/heroes/', name=name, dice=DICE, **texts)['id']}"
    for kind in ("location", "location", "location", "ally", "ally", "contact", "contact"):
        boon = player.post(f"{hero}/boons/", name=name, kind=kind)
    for what in ("kit", "kit", "props"):
        player.post(f"{hero}/{what}/", name=name, tier=1)
    player.post(f"{hero}/edges/", name=name, blueprint=3, description=STORY, boon=boon["id"])
    player.post(f"{hero}/paths/", name=name, walked_by=STORY, stepped_off_by=STORY, completed_by=STORY)
    player.post(f"{hero}/quests/", name=name, goal=STORY)
    return hero


def test_a_hero_goes_from_creation_through_a_quests_reward_to_a_raised_boon(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = server.campaign(gm, player)
    phone, laptop = screens.phone(player), screens.laptop(gm)
    laptop.goto(f"/campaigns/{campaign}/quests/")

    phone.goto(f"/campaigns/{campaign}/heroes/")
    phone.get_by_role("link", name="New Hero").click()
    phone.get_by_label("Name").fill("Ash")
    phone.get_by_role("group", name="Possibility").get_by_role("radio", name="d12").check()
    press(phone, "Begin")
    phone.get_by_label("High Concept").fill("Lighthouse keeper")
    phone.get_by_label("Trouble").fill("Owes a boat")
    next_step(phone, "What can they count on?")
    add(phone, "Add a Boon", "Boathook", "Gear")
    add(phone, "Add a Boon", "The lamp room", "Location", "Tier 2")
    expect(phone.locator("#xp-left")).to_have_text("5 xp left")
    next_step(phone, "What is their trick?")
    add(phone, "Add an Edge · free", "Sea legs", "Steady", "Precision")
    next_step(phone, "What drives them?")
    add(phone, "Add a Path · free", "The open hand")
    add(phone, "Add a Quest · free", "The drowned bell")
    next_step(phone, "Ready?")
    press(phone, "Ready to play")
    phone.wait_for_url(re.compile("/play/"))

    (hero,) = player.get(f"/campaigns/{campaign}/heroes/")["results"]
    assert (hero["status"], hero["trouble"], hero["edges"][0]["attribute"]) == (
        "ready",
        "Owes a boat",
        "precision",
    )
    assert hero["dice"] == {"power": 8, "precision": 10, "possibility": 12}

    phone.goto(f"/heroes/{hero['id']}/")
    press(phone, "Raise Boathook")
    expect(phone.get_by_text("That costs 10 xp, and Ash has 5.")).to_be_visible()
    phone.get_by_role("button", name="The drowned bell", exact=True).click()
    press(phone, "It is done")
    press(laptop, "Reward The drowned bell")
    laptop.get_by_label("xp for each").fill("7")
    press(laptop, "Give the reward")
    expect(phone.get_by_role("link", name="12 xp to spend")).to_be_visible()
    press(phone, "Raise Boathook")
    expect(phone.locator("#boons-gear").get_by_role("img", name="Tier: 2 of 3")).to_be_visible()
    phone.get_by_role("link", name="2 xp to spend", exact=True).click()
    expect(phone.get_by_role("row", name="Reward for the Quest “The drowned bell” +7 12")).to_be_visible()


def test_the_gms_wound_does_not_disturb_a_player_who_is_renaming_the_hero(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    hero, phone = starting_hero(player, server.campaign(gm, player)), screens.phone(player)
    phone.goto(f"{hero}/")
    phone.locator(".hero-name summary").click()
    phone.get_by_role("textbox", name="the name").fill("Ember")
    gm.post(f"{hero}/harm/", kind="blood", amount=4)
    expect(phone.get_by_text("1 Wound", exact=True)).to_be_visible()
    phone.keyboard.press("Enter")
    expect(phone.locator(".hero-name summary")).to_contain_text("Ember")
    assert player.get(f"{hero}/")["wounds"] == 1


def test_a_veteran_prints_on_one_page(server, screens):
    gm = server.account("Greta")
    hero = starting_hero(gm, server.campaign(gm), "The lamp room on Gannet Rock")
    for kind in ("talent", "talent", "gear", "gear", "companion"):
        gm.post(f"{hero}/boons/", name="Reads the weather", kind=kind, description=STORY, gift=True)
    for blueprint in (1, 11):
        terms = {"limit": "Keeping a boat off the rocks at night", "description": STORY}
        gm.post(f"{hero}/edges/", name="Sea legs", blueprint=blueprint, **terms, gift=True)
    terms = dict.fromkeys(("walked_by", "stepped_off_by", "completed_by"), STORY)
    gm.post(f"{hero}/paths/", name="Last to leave", **terms, gift=True)
    gm.post(f"{hero}/quests/", name="Raise the bell", goal=STORY, gift=True)
    sheet = gm.patch(f"{hero}/", notes=f"{STORY}\n\n{STORY}")
    assert [len(sheet[name]) for name in ("boons", "edges", "paths", "quests")] == [13, 3, 2, 2]
    laptop = screens.laptop(gm)
    laptop.goto(f"{hero}/print/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", laptop.pdf(format=paper))) == 1, paper


@pytest.mark.parametrize("pages", ["party", "sheet", "guide", "forms"])
def test_the_pages_are_accessible_and_fit_a_small_phone(server, screens, pages):
    gm = server.account("Greta")
    campaign, phone = server.campaign(gm), screens.phone(gm)
    hero = starting_hero(gm, campaign, name="أبوعبدالله" * 8 + " " + "W" * 100)
    if pages != "guide":
        gm.post(f"{hero}/ready/")
        gm.post(f"{hero}/disadvantages/", name="W" * 100)
    paths = {
        "party": [f"/campaigns/{campaign}/{name}/" for name in ("heroes", "heroes/new", "quests")],
        "sheet": [f"{hero}/", f"{hero}/ledger/", f"{hero}/print/"],
        "guide": [f"{hero}/create/{step}/" for step in ("concept", "boons", "ready")],
    }
    for path in paths.get(pages, []):
        phone.goto(path)
        assert_accessible(phone)
        assert_no_sideways_scroll(phone)
    for form in ("/forms/boon/", "/forms/edge/", "/props/", "/quests/") if pages == "forms" else ():
        phone.goto(f"{hero}/")
        phone.locator(f"[data-dialog*='{form}']").first.click()
        expect(phone.get_by_role("dialog")).to_be_visible()
        assert_accessible(phone)
        assert phone.get_by_role("dialog").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
