"""An evening from the wiki: the GM's laptop, two phones and the TV. Each `click` is one that the GM makes."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.scene_pages.world import COVER, TERMS, write
from tests.secrecy.test_in_a_browser import listening
from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press
from tests.support.play import staged
from tests.wiki.pictures import saved


@pytest.fixture
def room(server, screens):
    stage = staged(server)
    path = stage.table.path
    reeve = write(
        stage.table, "The Reeve", kind="person", summary="A cold man", opposition=TERMS, hidden=True
    )
    stage.gm.api.post(f"/notes/{reeve}/image/", files={"picture": saved()}).raise_for_status()
    for text in ("He burned the mill.", "He cannot read."):
        stage.gm.post(f"/notes/{reeve}/secrets/", text=text)
    write(stage.table, "The mill", kind="place", circumstances=COVER)
    return SimpleNamespace(
        stage=stage,
        reeve=reeve,
        tv=listening(screens.laptop(server=server), stage.gm.post(f"{path}/display-link/")["url"]),
        olive=listening(screens.phone(stage.owner), f"{path}/play/"),
        otto=listening(screens.phone(stage.other), f"{path}/play/"),
        gm=listening(screens.laptop(stage.gm), f"{path}/dashboard/"),
    )


def click(page, group, button):
    page.get_by_role("group", name=group).last.get_by_role("button", name=button).click()


def is_drawn(picture):
    expect(picture).to_be_visible()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_an_ambush_is_prepared_from_pages_and_sprung(room):
    gm, table = room.gm, (room.olive, room.otto, room.tv)
    press(gm, "Add a page")
    gm.get_by_role("searchbox", name="Find a page").fill("mil")
    expect(gm.locator("#page-choices li")).to_have_count(1)
    click(gm, "Add The mill", "As the place")
    expect(gm.get_by_role("dialog").get_by_text("Added")).to_be_visible()
    assert_accessible(gm, ["light"])
    gm.get_by_role("searchbox", name="Find a page").fill("ree")
    click(gm, "Bring The Reeve", "Hidden")
    expect(gm.locator(".challenge.is-hidden")).to_contain_text("The Reeve")
    for screen in table:
        expect(screen.locator("main")).to_contain_text("Fog")
        assert "Reeve" not in screen.content()
        assert "Trapdoor" not in screen.content()

    press(gm, "Reveal the challenge The Reeve")
    is_drawn(room.olive.get_by_alt_text("Portrait of The Reeve"))
    is_drawn(room.tv.locator(".chip img"))
    expect(room.tv.locator(".dials")).to_contain_text("The Reeve")

    press(gm, "Hide the challenge The Reeve")
    press(gm, "Hide it")
    for screen in table:
        expect(screen.locator("main")).not_to_contain_text("Reeve")

    gm.get_by_label("More for The Reeve").click()
    press(gm, "Make a challenge of it")
    gm.get_by_role("dialog").get_by_label("Name", exact=True).fill("A masked rider")
    press(gm, "Set it")
    expect(room.olive.locator(".challenge")).to_contain_text("A masked rider")
    expect(room.olive.locator(".challenge img")).to_have_count(0)
    press(gm, "Unmask A masked rider")
    is_drawn(room.olive.get_by_alt_text("Portrait of A masked rider"))


def test_one_click_tells_or_shows(room):
    gm, olive, otto, tv = room.gm, room.olive, room.otto, room.tv
    room.stage.gm.patch(f"{room.stage.path}/", cast_notes=[room.reeve])
    first, second = gm.locator(".untold").first, gm.locator(".untold").last
    first.get_by_role("button", name="Olive").click()
    expect(olive.get_by_text("He burned the mill.").first).to_be_in_viewport()
    expect(first.get_by_role("button", name="Olive")).to_be_disabled()
    second.get_by_role("button", name="Table").click()
    expect(otto.get_by_text("He cannot read.").first).to_be_in_viewport()
    assert "burned" not in otto.content() + tv.content()

    # Otto is reading his sheet, and is reached there.
    listening(otto, f"/heroes/{room.stage.bo}/")
    click(gm, "Its picture: The Reeve", "Table")
    is_drawn(tv.locator(".showing img"))
    for phone in (olive, otto):
        is_drawn(phone.locator(".handout img"))
        expect(phone.locator(".handout")).to_be_in_viewport()
        assert "Reeve" not in phone.content()
    otto.get_by_text("You are shown this").tap()
    expect(otto.locator(".handout")).to_be_hidden()

    click(gm, "Show: The Reeve", "Otto")
    expect(otto.locator(".handout")).to_contain_text("A cold man")
    expect(otto.locator(".handout")).to_be_visible()
    assert_accessible(otto, ["dark"])
    press(gm, "Put away")
    expect(tv.locator(".showing")).to_have_count(0)
    assert "Reeve" not in olive.content() + tv.content()
    assert_accessible(gm, ["dark"])
    assert_no_sideways_scroll(gm)
