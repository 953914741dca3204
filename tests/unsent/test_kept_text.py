"""Typed text stays on the device until it is sent, and no longer."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.support.server import wait_for
from tests.unsent.phone import cut_off, in_a_new_tab, lose_the_next_reply, stored, tap, type_in

WORDS = "He rows for salt"
UNSENT = "Unsent text"


def page_text(page):
    return page.get_by_role("textbox", name="Text")


def trouble(page):
    return page.get_by_role("textbox", name="the Trouble")


def start_a_trouble(screens, group):
    phone = screens.phone(group.player)
    phone.goto(f"{group.hero}/")
    phone.get_by_text("What makes life hard?").tap()
    type_in(trouble(phone), WORDS)
    return phone


def start_a_scene(group):
    group.player.post(f"{group.hero}/ready/")
    hero = group.player.get(f"{group.hero}/")["id"]
    return group.gm.post(f"{group.campaign}/scenes/", title="The quay", heroes=[hero], start=True)["id"]


def reload(page):
    page.reload()
    return page


def go_back_and_return(page):
    page.go_back()
    page.go_forward()
    return page


def fail_to_save_and_reload(page):
    cut_off(page)
    tap(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("connection was lost")
    page.unroute_all()
    return reload(page)


@pytest.mark.parametrize("mishap", [reload, go_back_and_return, in_a_new_tab, fail_to_save_and_reload])
def test_a_secret_page_outlives_a_mishap_and_is_forgotten_once_saved(screens, group, mishap):
    note = group.gm.post(f"{group.campaign}/notes/", title="The Ferryman", hidden=False)
    phone = screens.phone(group.gm)
    phone.goto(f"/notes/{note['id']}/")
    tap(phone, "Edit", "link")
    tap(phone, "Only the GM", "radio")
    type_in(page_text(phone), WORDS)

    phone = mishap(phone)
    expect(page_text(phone)).to_have_value(WORDS)
    expect(phone.get_by_text(UNSENT)).to_be_visible()
    tap(phone, "Save")
    expect(phone.locator(".note-text").first).to_have_text(WORDS)
    assert group.gm.get(f"/notes/{note['id']}/")["hidden"]
    assert WORDS not in stored(phone)


def test_an_editor_in_place_keeps_its_text_through_escape_and_a_reload_but_not_cancel(screens, group):
    phone = start_a_trouble(screens, group)
    phone.keyboard.press("Escape")
    expect(trouble(phone)).to_be_hidden()
    phone.get_by_text("What makes life hard?").tap()
    expect(trouble(phone)).to_have_value(WORDS)
    expect(trouble(phone)).to_be_focused()

    phone.reload()
    expect(trouble(phone)).to_have_value(WORDS)
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)
    tap(phone, "Cancel")
    expect(phone.get_by_text(UNSENT)).to_have_count(0)
    assert WORDS not in stored(phone)
    assert group.player.get(f"{group.hero}/")["trouble"] == ""


@pytest.mark.smoke
def test_a_dialog_keeps_its_text_through_escape_and_is_empty_after_it_is_sent(screens, group):
    phone = screens.phone(group.player)
    phone.goto(f"{group.hero}/")
    tap(phone, "Add a Quest · free")
    type_in(phone.get_by_label("Name", exact=True), "The drowned bell")
    type_in(phone.get_by_label("Goal"), WORDS)
    phone.keyboard.press("Escape")
    expect(phone.locator("dialog:not(#quick-find)")).to_have_count(0)

    tap(phone, "Add a Quest · free")
    expect(phone.get_by_label("Goal")).to_have_value(WORDS)
    tap(phone, "Add it")
    expect(phone.get_by_role("button", name="The drowned bell", exact=True)).to_be_visible()
    assert [quest["goal"] for quest in group.player.get(f"{group.hero}/")["quests"]] == [WORDS]
    phone.get_by_role("button", name="Add a Quest").tap()
    expect(phone.get_by_label("Goal")).to_have_value("")
    assert WORDS not in stored(phone)


def test_a_post_whose_reply_was_lost_is_not_made_twice_after_a_reload(screens, group):
    start_a_scene(group)
    phone = screens.phone(group.player)
    phone.goto(f"{group.campaign}/play/")
    story = phone.get_by_role("textbox", name="Add to the story")
    type_in(story, WORDS)
    lose_the_next_reply(phone)
    tap(phone, "Post")
    expect(phone.get_by_role("alert")).to_contain_text("connection was lost")

    phone.reload()
    expect(story).to_have_value(WORDS)
    assert_no_sideways_scroll(phone)
    tap(phone, "Post")
    expect(story).to_have_value("")
    history = group.gm.list(f"{group.campaign}/history/")
    assert len([entry for entry in history if WORDS in entry["text"]]) == 1


def test_what_is_typed_while_a_post_is_on_its_way_stays(screens, group):
    start_a_scene(group)
    phone, held = screens.phone(group.player), []
    phone.goto(f"{group.campaign}/play/")
    story = phone.get_by_role("textbox", name="Add to the story")
    type_in(story, "Fog rolls in.")
    phone.route("**/do/**", lambda route: held.append(route), times=1)
    tap(phone, "Post")
    type_in(story, f" {WORDS}")
    held[0].continue_()
    expect(story).to_have_value(WORDS)
    phone.reload()
    expect(story).to_have_value(WORDS)


def test_text_whose_form_is_gone_is_on_the_account_page(screens, group):
    scene = start_a_scene(group)
    phone = screens.phone(group.player)
    phone.goto(f"{group.campaign}/play/")
    type_in(phone.get_by_role("textbox", name="Add to the story"), WORDS)
    phone.goto("/account/")
    group.gm.post(f"/scenes/{scene}/end/")
    expect(phone.get_by_role("textbox", name=UNSENT)).to_have_value(WORDS)
    tap(phone, "Discard")
    expect(phone.get_by_role("heading", name=UNSENT)).to_be_hidden()
    assert WORDS not in stored(phone)


def test_a_rolls_narration_returns_though_the_gm_settled_the_roll_meanwhile(screens, group):
    scene, hero = start_a_scene(group), group.player.get(f"{group.hero}/")["id"]
    roll = group.player.post(f"/scenes/{scene}/rolls/", hero=hero, intent="Row", difficulty=15)["id"]
    phone = screens.phone(group.player)
    phone.goto(f"{group.campaign}/play/")
    type_in(phone.get_by_role("textbox", name="Narration"), WORDS)
    phone.goto(f"{group.hero}/")
    group.gm.post(f"/rolls/{roll}/settle/")
    phone.go_back()
    expect(phone.get_by_role("textbox", name="Narration")).to_have_value(WORDS)


@pytest.mark.parametrize("heard", ["after the reload", "while typing"])
def test_newer_text_from_someone_else_is_shown_before_it_can_be_replaced(screens, group, heard):
    group.gm.patch(f"{group.hero}/", notes="Tall. ")
    phone = screens.phone(group.player)
    phone.goto(f"{group.hero}/")
    phone.locator("#story-notes summary").tap()
    notes = phone.get_by_role("textbox", name="the notes")
    type_in(notes, WORDS)
    if heard == "after the reload":
        phone.goto(f"{group.campaign}/heroes/")
    group.gm.patch(f"{group.hero}/", notes="Cursed by the tide")
    if heard == "while typing":
        expect(phone.locator("#story-notes summary")).to_contain_text("Cursed")
        type_in(notes, ".")

    for _ in range(2):
        phone.goto(f"{group.hero}/")
        expect(phone.locator("#story-notes blockquote")).to_have_text("Cursed by the tide")
        assert WORDS in notes.input_value()
    tap(phone, "Discard mine")
    expect(notes).to_have_value("Cursed by the tide")
    assert WORDS not in stored(phone)


def test_an_edit_to_another_field_is_no_conflict_and_is_not_undone(screens, group):
    phone = start_a_trouble(screens, group)
    group.gm.patch(f"{group.hero}/", high_concept="Ferryman")
    phone.reload()
    expect(phone.get_by_text("Unsent text, kept on this device.")).to_be_visible()
    tap(phone, "Save")
    expect(trouble(phone)).to_be_hidden()
    hero = group.gm.get(f"{group.hero}/")
    assert (hero["high_concept"], hero["trouble"]) == ("Ferryman", WORDS)


def test_a_second_tab_does_not_drop_what_the_first_has_typed(screens, group):
    phone = screens.phone(group.player)
    idle = phone.context.new_page()
    for page in (idle, phone):
        page.goto(f"{group.hero}/")
    phone.get_by_text("What makes life hard?").tap()
    type_in(trouble(phone), WORDS)
    group.gm.patch(f"{group.hero}/", high_concept="Ferryman")
    expect(idle.locator(".hero-phrases")).to_contain_text("Ferryman")
    expect(trouble(in_a_new_tab(phone))).to_have_value(WORDS)


def test_signing_out_erases_it(screens, group):
    phone = start_a_trouble(screens, group)
    phone.goto("/sign-out/")
    assert WORDS in stored(phone)
    phone.get_by_role("button", name="Sign out").tap()
    phone.wait_for_url("**/sign-in/")
    assert WORDS not in stored(phone)


def test_it_waits_out_a_lapsed_sign_in_but_no_other_account_gets_it(screens, group):
    phone = start_a_trouble(screens, group)
    address = phone.url

    def come_back_as(account):
        cookies = [
            {"name": name, "value": value, "url": address[: address.index("/heroes")]}
            for name, value in account.cookies.items()
        ]
        phone.context.add_cookies(cookies)
        phone.goto(address)

    phone.context.clear_cookies()
    phone.reload()
    expect(phone.get_by_label("Username")).to_be_visible()
    come_back_as(group.player)
    expect(trouble(phone)).to_have_value(WORDS)

    come_back_as(group.gm)
    phone.get_by_text("What makes life hard?").tap()
    expect(trouble(phone)).to_have_value("")
    assert WORDS not in stored(phone)


def test_it_is_erased_after_thirty_days(screens, group):
    phone = start_a_trouble(screens, group)
    typed_at = phone.evaluate("Date.now()") / 1000
    for days, kept in ((29, True), (31, False)):
        phone.clock.set_system_time(typed_at + days * 24 * 60 * 60)
        phone.goto(f"{group.campaign}/heroes/")
        assert (WORDS in stored(phone)) == kept


def test_a_limit_or_veil_leaves_no_trace(screens, group):
    phone = screens.phone(group.player)
    phone.goto(f"{group.campaign}/session-zero/")
    before = phone.context.storage_state()
    limit = phone.get_by_label("What would you rather not have")
    type_in(limit, "Drowning")
    phone.get_by_role("radio", name="Veil").tap()
    cut_off(phone)
    tap(phone, "Add without my name")
    expect(phone.get_by_role("alert")).to_contain_text("connection was lost")
    assert phone.context.storage_state()["origins"] == before["origins"] == []
    assert "Drowning" not in stored(phone)

    tap(phone, "Heroes", "link")
    phone.wait_for_url("**/heroes/")
    phone.go_back()
    expect(limit).to_have_value("")
    expect(phone.get_by_role("radio", name="Limit")).to_be_checked()


def test_a_browser_with_no_room_says_so_and_still_saves(screens, group):
    phone = screens.phone(group.player)
    phone.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('Full') }")
    phone.goto(f"{group.hero}/")
    phone.get_by_text("What makes life hard?").tap()
    type_in(trouble(phone), WORDS)
    expect(phone.get_by_text("This browser cannot keep what you type.")).to_be_visible()
    tap(phone, "Save")
    wait_for(lambda: group.player.get(f"{group.hero}/")["trouble"] == WORDS)
