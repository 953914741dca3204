"""The demo's own scene, on the screens that a new table first sees it on."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.panel import Thumb, assert_in_sight
from tests.support.server import Server, wait_for

LINK = re.compile(r"http://\S+/\S{20,}")


@pytest.fixture
def demo(tmp_path):
    with closing(Server(tmp_path, "--demo")) as server:
        server.start()
        wait_for(lambda: len(LINK.findall(server.log)) >= 2)
        yield server


def sign_in(page, link):
    page.goto(link)
    page.locator("main form button").first.click()
    page.wait_for_url(lambda url: url != link)
    return page


def test_the_scene_the_narration_and_the_whole_card_fit_a_phone(screens, demo):
    phone = sign_in(screens.phone(server=demo), LINK.findall(demo.log)[1])
    phone.goto("/campaigns/1/play/")
    scene = phone.locator("#play-scene")
    expect(scene.locator(".board-clock")).to_have_count(2)
    expect(scene.locator(".circumstances li")).to_have_count(2)
    assert scene.evaluate("scene => scene.scrollHeight - scene.clientHeight") == 0
    assert_in_sight(scene.get_by_role("link", name="Old Marrow"))
    assert_in_sight(phone.locator(".pinned blockquote", has_text="Water ticks"))
    assert_in_sight(phone.locator(".passage", has_text="Find the hinge pins"))
    assert_in_sight(phone.get_by_text("Your move"))

    thumb = Thumb(phone)
    thumb.tap(phone.get_by_label("Add to the story"))
    phone.keyboard.type("I lean on the bar.")
    thumb.tap(phone.get_by_role("button", name="Post"))
    expect(phone.locator("#story")).to_contain_text("I lean on the bar.")
    expect(phone.get_by_label("Add to the story")).to_have_value("")
    thumb.tap(phone.get_by_role("button", name="Work together", exact=True))
    expect(phone.get_by_role("region", name="Teamwork")).to_be_visible()


def test_the_gm_has_the_notes_in_the_header_of_a_laptop_and_in_the_menu_of_a_phone(screens, demo):
    page = sign_in(screens.laptop(server=demo), LINK.findall(demo.log)[0])
    page.goto("/campaigns/1/dashboard/")
    header = page.get_by_role("navigation", name="Main")
    notes = header.get_by_role("link", name="Notes")
    assert_in_sight(notes)
    header.get_by_text("More").click()
    expect(notes).to_have_count(1)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(header.locator(".menu").get_by_role("link", name="Notes")).to_be_visible()
    expect(notes).to_have_count(1)
