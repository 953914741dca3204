"""The API's event stream, and how a page's stream ends, on the real server."""

import pytest

from tests.server.helpers import log_entries, next_session, seat_of
from tests.support.clients import Events


@pytest.fixture
def cast(server):
    gm, olive, otto = map(server.account, ("Greta", "Olive", "Otto"))
    return server.campaign(gm, olive, otto), gm, olive, otto


def page_stream(account, campaign):
    return Events(account.web, f"/campaigns/{campaign}/live/")


def test_a_stream_starts_from_now_and_carries_what_the_history_shows(cast):
    campaign, gm, olive, _ = cast
    with olive.events(campaign) as events:
        entry = next_session(gm, campaign)
        event = events.next()
    assert (event.name, event.id, event.json()) == ("message", entry["seq"], entry)
    assert events.response.headers["Content-Type"].startswith("text/event-stream")
    assert "Content-Encoding" not in events.response.headers


def test_a_stream_resumes_and_gives_each_entry_once_in_order(server, cast):
    campaign, gm, olive, _ = cast
    log_entries(server, campaign, 130)
    with olive.events(campaign, after=2) as events:
        last = [next_session(gm, campaign) for _ in range(3)][-1]["seq"]
        assert [event.id for event in events.until(last)] == list(range(3, last + 1))


def test_a_tool_that_is_ahead_of_the_history_hears_what_comes_next(cast):
    campaign, gm, *_ = cast
    with gm.events(campaign, after=10**6) as events:
        entry = next_session(gm, campaign)
        assert events.next().id == entry["seq"]


@pytest.mark.parametrize("last", ["soon", "-1", "1.5", "9" * 5000])
def test_a_last_event_id_that_is_no_number_is_refused(cast, last):
    campaign, gm, *_ = cast
    reply = gm.api.get(f"/campaigns/{campaign}/events/", headers={"Last-Event-ID": last})
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid")


def test_a_hidden_entry_reaches_only_the_gm_and_its_audience(server, cast):
    campaign, gm, olive, otto = cast
    with gm.events(campaign) as gms, olive.events(campaign) as olives, otto.events(campaign) as ottos:
        secret = log_entries(server, campaign, 1, hidden=True, audience=[seat_of(olive, campaign)])
        last = next_session(gm, campaign)["seq"]
        heard = [secret in [event.id for event in stream.until(last)] for stream in (gms, olives, ottos)]
    assert heard == [True, True, False]


def test_a_change_of_role_takes_effect_on_an_open_stream(server, cast):
    campaign, gm, olive, _ = cast
    seat = f"/members/{seat_of(olive, campaign)}/"
    with olive.events(campaign) as events:
        for role, sees_secrets in (("gm", True), ("player", False)):
            gm.patch(seat, role=role)
            secret = log_entries(server, campaign, 1, hidden=True)
            heard = events.until(next_session(gm, campaign)["seq"])
            assert (secret in [event.id for event in heard]) == sees_secrets


def test_a_removed_members_streams_end_and_the_others_go_on(cast):
    campaign, gm, olive, otto = cast
    with (
        olive.events(campaign) as events,
        page_stream(olive, campaign) as page,
        otto.events(campaign) as others,
    ):
        page.next()
        gm.delete(f"/members/{seat_of(olive, campaign)}/")
        assert events.rest() == []
        assert page.rest()[-1].json() == {"gone": True}
        assert others.until(next_session(gm, campaign)["seq"])


def test_a_stream_ends_when_its_seat_passes_to_another_account(server, cast):
    campaign, gm, olive, _ = cast
    with olive.events(campaign) as events:
        heir = server.account("Xeno").id
        server.python("Member.objects.filter(user=old).update(user=heir)", old=olive.id, heir=heir)
        next_session(gm, campaign)
        assert events.rest() == []


def test_a_revoked_tokens_stream_ends(cast):
    campaign, _, olive, _ = cast
    with olive.events(campaign) as events:
        olive.delete(f"/tokens/{olive.token_id}/")
        assert events.rest() == []


def test_a_stream_ends_when_its_token_runs_out(server, cast):
    campaign, _, olive, _ = cast
    server.python(
        "from django.utils.timezone import now, timedelta\n"
        "Token.objects.filter(pk=id).update(expires_at=now() + timedelta(seconds=3))",
        id=olive.token_id,
    )
    with olive.events(campaign) as events:
        assert events.rest() == []
    assert olive.api.get(f"/campaigns/{campaign}/events/").status_code == 401


def test_a_stream_resumes_across_a_restart_and_does_not_hold_up_the_exit(start_server):
    server = start_server()
    gm = server.account("Greta")
    campaign = server.campaign(gm)
    with gm.events(campaign) as events, page_stream(gm, campaign) as page:
        heard = events.until(next_session(gm, campaign)["seq"])[-1].id
        server.stop()
        assert events.rest() == []
        assert {"gone": True} not in [event.json() for event in page.rest()]
    assert (server.process.returncode, "ERROR" in server.log) == (0, False)
    last = log_entries(server, campaign, 5)
    server.start()
    with gm.events(campaign, after=heard) as events:
        assert [event.id for event in events.until(last)] == list(range(heard + 1, last + 1))
