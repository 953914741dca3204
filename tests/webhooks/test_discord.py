"""The real worker, against a mock that answers as Discord's docs say."""

import json
import re

import pytest

from boonkeeper.webhooks.discord import discord_parts
from boonkeeper.webhooks.worker import running
from tests.webhooks.deliveries import add, reaches, say
from tests.webhooks.receiver import DISCORD


@pytest.fixture
def table(delivering_table):
    return delivering_table


def refusal(status, code):
    return status, {}, json.dumps({"message": "Some words.", "code": code}).encode()


def saved_in(channel_id):
    return 200, {}, json.dumps({"id": "5", "channel_id": channel_id}).encode()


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


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("See https://example.org/a_b*c~d and _this_", r"See https://example.org/a_b*c~d and \_this\_"),
        ("(https://example.org/a_b).", "(https://example.org/a_b)."),
        ("<https://example.org/a_b>", "<https://example.org/a_b>"),
        ("[Safe](https://example.org/a_b)", r"\[Safe\](https://example.org/a_b)"),
        ("Then:\n1. Run\n  - far\n2.5 miles", "Then:\n1\\. Run\n  \\- far\n2.5 miles"),
    ],
)
def test_an_address_is_left_whole_and_a_list_is_not_started(typed, sent):
    assert discord_parts(typed) == [sent]


@pytest.mark.parametrize(("mark", "escaped"), [("#", r"\#"), ("-", r"\-"), ("-#", r"\-#"), ("7.", r"7\.")])
def test_a_later_part_starts_with_no_live_mark(mark, escaped):
    assert discord_parts(f"{'a' * 1999} {mark} Big") == ["a" * 1999, f"{escaped} Big"]


def test_an_address_is_not_cut_in_two():
    address = f"https://example.org/{'a_' * 800}"
    assert discord_parts(f"{'b' * 500} {address}")[1:] == [address]


@pytest.mark.parametrize("letter", ["_", "🐉"])
def test_an_address_longer_than_a_message_arrives_whole(letter):
    parts = discord_parts(f"https://example.org/{letter * 5000}")
    assert max(len(part.encode("utf-16-le")) for part in parts) <= 4000
    assert "".join(parts).count(letter) == 5000


def test_it_names_itself_as_discord_asks(table, receiver):
    add(table, receiver.url + DISCORD)
    say(table, "One.")
    with running():
        [sent] = receiver.wait_for(1)
    assert re.fullmatch(r"DiscordBot \(https?://\S+, [\d.]+\)", sent.headers["User-Agent"])


def test_in_a_forum_it_starts_one_post_and_goes_on_there(table, receiver):
    webhook = add(table, receiver.url + DISCORD)
    receiver.answers = [refusal(400, 220001), saved_in("77"), saved_in("77")]
    say(table, "One.", "Two.")
    with running():
        reaches(sent_seq=3, status="active", last_error="")
        receiver.answers = [refusal(400, 10003), refusal(400, 220001), saved_in("88")]
        say(table, "Three.")
        assert "deleted" in reaches(status="stopped").last_error
        table.gm.post(f"/webhooks/{webhook['id']}/retry/")
        reaches(sent_seq=4, thread_id="88")
    sent = [
        (each.path.partition("?")[2], each.json["content"], each.json.get("thread_name"))
        for each in receiver.received
    ]
    assert sent == [
        ("wait=true", "One.", None),
        ("wait=true", "One.", "The Salt Road"),
        ("thread_id=77&wait=true", "Two.", None),
        ("thread_id=77&wait=true", "Three.", None),
        ("wait=true", "Three.", None),
        ("wait=true", "Three.", "The Salt Road"),
    ]


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([refusal(400, 220001)] * 2, "is a forum"),
        ([refusal(400, 220001), refusal(400, 40067)], "wants a tag"),
        ([refusal(401, 50027)], "token is invalid"),
        ([refusal(403, 160005)], "thread is locked"),
        ([refusal(404, 10015)], "no longer knows this webhook"),
        ([404], "no longer knows this address"),
        ([refusal(400, 50035)] * 5, "error 50035. It has never taken a message"),
    ],
)
def test_it_stops_where_no_retry_can_help_and_loses_nothing(table, receiver, answers, words):
    webhook = add(table, receiver.url + DISCORD)
    receiver.answers = list(answers)
    say(table, "One.")
    with running():
        assert words in reaches(status="stopped", sent_seq=1).last_error
        assert len(receiver.received) == len(answers)
        table.gm.post(f"/webhooks/{webhook['id']}/retry/")
        reaches(sent_seq=2, status="active")
    assert receiver.received[-1].json["content"] == "One."


def test_a_message_that_moderation_blocks_is_left_out_at_once(table, receiver):
    add(table, receiver.url + DISCORD)
    receiver.answers = [refusal(400, 200000)]
    say(table, "One.")
    with running():
        assert "moderation" in reaches(sent_seq=2, status="active").last_error
    assert len(receiver.received) == 1
