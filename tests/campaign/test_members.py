import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Member
from campaign.recording import wakeups
from tests.support.table import Table


def seat(person):
    return f"/members/{person.member.id}/"


def undo_latest(table):
    return f"{table.path}/history/{table.history(table.other)[0]['seq']}/undo/"


def test_the_creator_is_the_gm(table):
    made = table.outsider.send("POST", "/campaigns/", {"name": "Tides", "system": "frameworks"})
    assert (made.status_code, made.json()["system"]) == (201, "frameworks")
    assert table.outsider.list("/campaigns/") == [made.json()]
    [gm] = table.outsider.list(f"/campaigns/{made.json()['id']}/members/")
    assert (gm["name"], gm["role"], gm["logos"]) == ("Xeno", "gm", 0)


@pytest.mark.parametrize("body", [{}, {"name": " "}, {"name": "x" * 201}, {"name": "Tides", "system": "d20"}])
def test_a_campaign_needs_a_name_and_a_known_system(table, body):
    assert table.gm.refused("/campaigns/", **body) == (400, "invalid")


def test_removal_ends_access_and_wakes_the_streams(table, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr(wakeups, "listeners", [woken.append])
    with django_capture_on_commit_callbacks(execute=True):
        assert table.gm.send("DELETE", seat(table.owner)).status_code == 204
    assert table.campaign.id in woken
    assert table.owner.send("GET", f"{table.path}/").status_code == 404
    assert table.owner.list("/campaigns/") == []
    assert [member["name"] for member in table.gm.list(f"{table.path}/members/")] == ["Greta", "Otto"]


def test_a_removal_by_mistake_can_be_undone(table):
    table.gm.delete(seat(table.owner))
    table.gm.post(undo_latest(table))
    assert table.owner.get(f"{table.path}/")["name"] == "The Salt Road"


def test_undo_cannot_pull_back_someone_who_left(table):
    table.owner.post(f"{table.path}/leave/")
    assert table.gm.refused(undo_latest(table)) == (409, "undo_blocked")


def test_renaming_leaves_old_entries_as_they_were(table):
    table.owner.patch(seat(table.owner), name="Liv")
    table.gm.patch(seat(table.owner), name="Olivia")
    texts = [entry["text"] for entry in table.history()[:2]]
    assert texts == ["Liv is now called Olivia.", "Olive is now called Liv."]


def test_a_player_cannot_promote_themselves(table):
    assert table.owner.refused(seat(table.owner), "PATCH", role="gm") == (403, "forbidden")


@pytest.mark.parametrize("empty_second_seat", [False, True])
def test_the_last_gm_stays(table, empty_second_seat):
    if empty_second_seat:
        Member.objects.filter(pk=table.owner.member.id).update(role="gm", user=None)
    assert table.gm.refused(seat(table.gm), "PATCH", role="player") == (422, "last_gm")
    assert table.gm.refused(seat(table.gm), "DELETE") == (422, "last_gm")
    assert table.gm.refused(f"{table.path}/leave/") == (422, "last_gm")


def test_undo_cannot_leave_a_campaign_without_a_gm(table):
    table.gm.patch(seat(table.owner), role="gm")
    promotion = undo_latest(table)
    table.gm.post(f"{table.path}/leave/")
    assert table.owner.refused(promotion) == (409, "undo_blocked")
    assert table.owner.send("POST", f"{table.path}/invites/").status_code == 201


@pytest.mark.parametrize("name", ["table", "session-zero", "delete"])
def test_no_gnosis_term_shows_in_the_other_game(db, name):
    table = Table("frameworks")
    table.gm.post(f"{table.path}/sessions/")
    table.gm.patch(f"{table.path}/", high_concept="Smugglers", trouble="The tide")
    table.gm.patch(seat(table.owner), role="gm")
    shown = table.gm.browser.get(f"{table.path}/{name}/").text + str(table.history())
    # One CSRF token in sixty holds the letters GM.
    shown = re.sub(r'data-csrf="\w+"', "", shown)
    terms = ("Hero", "Favor", "Logos", "High Concept", "Trouble", "Fact", "GM", "House rules")
    assert [term for term in terms if term in shown] == []
    assert "referee" in shown


def test_the_pages_ask_no_more_of_the_database_as_the_table_grows(table):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in ("/", f"{table.path}/table/", f"{table.path}/session-zero/"):
                assert browser.get(path).status_code == 200
        return len(asked)

    browser = table.gm.browser
    few = queries()
    for number in range(5):
        extra = Member.objects.create(campaign=table.campaign, name=f"Seat {number}")
        table.gm.post(f"/members/{extra.id}/link/")
        table.gm.post(f"{table.path}/invites/")
        table.gm.post(f"{table.path}/boundaries/", text=f"Limit {number}")
        table.gm.post("/campaigns/", name=f"Campaign {number}")
    assert queries() == few
