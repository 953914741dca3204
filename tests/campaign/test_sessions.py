from datetime import timedelta

import pytest
from django.db.models import F

from campaign.models import Entry, Member
from campaign.services.sessions import idle_session
from tests.support.table import Table


def start(table, **body):
    return table.gm.post(f"{table.path}/sessions/", **body)


def hold(table, olive, otto):
    for player, logos in ((table.owner, olive), (table.other, otto)):
        Member.objects.filter(pk=player.member.id).update(logos=logos, had_hero=True)


def held(table):
    return tuple(member["logos"] for member in table.gm.list(f"{table.path}/members/")[1:])


def test_an_empty_body_starts_the_next_session_and_ends_the_last(table):
    assert table.gm.api.generic("POST", f"/api/v1{table.path}/sessions/").status_code == 201
    start(table)
    sessions = table.owner.list(f"{table.path}/sessions/")
    assert [(session["number"], session["open"]) for session in sessions] == [(1, False), (2, True)]


@pytest.mark.parametrize(("before", "after"), [((1, 2), (2, 2)), ((0, 0), (1, 1)), ((3, 3), (3, 3))])
def test_those_with_the_fewest_logos_gain_one_up_to_the_cap(table, before, after):
    hold(table, *before)
    start(table)
    assert held(table) == after


def test_an_absent_player_gains_no_logos(table):
    hold(table, 0, 2)
    start(table, absent=[table.owner.member.id])
    assert held(table) == (0, 3)
    assert table.history()[0]["text"] == "Play session 1 begins; absent: Olive; 1 Logos goes to Otto."


def test_nobody_gains_logos_at_a_table_that_plays_without(table):
    hold(table, 0, 0)
    table.gm.patch(f"{table.path}/", house_rules={"use_logos": False})
    start(table)
    assert held(table) == (0, 0)


def test_absence_is_marked_and_cleared(table):
    path = f"/sessions/{start(table)['id']}/"
    assert table.gm.patch(path, absent=[table.owner.member.id])["absent"] == [table.owner.member.id]
    assert table.gm.browser.post(f"/do{path}edit/", {"absent": ""}).json()["absent"] == []


def test_renumbering_from_a_form_keeps_who_is_absent(table):
    session = start(table, absent=[table.owner.member.id])
    changed = table.gm.browser.post(f"/do/sessions/{session['id']}/edit/", {"number": 9}).json()
    assert (changed["number"], changed["absent"]) == (9, [table.owner.member.id])


def test_a_member_of_another_campaign_cannot_be_absent(table):
    stranger = Table(prefix="far-").owner.member.id
    assert table.gm.refused(f"{table.path}/sessions/", absent=[stranger]) == (400, "invalid")


def test_a_session_ends_once(table):
    path = f"/sessions/{start(table)['id']}/end/"
    assert table.gm.post(path)["open"] is False
    assert table.gm.refused(path) == (409, "session_ended")


def test_a_campaign_from_paper_sets_its_number_which_only_rises(table):
    first = start(table, number=12)
    assert table.gm.patch(f"/sessions/{first['id']}/", number=14)["number"] == 14
    assert start(table)["number"] == 15
    assert table.gm.refused(f"{table.path}/sessions/", number=15) == (422, "session_number_used")
    assert table.gm.refused(f"/sessions/{first['id']}/", "PATCH", number=20) == (422, "not_latest_session")


def test_a_session_is_idle_after_eight_hours_without_play(table):
    assert idle_session(table.gm.member) is None
    session = start(table)
    Entry.objects.update(at=F("at") - timedelta(hours=7, minutes=55))
    assert idle_session(table.gm.member) is None
    Entry.objects.update(at=F("at") - timedelta(minutes=10))
    table.gm.patch(f"{table.path}/", tone="Editing is not playing")
    assert idle_session(table.gm.member).id == session["id"]
    assert "Start play session 2" in table.gm.browser.get(f"{table.path}/table/").text
