"""Set-up that the server's tests share."""

import http.client
import re
import socket
from pathlib import Path

import httpx
import pytest


def seat_of(account, campaign):
    members = account.list(f"/campaigns/{campaign}/members/")
    return next(member["id"] for member in members if member["name"] == account.name)


def log_entries(server, campaign, count, text="Rain falls.", **details):
    """Add entries from another process than the server's, and give the last one's number."""
    code = """
from campaign.recording.recorder import record
with record(Member.objects.filter(campaign=campaign, role="gm").first()) as act:
    for _ in range(count):
        result = act.log("narration", text, **details).seq
"""
    return server.python(code, campaign=campaign, count=count, text=text, details=details)


def next_session(gm, campaign):
    """Make one entry through the server, and give it."""
    gm.post(f"/campaigns/{campaign}/sessions/")
    return gm.get(f"/campaigns/{campaign}/history/", limit=1)["results"][0]


def at_the_table(server, *players):
    """Greta and her new campaign."""
    gm = server.account("Greta")
    return gm, server.campaign(gm, *map(server.account, players))


def send_head(server, method, path, headers, receive_buffer=None):
    """A bare connection that has sent a request's headers, and no body."""
    connection = socket.socket()
    connection.settimeout(60)
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.connect(("127.0.0.1", server.port))
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *map(": ".join, headers.items()), "", ""]
    connection.sendall("\r\n".join(lines).encode())
    return connection


def reply_on(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return reply


def bearer(account):
    return {"Authorization": f"Bearer {account.key}"}


def process_status(server, field):
    """A number from the kernel's account of the server's process."""
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        pytest.skip("Only Linux tells this.")
    return int(re.search(rf"{field}:\s+(\d+)", status.read_text())[1])


def assert_one_line_refusal(done, words):
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done
    assert words in done.stderr


def sign_in(link, name="Greta", verify=False):
    """A browser that has followed this link, and sent its form if it has one."""
    client = httpx.Client(follow_redirects=True, trust_env=False, timeout=30, verify=verify)
    page = client.get(link)
    if page.status_code == 200 and str(page.url) == link:
        form = {"name": name, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
        client.post(link, data=form, headers={"Referer": link})
    return client


def demo_links(server):
    return re.findall(r"https?://\S+/link/\S+", server.log)
