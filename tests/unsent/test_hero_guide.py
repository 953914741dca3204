"""The Hero guide loses nothing, and makes one Hero."""

from playwright.sync_api import expect

from tests.unsent.phone import cut_off, lose_the_next_reply, stored, tap, type_in

CONCEPT = "Lighthouse keeper"
BOONS_STEP = "What can they count on?"


def at_the_concept_step(screens, group):
    phone = screens.phone(group.player)
    phone.goto(f"{group.hero}/create/concept/")
    type_in(phone.get_by_label("High Concept"), CONCEPT)
    return phone


def at_the_first_step(screens, group):
    phone = screens.phone(group.player)
    phone.goto(f"{group.campaign}/heroes/")
    tap(phone, "New Hero", "link")
    type_in(phone.get_by_label("Name"), "Brin")
    phone.get_by_role("group", name="Possibility").get_by_role("radio", name="d12").tap()
    return phone


def expect_step(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()


def party(group):
    return [hero["name"] for hero in group.gm.list(f"{group.campaign}/heroes/")]


def test_the_field_being_typed_outlives_a_reload_and_next_saves_it(screens, group):
    phone = at_the_concept_step(screens, group)
    cut_off(phone)
    phone.reload()
    phone.unroute_all()
    expect(phone.get_by_label("High Concept")).to_have_value(CONCEPT)
    assert group.player.get(f"{group.hero}/")["high_concept"] == ""
    tap(phone, "Next", "link")
    expect_step(phone, BOONS_STEP)
    assert group.player.get(f"{group.hero}/")["high_concept"] == CONCEPT
    assert CONCEPT not in stored(phone)


def test_next_stays_until_the_high_concept_is_saved(screens, group):
    phone = at_the_concept_step(screens, group)
    cut_off(phone)
    phone.get_by_label("Trouble").tap()
    expect(phone.get_by_role("alert")).to_contain_text("connection was lost")
    with phone.expect_event("requestfailed"):
        tap(phone, "Next", "link")
    expect_step(phone, "Who is Ash?")

    phone.unroute_all()
    tap(phone, "Next", "link")
    expect_step(phone, BOONS_STEP)
    assert group.player.get(f"{group.hero}/")["high_concept"] == CONCEPT


def test_next_waits_for_what_was_typed_during_a_slow_save(screens, group):
    phone, held = at_the_concept_step(screens, group), []
    phone.route("**/do/**", lambda route: held.append(route), times=1)
    type_in(phone.get_by_label("Trouble"), "Owes a boat")
    tap(phone, "Next", "link")
    held[0].continue_()
    expect_step(phone, BOONS_STEP)
    hero = group.player.get(f"{group.hero}/")
    assert (hero["high_concept"], hero["trouble"]) == (CONCEPT, "Owes a boat")


def test_next_does_not_save_kept_text_over_the_gms(screens, group):
    phone = at_the_concept_step(screens, group)
    cut_off(phone)
    group.gm.patch(f"{group.hero}/", high_concept="Smuggler")
    phone.reload()
    phone.unroute_all()
    expect(phone.locator("blockquote")).to_have_text("Smuggler")
    type_in(phone.get_by_label("Trouble"), "Owes a boat")
    tap(phone, "Next", "link")
    expect(phone.get_by_text("Choose which text to keep")).to_be_visible()
    assert group.gm.get(f"{group.hero}/")["high_concept"] == "Smuggler"

    tap(phone, "Save mine")
    expect(phone.locator("blockquote")).to_have_count(0)
    assert group.gm.get(f"{group.hero}/")["high_concept"] == CONCEPT


def test_back_from_the_second_step_edits_the_same_hero(screens, group):
    phone = at_the_first_step(screens, group)
    tap(phone, "Begin")
    expect_step(phone, "Who is Brin?")
    phone.go_back()
    expect_step(phone, "Name and dice")
    type_in(phone.get_by_label("Name"), "a")
    tap(phone, "Next", "link")
    expect_step(phone, "Who is Brina?")
    assert party(group) == ["Ash", "Brina"]


def test_begin_makes_one_hero_though_its_reply_is_lost_and_the_page_reloaded(screens, group):
    phone = at_the_first_step(screens, group)
    lose_the_next_reply(phone)
    tap(phone, "Begin")
    expect(phone.get_by_role("alert")).to_contain_text("connection was lost")
    phone.reload()
    expect(phone.get_by_label("Name")).to_have_value("Brin")
    tap(phone, "Begin")
    expect_step(phone, "Who is Brin?")
    assert party(group) == ["Ash", "Brin"]
    assert group.gm.list(f"{group.campaign}/heroes/")[1]["dice"]["possibility"] == 12


def test_a_draft_is_deleted_from_the_party_and_the_toast_undoes_it(screens, group):
    phone, gms = screens.phone(group.player), screens.phone(group.gm)
    for page in (gms, phone):
        page.goto(f"{group.campaign}/heroes/")
    tap(phone, "Delete the draft of Ash")
    tap(phone.get_by_role("dialog"), "Delete")
    expect(gms.get_by_text("No Heroes yet")).to_be_visible()
    tap(phone, "Undo")
    phone.get_by_role("dialog").get_by_role("button", name="Undo").tap()
    expect(gms.get_by_role("heading", name="Ash")).to_be_visible()


def test_a_draft_is_deleted_from_the_guide(screens, group):
    phone = screens.phone(group.player)
    phone.goto(f"{group.hero}/create/name/")
    tap(phone, "Delete the draft of Ash")
    tap(phone.get_by_role("dialog"), "Delete")
    expect(phone.get_by_text("No Heroes yet")).to_be_visible()
    assert party(group) == []
