"""Ways in which the roll panel or a card could mislead the table."""

import re

from playwright.sync_api import expect

from tests.support.panel import assert_in_sight, close_pane, open_panel, pick, play_on, source, type_dice


def card_of(page, hero="Ash"):
    return page.get_by_role("article", name=f"{hero}’s roll")


def button(within, name, **options):
    return within.get_by_role("button", name=name, **options)


def rolls(stage):
    return stage.gm.get(f"{stage.path}/rolls/")["results"]


def test_shares_and_promises_are_the_same_on_every_screen_whoever_accepts(stage, phone_of, screens):
    stage.prop(), stage.prop(hero=stage.bo, name="Barrel lid")
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    stage.roll(15, helpers=[stage.bo])
    roller, helper = card_of(phone_of(stage.owner)), card_of(phone_of(stage.other))
    desk = screens.laptop(stage.gm)
    desk.goto(f"{stage.table.path}/dashboard/")

    expect(button(roller, "Rope")).to_be_visible()
    expect(button(helper, "Barrel lid")).to_have_count(0)
    button(roller, "Rope").tap()
    expect(helper).to_contain_text("Ash gives up Rope")
    button(helper, "Bo takes 0").tap()
    button(helper, "Barrel lid").tap()
    for card in (roller, card_of(desk)):
        expect(button(card, "Bo takes 1", pressed=True)).to_be_visible()
        expect(card).to_contain_text("Barrel lid")
        expect(card).not_to_contain_text("Rope")

    button(roller, "Accept").tap()
    expect(roller).to_contain_text("for sacrificing Barrel lid")
    ash, bo = stage.hero(), stage.hero(stage.bo)
    assert (ash["stress"], bo["stress"], len(ash["props"]), len(bo["props"])) == (0, 0, 1, 0)


def test_a_share_that_the_roller_gives_away_falls_on_the_helper(stage, phone_of):
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    stage.roll(15, helpers=[stage.bo])
    card = card_of(phone_of(stage.owner))
    button(card, "Bo takes 0").tap()
    expect(button(card, "Ash takes 0")).to_be_visible()
    button(card, "Accept").tap()
    expect(card).to_contain_text("Bo takes 1 Stress")


def test_a_refusal_of_accept_goes_when_the_words_or_the_roll_change(stage, phone_of):
    roll = stage.roll(15)["id"]
    phone = phone_of(stage.owner)
    card = card_of(phone)
    refusal = card.get_by_role("alert")
    phone.route("**/settle/", lambda route: route.abort("connectionreset"))
    button(card, "Accept").tap()
    expect(refusal).to_be_visible()
    card.get_by_label("Narration").fill("I slip.")
    expect(refusal).to_have_count(0)

    # Any sooner, and the second tap would count as a slip of the thumb.
    phone.wait_for_timeout(500)
    button(card, "Accept").tap()
    expect(refusal).to_be_visible()
    stage.gm.post(f"{stage.path}/narration/", text="A bell rings.")
    expect(phone.locator("#story")).to_contain_text("A bell rings.")
    expect(refusal).to_be_visible()
    stage.gm.post(f"/rolls/{roll}/settle/")
    expect(button(card, "Narrate")).to_be_visible()
    expect(refusal).to_have_count(0)
    expect(card.get_by_label("Narration")).to_have_value("I slip.")


def test_the_gm_can_narrate_from_the_play_screen_while_a_challenge_is_open(stage, phone_of):
    stage.challenge(pain=4)
    assert_in_sight(phone_of(stage.gm).get_by_label("Add to the story"))


def lose_the_reply_to_a_roll(page):
    def lose(route):
        route.fetch()
        route.abort("connectionreset")

    page.route("**/panel/roll/", lose, times=1)


def test_trying_again_after_a_lost_reply_shows_the_first_roll(stage, screens):
    phone = screens.phone(stage.owner)
    # Nothing else gets through either, so the panel stays as it was.
    phone.route(re.compile(r"[?&]piece="), lambda route: route.abort("connectionreset"))
    phone.goto(f"{stage.table.path}/play/")
    open_panel(phone)
    lose_the_reply_to_a_roll(phone)
    phone.locator("#roll").tap()
    expect(phone.locator("#toasts")).to_contain_text("it will not happen twice")
    phone.locator("#roll").tap()
    expect(phone.locator("#toasts")).to_contain_text("Your roll went through")
    (roll,) = rolls(stage)
    assert_in_sight(phone.locator(f"#roll-{roll['id']} .roll-result"))


def test_a_tap_on_a_source_after_a_lost_reply_shows_the_roll(stage, screens):
    stage.boon()
    phone = screens.phone(stage.owner)
    phone.route(re.compile(r"[?&]piece="), lambda route: route.abort("connectionreset"))
    phone.goto(f"{stage.table.path}/play/")
    open_panel(phone)
    lose_the_reply_to_a_roll(phone)
    phone.locator("#roll").tap()
    expect(phone.locator("#toasts")).to_contain_text("it will not happen twice")
    phone.locator("#roll-panel").get_by_role("button", name="Sabre").tap()
    expect(phone.locator("#toasts")).to_contain_text("Your roll went through")
    assert len(rolls(stage)) == 1


def test_a_roll_that_never_arrived_can_be_changed_and_rolled(stage, phone_of):
    stage.boon()
    phone = phone_of(stage.owner)
    open_panel(phone)
    phone.route("**/panel/roll/", lambda route: route.abort("connectionreset"), times=1)
    phone.locator("#roll").tap()
    expect(phone.locator("#toasts")).to_contain_text("it will not happen twice")
    pick(phone, "Sabre")
    phone.locator("#roll").tap()
    expect(card_of(phone)).to_contain_text("Sabre")
    assert len(rolls(stage)) == 1


def test_a_roll_whose_reply_is_lost_shows_as_soon_as_the_table_hears_of_it(stage, phone_of):
    stage.boon()
    phone = phone_of(stage.owner)
    open_panel(phone)
    phone.get_by_label("Intent").fill("Lunge")
    pick(phone, "Sabre")
    lose_the_reply_to_a_roll(phone)
    phone.locator("#roll").tap()
    expect(phone.locator("#toasts")).to_contain_text("Your roll went through")
    assert_in_sight(card_of(phone).locator(".roll-result"))
    assert len(rolls(stage)) == 1

    open_panel(phone)
    expect(phone.get_by_label("Intent")).to_have_value("")
    phone.locator("#roll").tap()
    expect(phone.locator("#story .roll")).to_have_count(2)


def test_where_the_panel_stays_open_trying_again_still_rolls_once(stage, screens):
    page = play_on(screens.laptop(stage.owner), stage)
    lose_the_reply_to_a_roll(page)
    page.locator("#roll").click()
    expect(card_of(page)).to_be_visible()
    expect(page.locator("#round")).to_have_value("1")
    with page.expect_response("**/panel/roll/"):
        page.locator("#roll").click(delay=500)
    assert len(rolls(stage)) == 1


def test_impatient_taps_on_a_slow_line_roll_once(stage, phone_of):
    phone, held = phone_of(stage.owner), []
    open_panel(phone)
    phone.route("**/panel/roll/", lambda route: held.append(route), times=1)
    for _ in range(3):
        phone.locator("#roll").tap()
    held[0].continue_()
    expect(card_of(phone)).to_be_visible()
    open_panel(phone)
    # It takes its turn after anything that was still waiting to be sent.
    button(phone, "Plan", exact=True).tap()
    expect(button(phone, "Plan", exact=True, pressed=True)).to_be_visible()
    assert len(rolls(stage)) == 1


def test_taps_that_outrun_a_slow_reply_all_count_in_order(stage, phone_of):
    stage.boon(), stage.prop()
    phone, held = phone_of(stage.owner), []
    open_panel(phone)
    phone.route("**/panel/", lambda route: held.append(route), times=1)
    button(phone, "Plan", exact=True).tap()
    for element in (source(phone, "Sabre"), source(phone, "Rope"), phone.locator("#roll")):
        element.tap()
    held[0].continue_()
    expect(card_of(phone)).to_contain_text(re.compile("Planning.*Sabre.*Rope", re.S))


def test_the_act_after_an_assess_has_its_usual_risk(stage, phone_of):
    phone = phone_of(stage.owner)
    open_panel(phone)
    button(phone, "Assess").tap()
    phone.get_by_label("What they find").fill("A loose brick")
    phone.get_by_label("Risk").select_option("safe")
    phone.locator("#roll").tap()
    expect(card_of(phone)).to_contain_text("A loose brick")
    open_panel(phone)
    expect(button(phone, "Act", exact=True, pressed=True)).to_be_visible()
    expect(phone.locator("#called summary")).to_contain_text("Stressful")


def test_a_saved_strategy_replaces_another_ones_intent_but_never_a_typed_one(stage, phone_of):
    for name, boon in (("Duel", stage.boon()), ("Climb", stage.boon(name="Claws"))):
        stage.owner.post(f"/heroes/{stage.ash}/strategies/", name=name, strategy={"power": {"boon": boon}})
    phone = phone_of(stage.owner)
    open_panel(phone)
    intent = phone.get_by_label("Intent")
    for name in ("Duel", "Climb"):
        button(phone, name).tap()
        expect(intent).to_have_value(name)
    intent.fill("Cut the rope")
    button(phone, "Duel").tap()
    expect(phone.locator("#slot-power")).to_contain_text("Sabre")
    expect(intent).to_have_value("Cut the rope")


def test_changing_the_kind_of_roll_loses_nothing_and_raises_no_alarm(stage, phone_of):
    phone = phone_of(stage.owner)
    open_panel(phone)
    type_dice(phone, pain="1 2 3 4 5")
    for kind in ("Maneuver", "Act", "Maneuver"):
        button(phone, kind, exact=True).tap()
        expect(button(phone, kind, exact=True, pressed=True)).to_be_visible()
        if kind == "Maneuver":
            phone.get_by_label("What it creates").press_sequentially("oil ")
    expect(phone.get_by_label("What it creates")).to_have_value(re.compile("oil.*oil"))
    expect(phone.locator(".toast")).to_have_count(0)


def test_a_refusal_lasts_until_its_cause_is_mended_and_no_longer(stage, phone_of):
    stage.boon()
    phone = phone_of(stage.owner)
    refusal = phone.locator("#panel-refusal")
    open_panel(phone)
    type_dice(phone, power="8 4")
    phone.locator("#roll").tap()
    expect(refusal).to_contain_text("you gave 2 faces")
    stage.circumstance()
    expect(source(phone, "Fog")).to_be_attached()
    expect(refusal).to_contain_text("you gave 2 faces")
    pick(phone, "Sabre")
    expect(refusal).to_have_text("")

    type_dice(phone, power="8")
    phone.locator("#roll").tap()
    expect(refusal).to_contain_text("you gave 1 face")
    type_dice(phone, power="8 4")
    expect(refusal).to_have_text("")


def test_a_roll_that_cannot_be_paid_for_is_not_offered_until_it_can(stage, phone_of):
    stage.edge(1), stage.adjust(favor=-3)
    phone = phone_of(stage.owner)
    open_panel(phone)
    button(phone, "Edge 1").tap()
    expect(phone.locator("#warnings")).to_have_text("That costs 1 Favor, and Ash has 0.")
    expect(phone.locator("#roll")).to_be_disabled()
    stage.adjust(favor=1)
    expect(phone.locator("#roll")).to_be_enabled()
    expect(phone.locator("#warnings")).to_be_hidden()


def test_what_a_helper_spends_has_their_name_on_it(stage, phone_of):
    stage.prop(hero=stage.bo, name="Barrel lid"), stage.edge(1, stage.bo, serves="others")
    roller, helper = phone_of(stage.owner), phone_of(stage.other)
    helper.locator("#to-together").tap()
    button(helper, "Work together with Ash").tap()
    button(helper.locator("#together"), "Barrel lid").tap()
    open_panel(roller)
    expect(roller.locator("#slot-power")).to_contain_text("Bo’s Barrel lid")
    button(roller, "Bo’s Edge 1").tap()
    expect(roller.locator("#warnings")).to_contain_text("Bo pays 1 Favor")
    expect(helper.locator("#together")).to_contain_text("uses your Barrel lid, Edge 1, for 1 of your Favor")
    roller.locator("#roll").tap()
    expect(card_of(roller)).to_contain_text("Bo’s Barrel lid")
    expect(card_of(roller)).to_contain_text("Bo pays 1 Favor for Edge 1")


def test_first_aid_in_the_next_scene_shows_its_card(stage, phone_of):
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="blood", amount=4)
    stage.next_scene()
    stage.roll(20, hero=stage.bo, settle=True)
    phone, other = phone_of(stage.owner), phone_of(stage.other)
    button(phone, "A recovery roll is on offer").tap()
    button(phone, "First Aid for Wounds").tap()
    phone.locator("#roll").tap()
    for page in (phone, other):
        assert_in_sight(page.locator(".roll", has_text="Recovering from Wounds").locator(".roll-result"))


def test_a_re_roll_of_a_maneuver_says_how_likely_it_is_to_be_lost(stage, phone_of):
    stage.owner.post(
        f"{stage.path}/rolls/",
        hero=stage.ash,
        kind="maneuver",
        creates="Spilled oil",
        faces={"power": [12], "precision": [8], "possibility": [2]},
    )
    card = card_of(phone_of(stage.owner))
    expect(card).to_contain_text("creates tier 2")
    expect(card.locator("summary", has_text="Re-roll")).to_contain_text("43% to lose it")


def test_the_narration_box_outlasts_other_rolls(stage, phone_of):
    stage.roll(20, settle=True)
    phone, other = phone_of(stage.owner), phone_of(stage.other)
    box = card_of(phone).get_by_label("Narration")
    box.tap()
    phone.keyboard.type("The fog ")
    open_panel(other)
    other.locator("#roll").tap()
    expect(phone.locator("#story .roll")).to_have_count(2)
    phone.keyboard.type("closes.")
    button(card_of(phone), "Narrate").tap()
    expect(other.locator("#story")).to_contain_text("The fog closes.")
    expect(phone.locator(".toast")).to_have_count(0)


def test_the_gm_rolls_for_a_hero_with_a_helper_and_a_waived_edge(stage, screens):
    stage.edge(1)
    phone = screens.phone(stage.gm)
    phone.goto(f"{stage.table.path}/play/?hero={stage.ash}")
    open_panel(phone)
    phone.get_by_text("Hide it, and more").tap()
    button(phone, "Bo works together on it").tap()
    button(phone, "Hide it from the players").tap()
    button(phone, "Edge 1").tap()
    expect(phone.locator("#roll")).to_have_text("Roll in secret for 1 Favor")
    button(phone, "Waive their cost").tap()
    expect(phone.locator("#roll")).to_have_text("Roll in secret")
    close_pane(phone)
    open_panel(phone)
    phone.locator("#roll").tap()
    expect(card_of(phone)).to_contain_text("Ash with Bo")
    (roll,) = rolls(stage)
    assert (roll["hidden"], roll["favor_spent"], len(roll["edges"])) == (True, 0, 1)
