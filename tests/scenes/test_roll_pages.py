"""The less common paths of the roll panel and the roll card."""

from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.evening import Evening
from tests.support.panel import open_panel
from tests.support.play import Stage, staged


def test_a_re_roll_of_a_success_says_what_could_be_lost(table):
    stage = Stage(table)
    stage.roll(17, settle=False)
    page = table.owner.browser.get(f"{table.path}/play/story/").text
    # Of 960 throws of a d12, a d10 and a d8, 480 are 16 or less.
    assert "to do better, 50% to do worse" in page


def test_a_lasting_clock_can_be_filled_between_scenes(table):
    stage = Stage(table)
    table.gm.post(f"{table.path}/clocks/", name="The siege", wedges=6)
    table.gm.post(f"{stage.path}/end/")
    assert "Fill a wedge of The siege" in table.gm.browser.get(f"{table.path}/dashboard/").text


def test_a_typed_number_reaches_the_price_at_once_and_enter_does_not_roll(server, screens):
    stage = staged(server)
    stage.challenge(pain=5), stage.edge(14)
    page = screens.laptop(stage.owner)
    page.goto(f"{stage.table.path}/play/")
    page.get_by_label("Intent").fill("Force it")
    press(page, "Edge 14")
    page.get_by_label("Favor to spend").fill("2")
    expect(page.locator("#roll")).to_have_text("Roll for 2 Favor")
    page.keyboard.press("Enter")
    page.get_by_label("Favor to spend").fill("3")
    expect(page.locator("#roll")).to_have_text("Roll for 3 Favor")
    expect(page.get_by_role("article")).to_have_count(0)


def test_the_panel_remembers_the_pain_while_a_difficulty_is_tried(server, screens):
    evening = Evening(server)
    phone = evening.open(screens.phone(evening.player), "play")
    open_panel(phone)
    phone.get_by_text("Against 5 Pain").tap()
    phone.get_by_text("Real dice").click()
    typed_pain = phone.locator("#real-dice .pain:visible")
    phone.get_by_label("Pain dice").select_option("7")
    expect(typed_pain).to_have_text("Pain 7d10")
    press(phone, "Static difficulty")
    expect(typed_pain).to_have_count(0)
    press(phone, "Pain Pool")
    expect(typed_pain).to_have_text("Pain 7d10")
