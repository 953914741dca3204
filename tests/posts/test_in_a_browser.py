"""A week between games, on the real controls."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.support.play import staged
from tests.support.server import wait_for

HIDE_TAB = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def tap(page, role, name):
    page.get_by_role(role, name=name, exact=True).tap()


def test_a_scene_by_post(server, screens):
    stage = staged(server)
    path = stage.table.path
    stage.gm.post(f"{path}/notes/", title="The Reeve", hidden=True)
    laptop, phone, other = screens.laptop(stage.gm), screens.phone(stage.owner), screens.phone(stage.other)
    other.clock.install()
    other.goto(f"{path}/notes/")
    phone.goto(f"{path}/heroes/")
    laptop.goto(f"{path}/posts/")

    # The GM speaks from behind a mask, and calls on a Hero.
    laptop.get_by_label("What you write").fill("Halt.\n\nWho goes there?")
    laptop.get_by_label("Someone else").check()
    with laptop.expect_response("**/speakers/**"):
        laptop.get_by_label("Find who speaks").fill("ree")
    laptop.get_by_label("The Reeve").check()
    laptop.get_by_label("Under the name").fill("A rider")
    laptop.get_by_role("button", name="Post", exact=True).click()
    expect(laptop.locator(".speaker")).to_contain_text(re.compile(r"A rider.*really\s+The Reeve", re.DOTALL))
    expect(laptop.get_by_label("The Reeve")).to_be_checked()
    laptop.get_by_role("button", name="Call on").click()
    laptop.get_by_role("dialog").get_by_role("radio", name="Ash").check()
    laptop.get_by_role("button", name="Call", exact=True).click()
    expect(laptop.get_by_text("Waiting for Ash")).to_be_visible()
    assert_accessible(laptop)

    expect(phone).to_have_title("(1) Your move, Ash · Heroes · The Salt Road")
    assert_no_sideways_scroll(phone)
    phone.get_by_text("Your move", exact=True).tap()
    tap(phone, "link", "Answer in writing")
    expect(phone.get_by_role("heading", name="New")).to_be_in_viewport()
    expect(phone).to_have_title("Your move, Ash · Posts · The Salt Road")
    assert "Reeve" not in phone.content()

    # The second line of a whisper is a whisper too, also after a reload.
    box = phone.get_by_label("What you write")
    box.tap()
    box.fill("I draw my knife.")
    tap(phone, "radio", "Ash")
    tap(phone, "checkbox", "Greta")
    assert_accessible(phone)
    tap(phone, "button", "Whisper")
    expect(phone).to_have_title("Posts · The Salt Road")
    expect(box).to_have_value("")
    box.fill("Quitely.")
    phone.reload()
    tap(phone, "button", "Whisper")
    expect(phone.locator(".whisper")).to_have_count(2)
    phone.get_by_role("button", name="Correct entry").last.tap()
    phone.get_by_label("The text").fill("Quietly.")
    tap(phone, "button", "Save")
    expect(laptop.locator(".whisper").last).to_contain_text("Quietly.")
    expect(laptop.get_by_text("Waiting for Ash")).to_be_hidden()

    laptop.get_by_role("button", name="Reply to").last.click()
    laptop.get_by_role("dialog").get_by_label("What you write").fill("He has not noticed.")
    laptop.get_by_role("dialog").get_by_role("button", name="Whisper").click()
    expect(phone.locator(".whisper").last).to_contain_text("He has not noticed.")

    # The other player has one post to read. A tab that is out of sight still hears of a call.
    expect(other).to_have_title("(1) Notes · The Salt Road")
    other.evaluate(HIDE_TAB)
    stage.gm.post(f"{path}/calls/", hero=stage.bo)
    other.clock.fast_forward(31_000)
    expect(other).to_have_title("(1) Your move, Bo · Notes · The Salt Road")

    # On the play screen, a post as the Hero is one tap.
    phone.goto(f"{path}/play/")
    phone.get_by_label("Add to the story").fill("Only travellers.")
    tap(phone, "button", "As Ash")
    expect(laptop.locator(".told").last).to_contain_text(re.compile(r"Ash\s+Only travellers\."))

    # What is read there is read everywhere.
    expect(phone).to_have_title("Play · The Salt Road")
    stage.gm.post(f"{stage.path}/narration/", text="Pass, then.")
    expect(phone.get_by_role("blockquote").last).to_contain_text("Pass, then.")
    wait_for(lambda: stage.owner.get(f"{path}/unread/")["unread_posts"] == 0)

    # A prepared scene is made downtime, and an ordinary one again.
    later = f"/scenes/{stage.gm.post(f'{path}/scenes/', title='Winter')['id']}/"
    laptop.goto(f"{later}prep/")
    for wanted in (True, False):
        with laptop.expect_response("**/edit/"):
            laptop.get_by_label("Downtime").set_checked(wanted)
        assert stage.gm.get(later)["downtime"] == wanted

    # Leaving a game that one has watched leaves nothing of it as news.
    phone.goto(f"{path}/notes/")
    last = stage.owner.get(f"{path}/history/", limit=1)["results"][0]["seq"]
    wait_for(lambda: stage.owner.get(f"{path}/unread/")["news"] == last)
