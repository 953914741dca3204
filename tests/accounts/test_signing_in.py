from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.core.cache import cache
from django.test import Client
from django.urls import set_script_prefix
from django.utils import timezone

from accounts.guessing import MOST_MISSES
from accounts.models import User
from accounts.services import create_account, first_account_path, sign_in_path

pytestmark = pytest.mark.django_db
PASSWORD = "salt and ash"


@pytest.fixture(autouse=True)
def no_earlier_guesses():
    cache.clear()
    yield
    cache.clear()


@pytest.fixture
def wren():
    return create_account("Wren Ash", password=PASSWORD)


def sign_in(client, username="wren-ash", password=PASSWORD, **fields):
    return client.post("/sign-in/", {"username": username, "password": password, **fields})


def device(user):
    client = Client()
    client.post(sign_in_path(user))
    return client


def test_the_first_account_link_works_once(client):
    path = first_account_path()
    assert client.get(path).status_code == 200
    assert first_account_path() == path
    assert client.post(path, {"name": "Greta"}).url == "/"
    assert get_user(client).name == "Greta"
    assert first_account_path() is None
    assert Client().post(path, {"name": "Greta"}).status_code == 404
    assert User.objects.count() == 1


def test_other_accounts_do_not_use_up_the_first_link(wren, client):
    assert client.get(first_account_path()).status_code == 200


def test_a_used_first_link_stays_dead_after_its_account_is_deleted(client):
    path = first_account_path()
    client.post(path, {"name": "Greta"})
    User.objects.all().delete()
    assert first_account_path() not in (None, path)
    assert Client().get(path).status_code == 404


@pytest.mark.parametrize("fields", [{"name": " "}, {"name": "a\0"}, {"name": "x" * 201}, {"password": "abc"}])
def test_a_refused_first_account_keeps_its_link(client, fields):
    path = first_account_path()
    assert client.post(path, {"name": "Greta", **fields}).status_code == 400
    assert first_account_path() == path
    assert not User.objects.exists()


def test_namesakes_get_usernames_of_their_own():
    names = ["Ана", "АНА", "Ана", "ليلى", "🎲"]
    assert [create_account(name).username for name in names] == ["ана", "ана-2", "ана-3", "ليلى", "🎲"]


@pytest.mark.parametrize("typed", ["wren-ash", "Wren-ash ", "Wren Ash"])
def test_signing_in_lasts_a_year_however_the_phone_spelt_it(wren, client, typed):
    response = sign_in(client, typed)
    assert get_user(client) == wren
    assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600


@pytest.mark.parametrize("password", ["", "!", "\0"])
def test_an_account_without_a_password_has_none_to_guess(client, password):
    create_account("Olive")
    assert sign_in(client, "olive", password).status_code == 400
    assert get_user(client).is_anonymous


def test_a_wrong_password_keeps_the_username(wren, client):
    response = sign_in(client, password="pepper")
    assert b'value="wren-ash"' in response.content
    assert b"pepper" not in response.content
    assert "pepper" not in str(list(AccessAttempt.objects.values()))


def test_wrong_passwords_lock_out_one_username_and_not_the_table(wren, client, settings):
    create_account("Olive", password=PASSWORD)
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, "Wren Ash" if attempt % 2 else "wren-ash", "pepper")
    locked = sign_in(client)
    assert (locked.status_code, locked["Retry-After"]) == (429, "600")
    assert get_user(client).is_anonymous
    assert sign_in(Client(), "olive").status_code == 302
    assert get_user(device(wren)) == wren


def test_a_lockout_ends_by_itself(wren, client, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, password="pepper")
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert sign_in(client).status_code == 302


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/game/campaigns/1/?as=2", "/game/campaigns/1/?as=2"),
        ("/other-site/", "/game/"),
        ("/game/../other-site/", "/game/"),
        ("/game/%2E%2E/other-site/", "/game/"),
        ("https://elsewhere.example/game/", "/game/"),
        ("/game/a\nb", "/game/"),
    ],
)
def test_next_stays_under_the_subpath(wren, client, wanted, reached):
    set_script_prefix("/game/")
    try:
        assert sign_in(client, next=wanted).url == reached
    finally:
        set_script_prefix("/")


@pytest.mark.parametrize("wanted", ["//elsewhere.example/", "/\\elsewhere.example", "javascript:alert(1)"])
def test_next_never_leaves_the_site(wren, client, wanted):
    assert sign_in(client, next=wanted).url == "/"


def test_a_personal_link_signs_in_only_when_its_button_is_pressed(wren, client):
    assert client.get(sign_in_path(wren)).status_code == 200
    assert get_user(client).is_anonymous
    assert get_user(device(wren)) == get_user(device(wren)) == wren


def test_a_personal_link_opens_no_other_account(wren, client):
    olive = create_account("Olive")
    assert client.post(sign_in_path(wren).replace(f"/{wren.pk}-", f"/{olive.pk}-")).status_code == 404


def test_renewing_the_link_ends_the_old_one_and_the_other_devices(wren):
    old, phone, laptop = sign_in_path(wren), device(wren), device(wren)
    page = laptop.post("/account/renew-link/", follow=True)
    wren.refresh_from_db()
    assert sign_in_path(wren) in page.text
    assert (get_user(laptop), get_user(phone).is_anonymous) == (wren, True)
    assert Client().post(old).status_code == 404


def test_guessing_links_is_held_back_while_a_right_one_still_works(wren, client):
    statuses = [client.get(f"/link/{wren.pk}-{guess}/").status_code for guess in range(MOST_MISSES + 1)]
    assert statuses == [404] * MOST_MISSES + [429]
    assert 0 < int(client.get("/first/guess/")["Retry-After"]) <= 600
    assert get_user(device(wren)) == wren


def test_a_password_can_be_added_later():
    browser = device(create_account("Olive"))
    assert b"You have no password" in browser.get("/sign-out/").content
    assert browser.post("/account/", {"password": "short"}).status_code == 400
    browser.post("/account/", {"password": PASSWORD})
    assert b"You have no password" not in browser.get("/sign-out/").content
    assert get_user(browser).is_authenticated
    browser.post("/sign-out/")
    assert get_user(browser).is_anonymous
    assert sign_in(browser, "olive").status_code == 302


def test_a_username_is_ones_own(table):
    assert table.owner.refused("/account/", "PATCH", username="OTTO") == (400, "invalid")
    changed = table.owner.patch("/account/", username="Liv B", name="Liv")
    assert (changed["username"], changed["name"]) == ("liv-b", "Liv")


def test_strangers_sign_up_only_if_the_operator_allows(client, settings):
    assert client.post("/sign-up/", {"name": "Xeno"}).status_code == 404
    assert b"/sign-up/" not in client.get("/sign-in/").content
    assert not User.objects.exists()
    settings.SIGNUP = True
    assert b"/sign-up/" in client.get("/sign-in/").content
    client.post("/sign-up/", {"name": "Xeno"})
    assert get_user(client).name == "Xeno"


def test_no_way_in_works_without_csrf(wren):
    strict = Client(enforce_csrf_checks=True)
    assert sign_in(strict).status_code == 403
    assert strict.post(sign_in_path(wren)).status_code == 403
    assert strict.post(first_account_path(), {"name": "Greta"}).status_code == 403
