"""Requests that are too large, too slow or never read, on the real server."""

import json
import os
from contextlib import ExitStack

import httpx
import pytest

from tests.server.helpers import (
    at_the_table,
    bearer,
    log_entries,
    next_session,
    process_status,
    reply_on,
    send_head,
)
from tests.support.server import wait_for

MB = 2**20
JSON = {"Content-Type": "application/json"}
IMPORT = "/api/v1/campaigns/import/"


def padded(size):
    return json.dumps({"name": "The Salt Road"}).encode().ljust(size)


def in_pieces(body):
    """Sent without a Content-Length."""
    yield from (body[start : start + 50_000] for start in range(0, len(body), 50_000))


@pytest.mark.parametrize("sent", [bytes, in_pieces])
def test_a_body_may_fill_its_limit_and_not_pass_it(server, sent):
    gm = server.account("Greta")
    full, over = (
        gm.api.post("/campaigns/", content=sent(padded(size)), headers=JSON) for size in (MB, MB + 1)
    )
    assert (full.status_code, over.status_code, over.json()["code"]) == (201, 413, "too_large")
    assert len(gm.list("/campaigns/")) == 1


@pytest.mark.parametrize("path", ["/sign-in/", "/no/such/page/", "/do/campaigns/", IMPORT])
def test_a_declared_size_is_refused_before_the_body_is_sent(server, path):
    with send_head(server, "POST", path, {"Content-Length": str(2**40)}) as connection:
        assert reply_on(connection).status == 413


def test_a_sender_that_reads_only_when_it_has_sent_everything_learns_why(server):
    head = {"Content-Length": str(30 * MB), "Connection": "close"}
    with send_head(server, "POST", "/api/v1/campaigns/", head) as connection:
        connection.sendall(padded(30 * MB))
        assert json.load(reply_on(connection))["code"] == "too_large"


@pytest.mark.parametrize("claim", [{}, {"Authorization": "Bearer guess"}, {"Cookie": "sessionid=guessguess"}])
def test_only_an_account_may_send_what_goes_to_disk(server, claim):
    with send_head(server, "POST", IMPORT, {"Content-Length": str(500 * MB), **claim}) as connection:
        assert reply_on(connection).status == 401
    unsized = httpx.post(
        server.url + IMPORT, content=in_pieces(padded(2 * MB)), headers=claim, trust_env=False
    )
    assert unsized.status_code == 401


def test_a_large_body_reaches_its_route_whole(server):
    gm, campaign = at_the_table(server)
    document = b" " * (3 * MB) + gm.api.get(f"/campaigns/{campaign}/export/").content
    assert gm.api.post("/campaigns/import/", content=in_pieces(document), headers=JSON).status_code == 201


def test_an_account_has_only_a_few_large_uploads_under_way(server):
    gm = server.account("Greta")
    head = {"Content-Length": str(5 * MB), "Expect": "100-continue", **JSON}
    head["Cookie"] = f"sessionid={gm.cookies['sessionid']}"

    def answer(held):
        return held.enter_context(send_head(server, "POST", "/do/campaigns/import/", head)).recv(12)[-3:]

    with ExitStack() as held:
        assert [answer(held) for _ in range(5)] == [b"100"] * 4 + [b"429"]
    with ExitStack() as held:
        wait_for(lambda: answer(held) == b"100", "the abandoned uploads to be forgotten")


def test_headers_without_end_are_cut_off(server):
    with send_head(server, "GET", "/healthz", {}) as connection:
        assert reply_on(connection).read() == b"ok\n"
        connection.sendall(b"GET /healthz HTTP/1.1\r\nCookie: " + b"a" * 66_000)
        assert reply_on(connection).status == 400


@pytest.mark.parametrize(("size", "status"), [(64 * 1024, 200), (64 * 1024 + 1, 400), (70_000, 400)])
def test_headers_that_come_all_at_once_may_fill_their_limit_and_not_pass_it(server, size, status):
    others = len("GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nPadding: \r\n\r\n")
    with send_head(server, "GET", "/healthz", {"Padding": "a" * (size - others)}) as connection:
        assert reply_on(connection).status == status


@pytest.mark.parametrize(("depth", "status"), [(32, 201), (33, 400)])
def test_a_body_may_be_as_deep_as_its_limit_and_no_deeper(server, depth, status):
    body = f'{{"name": "Deep", "more": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'
    assert server.account("Greta").api.post("/campaigns/", content=body, headers=JSON).status_code == status


@pytest.mark.parametrize("size", [200, 3 * MB])
def test_a_file_with_no_name_is_told_so_at_every_route_that_takes_one(server, size):
    gm, campaign = at_the_table(server)
    page = gm.post(f"/campaigns/{campaign}/notes/", title="The Inn")["id"]
    imports = [f"/campaigns/{inside}import/" for inside in ("", f"{campaign}/notes/", f"{campaign}/heroes/")]
    for path, field in (dict.fromkeys(imports, "file") | {f"/notes/{page}/pictures/": "picture"}).items():
        refused = gm.api.post(path, files={field: (None, b"\x89\0" * (size // 2))})
        assert (refused.status_code, list(refused.json()["fields"])) == (400, [field])
        assert "no file name" in refused.json()["detail"]


def test_raw_bytes_in_a_query_are_no_server_error(server):
    with send_head(server, "GET", "/healthz?q=é", {}) as connection:
        assert reply_on(connection).status in (200, 400)


def test_stalled_uploads_and_open_streams_hold_no_thread(start_server):
    server = start_server()
    gm, campaign = at_the_table(server)
    with ExitStack() as held:
        for _ in range(40):
            upload = send_head(
                server, "POST", "/api/v1/campaigns/", {"Content-Length": "999", **JSON, **bearer(gm)}
            )
            held.enter_context(upload).sendall(b'{"name": "Never finished"}')
        path = f"/api/v1/campaigns/{campaign}/events/"
        streams = [held.enter_context(send_head(server, "GET", path, bearer(gm))) for _ in range(150)]
        replies = [held.enter_context(reply_on(stream)) for stream in streams]
        seq = next_session(gm, campaign)["seq"]
        assert all(f"id: {seq}\n".encode() in iter(reply.readline, b"") for reply in replies)
        assert process_status(server, "Threads") <= 24
    assert len(gm.list("/campaigns/")) == 1


def test_a_stream_that_nobody_reads_holds_no_growing_buffer_and_loses_nothing(start_server):
    server = start_server()
    gm, campaign = at_the_table(server)
    path = f"/api/v1/campaigns/{campaign}/events/"
    with ExitStack() as held:
        unread = [held.enter_context(send_head(server, "GET", path, bearer(gm), 4096)) for _ in range(10)]
        first = held.enter_context(reply_on(unread[0]))
        before = process_status(server, "VmRSS")
        with gm.events(campaign) as events:
            last = log_entries(server, campaign, 8000, text="Rain.", data={"narration": "r" * 10_000})
            events.until(last)
        # Each has been offered 80 MB.
        assert process_status(server, "VmRSS") - before < 40 * 1024
        numbers = (int(line[4:]) for line in iter(first.readline, b"") if line.startswith(b"id: "))
        assert [next(numbers) for _ in range(last - 1)] == list(range(2, last + 1))
        server.stop()
    assert "ERROR" not in server.log


def test_downloads_that_nobody_reads_hold_no_thread(start_server):
    server = start_server()
    gm, campaign = at_the_table(server)
    log_entries(server, campaign, 1000, data={"narration": os.urandom(5000).hex()})
    path = f"/api/v1/campaigns/{campaign}/export/"
    with ExitStack() as held:
        # More than there are threads, and each too large for the socket's buffers.
        downloads = [held.enter_context(send_head(server, "GET", path, bearer(gm), 65536)) for _ in range(12)]
        replies = [held.enter_context(reply_on(download)) for download in downloads]
        assert next_session(gm, campaign)
        body = replies[0].read()
        assert len(body) > 10_000_000
        assert json.loads(body)["format"]
