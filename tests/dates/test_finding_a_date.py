from datetime import timedelta

import pytest
from django.utils import timezone

from boonkeeper.dates.queries import dates_to_answer, next_date
from tests.dates.cast import FRIDAY, NEXT_FRIDAY, offer
from tests.posts.cast import reads
from tests.secrecy.looking import undo
from tests.support.table import Table


def answers(table, date):
    return {each["member"]: each["answer"] for each in table.other.get(date)["answers"]}


def statuses(table):
    return [date["status"] for date in table.owner.list(f"{table.path}/dates/")]


@pytest.mark.parametrize("system", ["gnosis", "frameworks"])
def test_the_gm_offers_the_players_answer_and_the_gm_confirms(db, system):
    table = Table(system)
    first, second = offer(table), offer(table, NEXT_FRIDAY, place="The inn")
    dates = table.owner.list(f"{table.path}/dates/")
    assert [date["starts_at"] for date in dates] == ["2127-03-28T18:00:00Z", "2127-04-04T17:00:00Z"]
    assert len(dates_to_answer(table.owner.member)) == 2

    table.owner.post(f"{second}answer/", answer="no")
    table.owner.post(f"{second}answer/", answer="yes")
    entries = len(table.history())
    table.owner.post(f"{second}answer/", answer="yes")
    assert len(table.history()) == entries
    assert answers(table, second) == {table.owner.member.id: "yes"}
    assert [date.id for date in dates_to_answer(table.owner.member)] == [dates[0]["id"]]
    assert "Suits most Olive : yes Otto : no answer yet" in reads(table.gm, f"{table.path}/dates/")

    assert table.gm.post(f"{second}confirm/")["confirmed"]
    assert table.history()[0]["text"] == "The table meets on Fri 04 Apr 2127, 17:00 UTC (The inn)."
    assert statuses(table) == ["passed_over", "confirmed"]
    assert dates_to_answer(table.other.member) == []
    assert next_date(table.other.member).place == "The inn"
    table.gm.post(f"{first}confirm/")
    assert statuses(table) == ["confirmed", "confirmed"]
    assert next_date(table.other.member).place == ""


def test_dates_for_other_evenings_can_stay_on_offer(table):
    first, _ = offer(table), offer(table, NEXT_FRIDAY)
    table.gm.post(f"{first}confirm/", keep_others=True)
    assert statuses(table) == ["confirmed", "offered"]


@pytest.mark.parametrize(
    ("starts_at", "reason"),
    [
        ("2127-03-28T19:00:00", "Add the offset"),
        ("2127-03-28", "Add the offset"),
        ("Friday", "must be a date and time"),
        ("2127-02-30T19:00:00Z", "must be a date and time"),
        (1_800_000_000, "must be a date and time"),
        ("0001-01-01T00:00:00+14:00", "Give a year"),
        ("2999-12-31T23:00:00-12:00", "Give a year"),
        ("2127-03-28T18:00:00Z", "on the list already"),
    ],
)
def test_a_bad_time_gets_its_reason(table, starts_at, reason):
    offer(table)
    assert table.gm.refused(f"{table.path}/dates/", starts_at=starts_at)[0] == 400
    assert reason in table.gm.send("POST", f"{table.path}/dates/", {"starts_at": starts_at}).json()["detail"]


def test_a_new_time_asks_everyone_again_and_a_new_place_does_not(table):
    date = offer(table, confirmed=True)
    assert table.owner.refused(f"{date}answer/", answer="perhaps")[0] == 400
    table.owner.post(f"{date}answer/", answer="maybe")
    table.gm.patch(date, place="The mill", starts_at=FRIDAY)
    assert answers(table, date) == {table.owner.member.id: "maybe"}
    assert table.gm.patch(date, starts_at=NEXT_FRIDAY)["answers"] == []
    undo(table)
    assert answers(table, date) == {table.owner.member.id: "maybe"}


def test_an_answer_to_the_new_time_keeps_the_move_from_being_undone_alone(table):
    date = offer(table)
    table.gm.patch(date, starts_at=NEXT_FRIDAY)
    moved = table.history()[0]["seq"]
    table.owner.post(f"{date}answer/", answer="yes")
    assert table.gm.refused(f"{table.path}/history/{moved}/undo/") == (409, "undo_blocked")


def test_a_game_is_called_off_and_an_offer_withdrawn(table):
    game, spare = offer(table, confirmed=True), offer(table, NEXT_FRIDAY)
    assert table.gm.refused(game, "DELETE")[0] == table.gm.refused(f"{spare}cancel/")[0] == 422
    table.gm.post(f"{game}cancel/")
    table.gm.delete(spare)
    assert statuses(table) == ["cancelled"]
    assert next_date(table.owner.member) is None
    assert "is called off" in reads(table.owner, f"{table.path}/dates/next/")
    assert table.owner.refused(f"{game}answer/", answer="yes")[0] == 422


def test_tonights_game_is_the_next_until_it_is_over_or_another_is_confirmed(table):
    def hours_ago(hours):
        return (timezone.now() - timedelta(hours=hours)).isoformat()

    offer(table, hours_ago(4), place="Over", confirmed=True)
    offer(table, hours_ago(1), place="Missed")
    assert next_date(table.owner.member) is None
    assert dates_to_answer(table.owner.member) == []
    offer(table, hours_ago(2), place="Tonight", confirmed=True)
    assert next_date(table.owner.member).place == "Tonight"
    offer(table, place="Later", confirmed=True)
    assert next_date(table.owner.member).place == "Later"


def test_the_answer_of_someone_who_left_no_longer_counts(table):
    date = offer(table)
    table.owner.post(f"{date}answer/", answer="no")
    table.gm.delete(f"/members/{table.owner.member.id}/")
    assert answers(table, date) == {}


def test_the_history_leaves_the_zone_to_the_browser_and_a_place_stays_text(table):
    offer(table, place="<b>Mon 99 Foo 2127, 18:00 UTC</b>")
    undo(table)
    feed = table.owner.browser.get(f"{table.path}/feed/").text
    assert feed.count('<time datetime="2127-03-28T18:00:00+00:00" data-style="meeting">') == 2
    assert feed.count("(&lt;b&gt;Mon 99 Foo 2127, 18:00 UTC&lt;/b&gt;)") == 2


def test_a_date_that_was_passed_over_is_confirmed_instead_of_the_first(table):
    first, second = (
        table.gm.post(f"{table.path}/dates/", starts_at=f"2099-01-{day}T19:00:00+01:00")["id"]
        for day in (10, 17)
    )
    assert table.gm.refused(f"/dates/{second}/confirm/", instead_of=first) == (422, "no_change")
    table.gm.post(f"/dates/{first}/confirm/")
    assert f'data-send="instead_of={first}"' in table.gm.browser.get(f"{table.path}/dates/").text
    table.gm.post(f"/dates/{second}/confirm/", instead_of=first)
    assert [each["status"] for each in table.owner.list(f"{table.path}/dates/")] == ["cancelled", "confirmed"]
