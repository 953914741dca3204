import re
import time
from datetime import timedelta
from io import BytesIO

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from accounts.services import create_account, sign_in_path
from tests.support.browser import assert_accessible, assert_no_sideways_scroll

PASSWORD = "salt and ash"


@pytest.fixture
def months_later(db, client, monkeypatch):
    """A browser whose sign-in has one day left."""
    client.post(sign_in_path(create_account("Wren")))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    later = time.time() + 364 * 24 * 60 * 60
    monkeypatch.setattr("accounts.middleware.time", type("Clock", (), {"time": lambda: later}))
    return client


def test_a_visit_renews_the_sign_in_for_a_year_and_the_next_writes_nothing(months_later):
    assert months_later.get("/").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
    assert "sessionid" not in months_later.get("/").cookies


def test_a_page_is_still_served_when_the_sign_in_cannot_be_renewed(months_later, monkeypatch):
    def full(*_, **__):
        raise OperationalError

    monkeypatch.setattr(SessionStore, "save", full)
    assert months_later.get("/").status_code == 200


def signs_in_as(name, password):
    client = Client()
    client.post("/sign-in/", {"username": name, "password": password})
    return get_user(client).pk


def test_namesakes_each_sign_in_under_their_name(db):
    sams = [create_account("Sam (A.)", password=f"{PASSWORD} {number}") for number in range(3)]
    create_account("Sam (A.) Other", password=PASSWORD)
    assert [signs_in_as("Sam (A.)", f"{PASSWORD} {number}") for number in range(3)] == [
        sam.pk for sam in sams
    ]
    assert signs_in_as("Sam (A.)", PASSWORD) is None


def test_wrong_passwords_lock_a_name_for_its_namesakes_too(db, settings):
    create_account("Sam")
    create_account("Sam", password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        signs_in_as("Sam", "a guess")
    assert signs_in_as("Sam", PASSWORD) is None


def test_whoever_owns_a_name_cannot_wipe_out_their_wrong_passwords_for_a_namesake(db, settings):
    owner = create_account("Sam", password="their own password")
    create_account("Sam", password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        assert signs_in_as("Sam", "their own password") == owner.pk
        signs_in_as("Sam", "a guess")
    assert signs_in_as("Sam", PASSWORD) is None


def test_every_name_that_leads_to_an_account_shares_its_allowance(db, settings):
    long_name = "s" * 40
    create_account(long_name)
    namesake = create_account(long_name, password=PASSWORD)
    for number in range(settings.AXES_FAILURE_LIMIT):
        signs_in_as(f"{long_name}{number}", "a guess")
    assert signs_in_as(namesake.username, PASSWORD) is None


def test_signing_in_by_name_again_and_again_locks_nobody_out(db, settings):
    create_account("Sam")
    namesake = create_account("Sam", password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT + 1):
        assert signs_in_as("Sam", PASSWORD) == namesake.pk


@pytest.mark.parametrize("pasted", ["", "hello", "https://example.org/link/1-abc/"])
def test_a_pasted_link_that_is_not_personal_signs_nobody_in(db, client, pasted):
    create_account("Wren")
    assert client.post("/sign-in/link/", {"link": pasted}).status_code == 404
    assert get_user(client).pk is None


def test_a_pasted_link_to_a_seat_leads_to_its_page_here(db, client):
    pasted = client.post("/sign-in/link/", {"link": "https://old-tunnel.example/join/abc234/"})
    assert pasted.url == "/join/abc234/"


def test_the_whole_page_for_a_secret_is_the_page_for_what_is_missing(table):
    page = table.gm.post(f"{table.path}/notes/", title="The Reeve", hidden=True)["id"]
    secret, missing = (
        re.sub(r'data-csrf="\w+"', "", table.owner.browser.get(f"/notes/{number}/").text)
        for number in (page, page + 99)
    )
    assert "Nothing lies this way" in secret
    assert secret == missing


def test_a_removed_player_is_told_so_and_learns_nothing_of_what_the_campaign_holds(table):
    page = table.gm.post(f"{table.path}/notes/", title="The Reeve", hidden=True)["id"]
    table.gm.delete(f"/members/{table.owner.member.id}/")
    client = Client()
    client.force_login(table.owner.member.user)
    told = client.get(f"{table.path}/play/")
    assert (told.status_code, "has removed you" in told.text) == (404, True)
    secret, missing = (
        client.get(f"/notes/{number}/").text.partition("<main")[2] for number in (page, page + 99)
    )
    assert "been removed from one" in secret
    assert secret == missing
    assert "removed" not in client.get(f"/campaigns/{table.campaign.id + 99}/play/").text


def test_a_player_who_joins_in_a_chat_app_finds_their_seat_from_another_browser(server, screens):
    gm = server.account("Greta")
    campaign = server.campaign(gm, server.account("Petronella"))
    invite = f"/join/{gm.post(f'/campaigns/{campaign}/invites/')['code']}/"
    name = f"Olive {campaign}"
    chat = screens.phone(server=server)
    chat.goto(invite)
    chat.get_by_label("Your name").fill(name)
    chat.get_by_role("button", name="Join the table").tap()
    chat.get_by_text("Keep your way back in").tap()
    link = chat.get_by_role("textbox", name="Personal link").input_value()
    assert_accessible(chat)
    assert_no_sideways_scroll(chat)
    chat.get_by_role("button", name="Done").tap()
    expect(chat.locator("#way-back")).to_have_count(0)
    chat.reload()
    assert link not in chat.content()

    usual = screens.phone(server=server)
    usual.goto(invite)
    expect(usual.get_by_role("button", name="Join the table")).to_be_in_viewport()
    assert "Petronella" not in usual.content()
    usual.get_by_role("link", name="Yes, sign in first").tap()
    usual.get_by_label("paste your personal link").fill(f" {link} ")
    usual.get_by_role("button", name="Use this link").tap()
    expect(usual.locator(".campaign-name")).to_have_text("The Salt Road")
    *_, seat = members = gm.list(f"/campaigns/{campaign}/members/")
    assert len(members) == 3

    new_phone = screens.phone(server=server)
    handover = gm.post(f"/members/{seat['id']}/link/")
    new_phone.goto(f"/join/{handover['code']}/")
    new_phone.get_by_text("Add a password").tap()
    new_phone.get_by_label("Password").fill(PASSWORD)
    new_phone.get_by_role("button", name="Take this seat").tap()
    expect(new_phone.locator("#way-back")).to_contain_text(f"olive-{campaign}-2")
    laptop = screens.laptop(server=server)
    laptop.goto(f"/campaigns/{campaign}/play/")
    laptop.get_by_label("Username").fill(name)
    laptop.get_by_label("Password", exact=True).fill(PASSWORD)
    laptop.get_by_role("button", name="Sign in").click()
    expect(laptop.locator("body[data-connected]")).to_be_attached()
    gm.delete(f"/members/{seat['id']}/")
    expect(laptop.get_by_role("heading", name="You no longer sit at this table")).to_be_visible()


def test_a_phone_can_install_it_and_reads_the_account_pages_in_big_text(server, screens):
    wren = server.account("Wren")
    table = f"/campaigns/{server.campaign(wren)}/table/"
    phone = screens.phone(wren)
    browser = phone.context.new_cdp_session(phone)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for path in ("/", table, "/account/tokens/", "/account/delete/", "/import/", "/account/"):
        phone.goto(path)
        assert phone.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        phone.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
        assert_no_sideways_scroll(phone)
    manifest = browser.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in phone.request.get(manifest["url"]).json()["icons"]:
        width, height = Image.open(BytesIO(phone.request.get(icon["src"]).body())).size
        assert f"{width}x{height}" == icon["sizes"]
