"""A crash, a crowd, and a database that is full, read-only or away."""

import itertools
import sqlite3
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import psycopg
import pytest

from tests.server.helpers import assert_one_line_refusal, at_the_table, next_session
from tests.support.server import together, wait_for
from tests.support.table import DICE

HISTORY_EXPLAINS_EVERY_ROW = """
from tests.support.audit import replayed, snapshot
entries = Entry.objects.order_by("seq")
assert [entry.seq for entry in entries] == list(range(1, Campaign.objects.get().seq + 1))
assert replayed(before, entries.filter(seq__gt=seq)) == snapshot()
result = list(Roll.objects.values_list("id", flat=True))
"""


def rolling(server):
    """A way to roll in a running scene, and a way to check the database and list its rolls."""
    gm, campaign = at_the_table(server)
    hero = gm.post(f"/campaigns/{campaign}/heroes/", name="Ash", dice=DICE)["id"]
    gm.post(f"/heroes/{hero}/ready/")
    scene = gm.post(f"/campaigns/{campaign}/scenes/", title="The Gate", heroes=[hero])["id"]
    gm.post(f"/scenes/{scene}/start/")
    before, seq = server.python(
        "from tests.support.audit import snapshot; result = snapshot(), Campaign.objects.get().seq"
    )

    def roll(key):
        body = {"hero": hero, "intent": "Climb", "pain": 3, "risk": "safe", "settle": True}
        reply = gm.api.post(f"/scenes/{scene}/rolls/", json=body, headers={"Idempotency-Key": key})
        assert reply.status_code == 201, reply.text
        return reply.json()["id"]

    return roll, lambda: sorted(server.python(HISTORY_EXPLAINS_EVERY_ROW, before=before, seq=seq))


def test_kill_9_under_load_loses_no_answered_roll_and_leaves_none_half_applied(start_server):
    server = start_server()
    roll, stored_rolls = rolling(server)
    sent, answered = [], {}

    def keep_rolling():
        with suppress(httpx.TransportError):
            while True:
                sent.append(key := uuid.uuid4().hex)
                answered[key] = roll(key)

    for enough in (20, 45, 70):
        with ThreadPoolExecutor(8) as pool:
            players = [pool.submit(keep_rolling) for _ in range(8)]
            try:
                wait_for(lambda enough=enough: len(answered) >= enough, "some rolls")
            finally:
                server.kill()
        assert [player.result() for player in players] == [None] * 8
        server.start()
        assert set(answered.values()) <= set(stored_rolls())
    # Sent again, a roll whose answer was lost happens exactly once.
    assert sorted(answered.get(key) or roll(key) for key in sent) == stored_rolls()


@pytest.mark.parametrize("workers", ["1", "2"])
def test_32_writers_at_once_meet_no_error(start_server, workers):
    roll, stored_rolls = rolling(start_server("--workers", workers))
    with ThreadPoolExecutor(32) as pool:
        assert sorted(pool.map(roll, map(str, range(128)))) == stored_rolls()


def assert_clear_503(reply, words):
    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable"), reply.text
    assert words in reply.json()["detail"]
    assert reply.headers["Retry-After"]


def in_a_crowd(call):
    """Make more calls at once than the server has threads."""
    return together(*[call] * 12)


def assert_only_reads_work(gm, campaign):
    assert_clear_503(gm.api.post(f"/campaigns/{campaign}/sessions/"), "read-only")
    # These readers open read-only connections, after the last write that was refused.
    assert all(in_a_crowd(lambda: gm.list(f"/campaigns/{campaign}/history/")))


def assert_recovers(server, gm, campaign, events):
    """Every thread works again, a stream that was open all along hears of it, and the log is readable."""
    in_a_crowd(lambda: gm.post(f"/campaigns/{campaign}/sessions/"))
    numbers = [event.id for event in events.until(next_session(gm, campaign)["seq"])]
    assert all(later == earlier + 1 for earlier, later in itertools.pairwise(numbers))
    assert "The database" in server.log
    assert "Traceback" not in server.log


@pytest.mark.own_database
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_full_disk_gives_a_503_and_play_goes_on_when_there_is_room(start_server):
    import resource

    server = start_server(postgres="")
    gm, campaign = at_the_table(server)
    history = gm.list(f"/campaigns/{campaign}/history/")
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    with gm.events(campaign) as events:
        # The write-ahead log cannot grow.
        size = (server.data / "boonkeeper.sqlite3-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, room[1]))
        assert_clear_503(gm.api.post(f"/campaigns/{campaign}/sessions/"), "full")
        assert gm.list(f"/campaigns/{campaign}/history/") == history
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        assert_recovers(server, gm, campaign, events)


@pytest.mark.own_database
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_an_upload_that_finds_no_room_is_in_the_log(start_server):
    import resource

    server = start_server(postgres="")
    gm = server.account("Greta")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**20, resource.RLIM_INFINITY))
    refused = gm.api.post("/campaigns/import/", content=b" " * 2**22)
    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert "An upload was refused for want of room" in server.log
    assert "Traceback" not in server.log


@pytest.mark.own_database
def test_a_read_only_sqlite_file_can_be_read_and_is_written_again_later(start_server):
    server = start_server(postgres="")
    gm, campaign = at_the_table(server)
    server.stop()
    file = server.data / "boonkeeper.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def set_write_version(number):
        # Permissions do not stop root. SQLite also opens a file read-only if this byte is past 2.
        with file.open("r+b") as opened:
            opened.seek(18)
            opened.write(bytes([number]))

    set_write_version(3)
    server.start()
    with gm.events(campaign) as events:
        assert_only_reads_work(gm, campaign)
        set_write_version(2)
        assert_recovers(server, gm, campaign, events)


def test_a_read_only_postgresql_gives_a_503_and_is_written_again_later(start_server, cluster):
    server = start_server(postgres=cluster.url)
    gm, campaign = at_the_table(server)
    name = server.database_url.rpartition("/")[2]
    with psycopg.connect(cluster.url, autocommit=True) as admin, gm.events(campaign) as events:
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        assert_only_reads_work(gm, campaign)
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        assert_recovers(server, gm, campaign, events)


def test_a_database_that_is_away_gives_a_503_everywhere_and_is_found_again(start_server, cluster):
    server = start_server(postgres=cluster.url)
    gm, campaign = at_the_table(server)
    with gm.events(campaign) as events:
        cluster.stop()
        try:
            assert_clear_503(gm.api.post(f"/campaigns/{campaign}/sessions/"), "cannot be reached")
            assert_clear_503(gm.api.post("/campaigns/import/", content=b" " * 2**21), "cannot be reached")
            assert_clear_503(gm.web.get("/", headers={"HX-Request": "true"}), "cannot be reached")
            for path in ("/", "/healthz", "/sign-in/", f"/campaigns/{campaign}/table/"):
                page = gm.web.get(path)
                assert (page.status_code, "cannot be reached" in page.text) == (503, True), path
            assert_one_line_refusal(server.manage("play", "--port", 0, check=False), "cannot be reached")
        finally:
            cluster.start()
        assert_recovers(server, gm, campaign, events)
