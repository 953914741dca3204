import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.play import staged


def dashboard(stage, screen):
    screen.goto(f"{stage.table.path}/dashboard/")
    return screen


def latest(stage):
    return stage.gm.list(f"{stage.table.path}/history/")[0]["seq"]


@pytest.mark.smoke
def test_a_wrong_stress_mark_twelve_actions_back_takes_two_clicks(server, screens):
    stage = staged(server)
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="stress")
    mark = latest(stage)
    # Each roll but the last is settled by its Hero's next, so these are many more than twelve entries.
    rolls = [stage.roll(15)]
    rolls += [stage.roll(20, hero=stage.bo if number % 2 else stage.ash) for number in range(11)]
    page = dashboard(stage, screens.laptop(stage.gm))
    expect(page.locator(f"#hero-{stage.ash}").get_by_role("button", name="Stress 2 of 3")).to_be_visible()

    press(page, f"Undo entry {mark}", exact=True)
    expect(page.get_by_role("dialog")).to_contain_text("Ash's Stress goes from 2 to 1")
    press(page, "Put it right now")

    expect(page.locator(f"#hero-{stage.ash}").get_by_role("button", name="Stress 1 of 3")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert all(stage.gm.get(f"/rolls/{roll['id']}/")["total"] == roll["total"] for roll in rolls)


def test_a_phone_shows_the_whole_chain_once_and_undoes_it(server, screens):
    stage = staged(server)
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="stress")
    mark = latest(stage)
    for intent in ("Climb", "Leap", "Duck"):
        stage.roll(15, intent=intent, settle=True)
    page = screens.phone(stage.gm)
    page.goto(f"{stage.table.path}/history/")
    page.get_by_label(f"Undo entry {mark}", exact=True).tap()
    expect(page.get_by_label("What builds on it").get_by_role("listitem")).to_contain_text(
        ["Duck", "Leap", "Climb"]
    )
    expect(page.get_by_role("button", name="Put it right now")).to_be_in_viewport()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Undo all 4").tap()
    expect(page.locator(".entry.undone")).to_have_count(4)
    assert (stage.hero()["stress"], stage.hero()["trauma"]) == (0, 0)


def test_a_toast_undoes_the_action_that_it_names_whatever_came_since(server, screens):
    stage = staged(server)
    page = dashboard(stage, screens.laptop(stage.gm))
    press(page.locator(f"#hero-{stage.ash}"), "Mark 1 Stress")
    toast = page.locator(".toast", has_text="1 Stress for Ash")
    # A toast stays for as long as the pointer is on it.
    toast.hover()
    stage.gm.post(f"/heroes/{stage.bo}/harm/", kind="blood")
    stage.other.post(f"/heroes/{stage.bo}/props/", name="Rope", tier=1)
    press(toast, "Undo")
    press(page.get_by_role("dialog"), "Undo")
    expect(page.locator(f"#hero-{stage.ash}").get_by_role("button", name="Stress 0 of 3")).to_be_visible()
    assert stage.hero(stage.bo)["blood"] == 1


def test_the_toast_of_end_scene_undoes_the_end_and_says_what_stays_settled(server, screens):
    stage = staged(server)
    roll = stage.roll(5)
    page = dashboard(stage, screens.laptop(stage.gm))
    press(page, "End scene")
    page.get_by_role("dialog").locator("button.primary").click()
    press(page.locator(".toast"), "Undo")
    expect(page.get_by_label("What stays settled")).to_contain_text("Ash's roll stands")
    press(page.get_by_role("dialog"), "Undo")
    expect(page.locator("#feed")).to_contain_text("stays settled")
    assert stage.gm.get(f"{stage.path}/")["status"] == "running"
    assert stage.gm.get(f"/rolls/{roll['id']}/")["status"] == "settled"
