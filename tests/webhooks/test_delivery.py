"""The real worker, against a mock on loopback."""

import logging
import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from boonkeeper.webhooks import outbox, sending
from boonkeeper.webhooks.messages import discord_parts
from boonkeeper.webhooks.models import Webhook
from boonkeeper.webhooks.worker import running
from campaign.models import Member
from campaign.recording.recorder import record
from tests.support.table import Table
from tests.webhooks.receiver import DISCORD, until


@pytest.fixture
def table(transactional_db, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_WAIT", 0.01)
    return Table()


def add(table, url, **options):
    return table.gm.post(f"{table.path}/webhooks/", url=url, **options)


def say(table, *texts, **details):
    with record(table.gm.member) as act:
        for text in texts:
            act.log("narration", text, **details)


def reaches(**state):
    return until(lambda: Webhook.objects.filter(**state).first())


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
    monkeypatch.setattr(outbox, "FIRST_WAIT", 1)
    add(table, receiver.url)
    Webhook.objects.update(failures=failures)
    receiver.answers = [answer] * 9
    say(table, "One.")
    start = timezone.now()
    with running():
        wait = reaches(failures=failures + 1).next_try_at - timedelta(seconds=seconds)
    assert start <= wait <= timezone.now()


@pytest.mark.parametrize("answer", [(429, {}, b'{"retry_after": 0.6}'), (429, {"Retry-After": "1"}, b"<p>")])
def test_a_429_is_obeyed(table, receiver, answer):
    add(table, receiver.url + DISCORD)
    receiver.answers = [answer]
    say(table, "One.")
    with running():
        first, second = receiver.wait_for(2)
    assert second.at - first.at >= 0.6


def test_a_404_stops_it_until_the_gm_restarts_it(table, receiver):
    webhook = add(table, receiver.url)
    receiver.answers = [404]
    say(table, "One.", "Two.")
    with running():
        assert "404" in reaches(status="stopped").last_error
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
    outbox.settle(delivery, sending.Answer(404), "dead")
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


def test_a_long_narration_reaches_discord_whole_and_pings_nobody(table, receiver):
    add(table, f"{receiver.url}{DISCORD}?thread_id=7")
    words = [f"word{number}🐉" for number in range(800)]
    receiver.answers = [204, 500]
    say(table, "@everyone narrates.", data={"text": " ".join(words)})
    with running():
        reaches(sent_seq=2)
    del receiver.received[1]
    sent = [message.json for message in receiver.received]
    assert " ".join(message["content"] for message in sent).split() == ["@everyone", "narrates.", *words]
    assert all(len(message["content"].encode("utf-16-le")) <= 4000 for message in sent)
    assert all(message["allowed_mentions"] == {"parse": []} for message in sent)
    assert {message.path for message in receiver.received} == {f"{DISCORD}?thread_id=7&wait=true"}


def test_text_stays_text_on_discord():
    assert discord_parts("# ||Ash|| [x](y) <@1>") == [r"\# \|\|Ash\|\| \[x\](y) \<@1\>"]
    assert discord_parts("a" + "*" * 1000) == ["a" + r"\*" * 999, r"\*"]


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
