"""The real worker, against a mock on loopback."""

import logging
import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from boonkeeper.webhooks import outbox, sending, verdicts
from boonkeeper.webhooks.models import Webhook
from boonkeeper.webhooks.worker import running
from campaign.models import Campaign, Entry, Member
from tests.webhooks.deliveries import add, reaches, say
from tests.webhooks.receiver import DISCORD, until


@pytest.fixture
def table(delivering_table):
    return delivering_table


def test_entries_arrive_signed_and_in_order(table, receiver):
    verifier = Verifier(add(table, f"{receiver.url}/hook?key=1")["secret"])
    with running():
        say(table, "One.", "Två.", "三。")
        payloads = [verifier.verify(sent.body, sent.headers) for sent in receiver.wait_for(3)]
    assert [payload["data"] for payload in payloads] == table.history()[2::-1]
    assert payloads[0]["campaign"] == {"id": table.campaign.id, "name": "The Salt Road"}
    assert {sent.path for sent in receiver.received} == {"/hook?key=1"}


def test_only_the_gms_visibility_gets_secrets(table, receivers):
    public, private = receivers(), receivers()
    add(table, public.url)
    add(table, private.url, visibility="gm")
    say(table, "Hidden.", hidden=True, audience=[table.owner.member.id, table.gm.member.id])
    say(table, "Open.")
    with running():
        public.wait_for(1), private.wait_for(2)
    assert (public.texts, private.texts) == (["Open."], ["Hidden.", "Open."])


def test_delivery_goes_on_after_a_restart(table, receiver):
    add(table, receiver.url)
    with running():
        say(table, "Before.")
        reaches(sent_seq=2)
    say(table, "Meanwhile.")
    with running():
        receiver.wait_for(2)
    assert receiver.texts == ["Before.", "Meanwhile."]


def test_a_failure_is_retried_under_the_same_id(table, receiver):
    add(table, receiver.url)
    receiver.answers = [500, 503]
    say(table, "One.", "Two.")
    with running():
        reaches(sent_seq=3, status="active", failures=0, last_error="")
    assert receiver.texts == ["One.", "One.", "One.", "Two."]
    assert len({sent.headers["webhook-id"] for sent in receiver.received}) == 2


@pytest.mark.parametrize(
    ("answer", "failures", "seconds"),
    [(500, 0, 1), (500, 3, 8), (500, 40, 900), ((429, {"Retry-After": "5000"}, b""), 0, 5000)],
)
def test_the_wait_doubles_up_to_a_limit(table, receiver, monkeypatch, answer, failures, seconds):
    monkeypatch.setattr(verdicts, "FIRST_WAIT", 1)
    add(table, receiver.url)
    Webhook.objects.update(failures=failures)
    receiver.answers = [answer] * 9
    say(table, "One.")
    start = timezone.now()
    with running():
        next_try = reaches(failures=failures + 1).next_try_at
    least = seconds if answer != 500 else 0.8 * seconds
    assert start + timedelta(seconds=least) <= next_try <= timezone.now() + timedelta(seconds=seconds)


def test_waits_differ_so_that_webhooks_do_not_all_return_at_once():
    webhook = Webhook(kind="json", failures=40)
    waits = {verdicts.judge(webhook, sending.Answer(500)).wait for _ in range(50)}
    assert len(waits) == 50
    assert 720 <= min(waits) < max(waits) <= 900


def test_an_id_does_not_come_again_after_a_restore(table, receiver):
    webhook = add(table, receiver.url)
    for round_ in (1, 2):
        # As the backup has it.
        Entry.objects.filter(seq__gt=1).delete()
        Campaign.objects.update(seq=1)
        Webhook.objects.update(sent_seq=1, tests_asked=0, tests_sent=0)
        say(table, f"In world {round_}.")
        table.gm.post(f"/webhooks/{webhook['id']}/test/")
        with running():
            reaches(sent_seq=2, tests_sent=1)
    assert len({sent.headers["webhook-id"] for sent in receiver.received}) == len(receiver.received) == 4


def test_a_404_is_an_ordinary_failure(table, receiver):
    add(table, receiver.url)
    receiver.answers = [404] * 6
    say(table, "One.")
    with running():
        reaches(sent_seq=2, status="active")
    assert receiver.texts == ["One."] * 7


@pytest.mark.parametrize("answer", [(429, {}, b'{"retry_after": 0.6}'), (429, {"Retry-After": "1"}, b"<p>")])
def test_a_429_is_obeyed(table, receiver, answer):
    add(table, receiver.url + DISCORD)
    receiver.answers = [answer]
    say(table, "One.")
    with running():
        first, second = receiver.wait_for(2)
    assert second.at - first.at >= 0.6


def test_a_410_stops_it_until_the_gm_restarts_it(table, receiver):
    webhook = add(table, receiver.url)
    receiver.answers = [410]
    say(table, "One.", "Two.")
    with running():
        assert "410" in reaches(status="stopped").last_error
        assert outbox.survey() == (set(), {})
        table.gm.post(f"/webhooks/{webhook['id']}/retry/")
        receiver.wait_for(3)
    assert receiver.texts == ["One.", "One.", "Two."]


def test_a_message_that_is_always_refused_is_left_out(table, receiver):
    add(table, receiver.url)
    receiver.answers = [400] * 5
    say(table, "One.", "Two.")
    with running():
        receiver.wait_for(6)
    assert receiver.texts == ["One."] * 5 + ["Two."]


def test_a_redirect_is_not_followed(table, receivers):
    first, second = receivers(), receivers()
    add(table, first.url)
    first.answers = [(307, {"Location": second.url}, b"")] * 99
    say(table, "One.")
    with running():
        assert "Redirects" in reaches(failures__gte=2).last_error
    assert second.received == []


def test_dead_receivers_hold_no_thread_and_no_other_webhook(table, receivers):
    dead, live = receivers(), receivers()
    dead.answers = ["drip"] * 99
    for url in [dead.url] * 9 + [live.url]:
        add(table, url)
    say(table, "One.", "Two.")
    with running():
        dead.wait_for(9), live.wait_for(2)
        assert not Webhook.objects.filter(failures__gt=0).exists()
        assert len([thread for thread in threading.enumerate() if "webhook" in thread.name]) == 2
    until(lambda: not Webhook.objects.exclude(holder="").exists(), seconds=5)


def test_an_answer_that_drips_meets_the_deadline(table, receiver, monkeypatch):
    monkeypatch.setattr(sending, "DEADLINE", 0.3)
    add(table, receiver.url)
    receiver.answers = ["drip"] * 99
    say(table, "One.")
    with running():
        assert "did not answer" in reaches(status="retrying").last_error


def test_several_workers_send_each_entry_once(table, receiver):
    add(table, receiver.url)
    texts = [f"Line {number}." for number in range(20)]
    with running(), running(), running():
        for text in texts:
            say(table, text)
        reaches(sent_seq=21)
    assert receiver.texts == texts


def test_a_dead_workers_lease_is_taken_over_once_it_runs_out(table, receiver):
    webhook = add(table, receiver.url)
    say(table, "One.")
    delivery = outbox.take(webhook["id"], "dead")
    assert outbox.take(webhook["id"], "live") is None
    Webhook.objects.update(held_until=timezone.now())
    assert outbox.take(webhook["id"], "live").message == delivery.message
    outbox.settle(delivery, sending.Answer(410), "dead")
    assert Webhook.objects.get().status == "active"


def test_it_connects_to_the_address_that_was_checked(table, receiver, names):
    # Only the stand-in knows this name, and the request names the host that the GM gave.
    names.add("mock.test")
    add(table, f"http://bot:p%40ss@mock.test:{receiver.server_port}/")
    say(table, "One.")
    with running():
        [sent] = receiver.wait_for(1)
    assert sent.headers["Host"] == f"mock.test:{receiver.server_port}"
    assert sent.headers["Authorization"] == "Basic Ym90OnBAc3M="


def test_a_name_that_has_turned_private_is_refused_at_delivery(table, receiver, names, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    add(table, f"http://mock.test:{receiver.server_port}/")
    names.add("mock.test")
    say(table, "One.")
    with running():
        assert "private network" in reaches(status="retrying").last_error
    assert receiver.received == []


def test_it_stops_when_the_gm_who_added_it_is_removed(table, receiver):
    add(table, receiver.url, visibility="gm")
    say(table, "Hidden.", hidden=True)
    Member.objects.filter(pk=table.gm.member.id).update(gone=True)
    with running():
        assert "Greta" in reaches(status="stopped").last_error
    assert receiver.received == []


def test_a_test_is_sent_and_no_log_holds_the_url(table, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    webhook = add(table, receiver.url + DISCORD)
    receiver.answers = [500]
    with running():
        assert table.gm.post(f"/webhooks/{webhook['id']}/test/")["testing"]
        reaches(tests_sent=1)
    assert "The Salt Road" in receiver.received[-1].json["content"]
    assert "sesame" not in caplog.text


def test_a_finished_summary_is_sent_whole_and_a_later_edit_is_not(table, receivers):
    program, channel = receivers(), receivers()
    session = f"/sessions/{table.gm.post(f'{table.path}/sessions/')['id']}/"
    table.gm.patch(session, gm_note="Zorblat")
    add(table, program.url, visibility="gm")
    add(table, channel.url, kind="discord")
    table.owner.patch(session, title="Rain", summary="We met **[[Old Tom|Tom]]**.")
    with running():
        [finished] = program.wait_for(1)
        channel.wait_for(1)
        table.owner.patch(session, summary="We met nobody.")
        messages = [message.json["content"] for message in channel.wait_for(2)]
    about = {"playsession": int(session.split("/")[2]), "number": 1, "title": "Rain"}
    assert finished.json["data"]["data"] == about | {"summary": "We met **Tom**."}
    assert messages == [
        "Olive finishes the summary of play session 1, “Rain”.\n\nWe met Tom.",
        "Play session 1: Olive edits its summary.",
    ]
