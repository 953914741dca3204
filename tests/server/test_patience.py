"""What the server does when it has waited long enough. Here its waits are cut to a second."""

import json
import sys
import time
from contextlib import closing, suppress
from http.client import IncompleteRead

import pytest

from tests.server.helpers import at_the_table, bearer, log_entries, reply_on, send_head
from tests.support.databases import ROOT
from tests.support.server import Server

pytestmark = pytest.mark.server

IMPATIENT = """
import django
django.setup()
from boonkeeper.cli import main
from boonkeeper.live import hub
from boonkeeper.server import intake, protocol
hub.PING_SECONDS = intake.PATIENCE = protocol.HEAD_SECONDS = protocol.UNREAD_SECONDS = 1
main()
"""


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("impatient"), env={"PYTHONPATH": str(ROOT)})) as server:
        server.command = [sys.executable, "-c", IMPATIENT]
        yield server.start()
    assert "ERROR" not in server.log


def test_a_stalled_upload_is_told_so(impatient):
    with send_head(impatient, "POST", "/api/v1/campaigns/", {"Content-Length": "99"}) as connection:
        reply = reply_on(connection)
        assert (reply.status, json.load(reply)["code"]) == (408, "timed_out")


def test_a_slow_but_steady_upload_gets_through(impatient):
    head = {
        "Content-Length": "80013",
        "Content-Type": "application/json",
        **bearer(impatient.account("Greta")),
    }
    with send_head(impatient, "POST", "/api/v1/campaigns/", head) as connection:
        for piece in [b" " * 4000] * 20 + [b'{"name": "A"}']:
            time.sleep(0.1)
            connection.sendall(piece)
        assert reply_on(connection).status == 201


def test_headers_that_never_finish_lose_their_connection(impatient):
    with send_head(impatient, "GET", "/healthz", {}) as connection:
        assert reply_on(connection).read() == b"ok\n"
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHo")
        with suppress(ConnectionResetError):
            assert connection.recv(1) == b""


def test_a_quiet_stream_is_pinged(impatient):
    gm, campaign = at_the_table(impatient)
    for client, path, ping in (
        (gm.web, f"/campaigns/{campaign}/live/", "event: ping"),
        (gm.api, f"/campaigns/{campaign}/events/", ": ping"),
    ):
        with client.stream("GET", path) as stream:
            assert ping in stream.iter_lines()


def test_a_stream_that_stays_unread_is_dropped(impatient):
    gm, campaign = at_the_table(impatient)
    with send_head(impatient, "GET", f"/api/v1/campaigns/{campaign}/events/", bearer(gm), 4096) as connection:
        reply = reply_on(connection)
        log_entries(impatient, campaign, 2000, data={"narration": "r" * 10_000})

        def read_with_long_pauses():
            for _ in range(9):
                time.sleep(2)
                reply.read(2_000_000)

        with pytest.raises((IncompleteRead, ConnectionResetError)):
            read_with_long_pauses()
