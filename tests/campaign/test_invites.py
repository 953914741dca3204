from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.guessing import MOST_MISSES
from accounts.models import User
from campaign.models import Invite, Member


@pytest.fixture(autouse=True)
def no_earlier_guesses():
    cache.clear()
    yield
    cache.clear()


@pytest.fixture
def invite(table):
    return table.gm.post(f"{table.path}/invites/")


@pytest.fixture
def seat_link(table):
    return table.gm.post(f"/members/{table.owner.member.id}/link/")


def accept(invite):
    return f"/invites/{invite['code']}/accept/"


def door(invite):
    return f"/join/{invite['code']}/"


def names(table):
    return [member["name"] for member in table.gm.list(f"{table.path}/members/")]


def test_accepting_twice_gives_the_same_member(table, invite):
    first = table.outsider.send("POST", accept(invite))
    assert (first.status_code, first.json()["role"], first.json()["you"]) == (200, "player", True)
    assert table.outsider.post(accept(invite)) == first.json()
    assert [entry["text"] for entry in table.history()][:-1] == ["Xeno joins the table."]


def test_a_gm_who_opens_their_own_invite_stays_gm(table, invite):
    assert table.gm.post(accept(invite))["role"] == "gm"


def test_nobody_undoes_a_joining(table, invite):
    table.outsider.post(accept(invite))
    assert table.gm.refused(f"{table.path}/history/{table.history()[0]['seq']}/undo/")[1] == "undo_blocked"


def test_the_url_is_one_that_a_phone_can_reach(table, settings):
    settings.PUBLIC_URL = "https://table.example"
    invite = table.gm.post(f"{table.path}/invites/")
    assert invite["url"] == f"https://table.example{door(invite)}"


def test_a_revoked_or_expired_invite_lets_nobody_in(table, invite, client):
    table.gm.delete(f"/invites/{invite['id']}/")
    lapsed = table.gm.post(f"{table.path}/invites/", days=1)
    Invite.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    for dead in (invite, lapsed):
        assert table.outsider.refused(accept(dead)) == (404, "not_found")
        assert client.post(door(dead), {"name": "Wren"}).status_code == 404
    assert table.gm.list(f"{table.path}/invites/") == []
    assert User.objects.count() == 4


def test_an_invite_can_last_for_ever(table):
    assert table.gm.post(f"{table.path}/invites/", days=None)["expires_at"] is None


def test_a_name_alone_joins_and_need_not_be_unique(table, invite):
    for name in ("Olive", "Olive", "ليلى"):
        phone = Client()
        assert phone.post(door(invite), {"name": name}).url == f"{table.path}/"
        assert not get_user(phone).has_password
    assert names(table)[3:] == ["Olive", "Olive", "ليلى"]


def test_a_preview_of_a_link_uses_nothing_up(table, invite, seat_link, client):
    for link in (invite, seat_link):
        for browser in (client, table.outsider.browser):
            assert b"The Salt Road" in browser.get(door(link)).content
    assert get_user(client).is_anonymous
    assert (Invite.objects.count(), len(table.history())) == (2, 1)


@pytest.mark.parametrize("kind", ["invite", "seat_link"])
def test_a_double_tap_makes_one_account(table, request, kind):
    link, tap, second_tap = request.getfixturevalue(kind), Client(), Client()
    tap.get(door(link))
    second_tap.cookies = deepcopy(tap.cookies)
    for half in (tap, second_tap):
        assert half.post(door(link), {"name": "Wren"}).status_code == 302
    assert get_user(tap) == get_user(second_tap) == User.objects.get(name="Wren")
    assert Member.objects.filter(user=get_user(tap)).count() == 1


def test_two_people_of_one_name_who_join_together_get_two_accounts(table, invite):
    phones = [Client(), Client()]
    for phone in phones:
        phone.get(door(invite))
    for phone in phones:
        phone.post(door(invite), {"name": "Wren"})
    assert get_user(phones[0]) != get_user(phones[1])


def test_a_full_table_leaves_no_stray_account(table, invite, client, monkeypatch):
    monkeypatch.setattr(Member, "most", 3)
    response = client.post(door(invite), {"name": "Wren"})
    assert (response.status_code, b'value="Wren"' in response.content) == (400, True)
    assert User.objects.count() == 4


def test_only_a_newer_invite_lets_a_removed_player_back(table, invite):
    table.gm.delete(f"/members/{table.owner.member.id}/")
    assert table.owner.refused(accept(invite)) == (403, "removed")
    assert table.outsider.post(accept(invite))["name"] == "Xeno"
    assert table.owner.post(accept(table.gm.post(f"{table.path}/invites/")))["id"] == table.owner.member.id


def test_a_gm_who_left_returns_as_a_player(table, invite):
    table.gm.patch(f"/members/{table.owner.member.id}/", role="gm")
    table.gm.post(f"{table.path}/leave/")
    back = table.gm.post(accept(invite))
    assert (back["id"], back["role"]) == (table.gm.member.id, "player")


def test_a_seat_link_hands_over_that_seat_and_nothing_else(table, seat_link, client):
    elsewhere = table.owner.post("/campaigns/", name="Tides")["id"]
    client.post(door(seat_link), {"name": "Olive"})
    assert Member.objects.get(user=get_user(client)) == table.owner.member
    assert client.get(f"/campaigns/{elsewhere}/table/").status_code == 404
    assert [campaign["id"] for campaign in table.owner.list("/campaigns/")] == [elsewhere]
    assert table.outsider.refused(accept(seat_link)) == (404, "not_found")


def test_an_empty_seat_is_handed_out_by_link(table, seat_link):
    Member.objects.filter(pk=table.owner.member.id).update(user=None)
    assert table.gm.get(f"/members/{table.owner.member.id}/")["seated"] is False
    taken = table.outsider.post(accept(seat_link))
    assert (taken["id"], taken["name"], taken["seated"]) == (table.owner.member.id, "Olive", True)


def test_someone_with_a_seat_takes_another_only_after_leaving(table, seat_link):
    assert table.other.refused(accept(seat_link)) == (409, "already_seated")
    table.other.post(f"{table.path}/leave/")
    assert table.other.post(accept(seat_link))["id"] == table.owner.member.id


def test_a_new_seat_link_replaces_the_old(table, seat_link):
    table.gm.post(f"/members/{table.owner.member.id}/link/")
    assert table.outsider.refused(accept(seat_link)) == (404, "not_found")


def test_a_removed_gm_cannot_return_through_a_seat_link(table, seat_link):
    table.gm.patch(f"/members/{table.other.member.id}/", role="gm")
    table.gm.delete(f"/members/{table.other.member.id}/")
    assert table.other.refused(accept(seat_link)) == (404, "not_found")


def test_no_code_reaches_a_player(table, invite, seat_link):
    for link in (invite, seat_link):
        assert link["code"] in table.gm.browser.get(f"{table.path}/table/").text
        assert link["code"] not in table.owner.browser.get(f"{table.path}/table/").text
        assert link["code"] not in str(table.history(table.owner))


@pytest.mark.parametrize("key", [None, "keyed"])
def test_guessing_invites_locks_out_the_guesser_alone(table, invite, key):
    for guess in range(MOST_MISSES):
        headers = {"Idempotency-Key": f"{key}-{guess}"} if key else {}
        assert table.outsider.send("POST", f"/invites/{guess}/accept/", headers=headers).status_code == 404
    held = table.outsider.send("POST", accept(invite))
    assert (held.status_code, held.json()["code"]) == (429, "rate_limited")
    assert 0 < int(held["Retry-After"]) <= 600
    assert table.outsider.browser.post(door(invite), {"name": "Xeno"}).status_code == 429
    assert table.owner.post(accept(invite))["name"] == "Olive"


def test_guesses_from_a_shared_address_do_not_keep_the_table_out(table, invite, client):
    statuses = [client.get(f"/join/{guess}/").status_code for guess in range(MOST_MISSES + 1)]
    assert statuses[-2:] == [404, 429]
    assert Client().post(door(invite), {"name": "Wren"}).status_code == 302
