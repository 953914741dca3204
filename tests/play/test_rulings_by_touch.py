"""The controls that the book's finer rules need, pressed on phones."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.support.panel import close_pane, open_panel, play_on, type_dice
from tests.support.play import staged
from tests.support.table import DICE


def tap(page, name, **options):
    page.get_by_role("button", name=name, **options).tap()


def test_own_terms_a_soak_and_first_aid_together(server, screens):
    stage = staged(server)
    stage.challenge("The ogre", difficulty=20, risk="bloody", wedges=6)
    stage.prop(name="Buckler")
    stage.boon(2, stage.bo, "Salve")
    ash, bo = play_on(screens.phone(stage.owner), stage), play_on(screens.phone(stage.other), stage)

    open_panel(ash)
    terms = ash.locator("#own-terms summary")
    terms.tap()
    ash.locator("#own-risk").select_option("safe")
    expect(terms).to_contain_text("Similar Power · Safe For this roll only")
    assert_accessible(ash)
    type_dice(ash, power="12", precision="10", possibility="8")
    ash.locator("#roll").tap()
    expect(bo.locator("#story")).to_contain_text("own terms: Similar Power, Safe")
    open_panel(ash)
    expect(terms).to_contain_text("Similar Power · Bloody")
    close_pane(ash)

    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="blood", amount=5)
    tap(ash, "A Prop could prevent that Wound")
    tap(ash, "Buckler", exact=True)
    tap(ash, "Soak 1 Blood · prevents a Wound")
    expect(ash.get_by_text("Buckler is sacrificed.")).to_be_visible()
    assert stage.hero()["wounds"] == 1

    stage.gm.post(f"{stage.path}/end/")
    tap(bo, "Help Ash recover")
    tap(bo, "Work together with Ash")
    play_on(ash, stage)
    tap(ash, "A recovery roll is on offer")
    tap(ash, "First Aid for Wounds")
    bo.locator("#together .source", has_text="Salve").tap()
    expect(ash.locator("#panel-top")).to_contain_text("Salve")
    type_dice(ash, power="12 12", precision="10", possibility="8")
    ash.locator("#roll").tap()
    expect(bo.locator("#story")).to_contain_text("Ash heals 1 Wound")


def test_a_draft_is_taken_up_again_filled_from_examples_and_brought_into_a_scene(server, screens):
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = f"/campaigns/{server.campaign(gm, player)}"
    scene = gm.post(f"{campaign}/scenes/", title="The gate")["id"]
    hero = f"/heroes/{player.post(f'{campaign}/heroes/', name='Ash', dice=DICE)['id']}"
    player.post(f"{hero}/boons/", name="Old Tom", kind="ally", tier=2)
    phone = screens.phone(player)
    phone.goto(f"{hero}/create/edge/")
    phone.goto(f"{campaign}/play/")
    phone.get_by_role("link", name="Finish this Hero").tap()
    for add, example in (("Add an Edge", "Your bootlace is undone"), ("Add a Path", "Last to leave")):
        tap(phone, add)
        phone.get_by_text("Start from an example").tap()
        assert_no_sideways_scroll(phone)
        tap(phone, example)
        expect(phone.get_by_role("dialog").get_by_label("Name", exact=True)).to_have_value(example)
        tap(phone, "Add it")
        expect(phone.get_by_role("button", name=example, exact=True)).to_be_visible()
        phone.get_by_role("link", name="Next").tap()
    tap(phone, "Ready to play")
    phone.wait_for_url("**/play/*")
    sheet = player.get(f"{hero}/")
    assert (sheet["edges"][0]["blueprint"], bool(sheet["paths"][0]["stepped_off_by"])) == (13, True)

    phone.goto(f"{hero}/")
    tap(phone, "Old Tom", exact=True)
    tap(phone, "Make Contact")
    expect(phone.get_by_text("Old Tom loses tier 2 and gives no dice")).to_be_visible()
    assert player.get(f"{hero}/")["boons"][0]["tier"] == 2

    desk = screens.phone(gm)
    desk.goto(f"{campaign}/prep/")
    tap(desk, "Start The gate")
    expect(desk.get_by_role("checkbox", name="Ash")).to_be_checked()
    tap(desk, "Start the scene")
    desk.wait_for_url("**/dashboard/")
    assert gm.get(f"/scenes/{scene}/")["heroes"] == [sheet["id"]]


def test_the_referee_changes_a_check_after_the_dice(server, screens):
    referee, player = server.account("Greta"), server.account("Olive")
    campaign = f"/campaigns/{server.campaign(referee, player, system='frameworks')}"
    wren = player.post(f"{campaign}/characters/", name="Wren", scores={"Fight": 10})["id"]
    player.post(f"{campaign}/checks/", character=wren, score="Fight", modifiers=["style"], faces=[3, 4, 4])
    phone, desk = screens.phone(player), screens.phone(referee)
    phone.goto(f"{campaign}/play/")
    desk.goto(f"{campaign}/dashboard/")
    tap(desk, "Modifiers of check")
    desk.get_by_role("checkbox", name="Waive + Style").tap()
    desk.get_by_role("dialog").get_by_role("checkbox", name="Cover, a penalty").tap()
    assert_accessible(desk)
    tap(desk, "Work it out again")
    expect(phone.locator("#story .check-card")).to_contain_text("Failure by 3")
