"""Machines other than this one, as far as Linux can stand in for them."""

import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest
import yaml
from django.db import connection
from packaging.requirements import Requirement

from tests.server.helpers import assert_one_line_refusal, at_the_table, reply_on
from tests.support.databases import ROOT
from tests.support.server import wait_for
from tests.wiki.pictures import saved

REQUIREMENTS = [
    Requirement(line)
    for line in (ROOT / "requirements.txt").read_text().splitlines()
    if not line.startswith("#")
]

AS_ON_WINDOWS = """
import selectors
class Narrow(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)
selectors.DefaultSelector = Narrow

import django
django.setup()
from boonkeeper.cli import main
from boonkeeper.server import protocol
protocol.MOST_CONNECTIONS = protocol.MOST_CONNECTIONS_ON_WINDOWS
main()
"""


@pytest.mark.own_database
def test_more_sockets_than_windows_can_select_are_refused_and_the_server_lives(start_server):
    server = start_server(started=False, postgres="", env={"PYTHONPATH": str(ROOT)})
    server.command = [sys.executable, "-c", AS_ON_WINDOWS]
    server.start()

    def is_well():
        with suppress(httpx.HTTPError):
            return httpx.get(f"{server.url}/healthz", trust_env=False).is_success

    with ExitStack() as held:
        first, *_, last = [
            held.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(600)
        ]
        with suppress(ConnectionResetError):
            assert last.recv(1) == b""
        first.sendall(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
        assert reply_on(first).status == 200
    wait_for(is_well)
    assert "500 connections are open" in server.log
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("system", "machine", "left_out"),
    [
        ("linux", "x86_64", set()),
        ("linux", "aarch64", set()),
        ("darwin", "arm64", set()),
        ("darwin", "x86_64", set()),
        ("win32", "AMD64", set()),
        ("win32", "ARM64", {"psycopg-binary"}),
        ("linux", "armv7l", {"psycopg-binary", "pillow-heif"}),
        ("linux", "armv8l", {"psycopg-binary", "pillow-heif"}),
    ],
)
def test_a_package_is_asked_for_only_where_it_has_a_wheel(system, machine, left_out):
    there = {"sys_platform": system, "platform_machine": machine, "implementation_name": "cpython"}
    assert {each.name for each in REQUIREMENTS if each.marker and not each.marker.evaluate(there)} == left_out


@pytest.mark.own_database
def test_without_those_packages_sqlite_serves_and_the_rest_says_what_is_missing(start_server, tmp_path):
    for name in ("psycopg", "pillow_heif"):
        (tmp_path / f"{name}.py").write_text("raise ImportError('Not on this machine.')")
    server = start_server(postgres="")
    gm, campaign = at_the_table(server)
    server.env["PYTHONPATH"] = str(tmp_path)
    server.restart()
    page = gm.post(f"/campaigns/{campaign}/notes/", title="The Inn")["id"]
    jpeg, heic = (
        gm.api.post(f"/notes/{page}/pictures/", files={"picture": ("inn", saved(kind=kind))})
        for kind in ("JPEG", "HEIF")
    )
    assert (jpeg.status_code, heic.status_code) == (201, 400)
    assert "Save it as a JPEG" in heic.json()["detail"]
    refused = server.manage("play", check=False, env={"DATABASE_URL": "postgres://127.0.0.1/boonkeeper"})
    assert_one_line_refusal(refused, "libpq")


def test_sqlite_is_asked_to_write_through_the_drives_cache(db):
    if connection.vendor != "sqlite":
        pytest.skip("This is SQLite's.")
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_page_of_licences_names_every_package_and_vendored_release():
    named = set(re.findall(r"`([^`]+)`", (ROOT / "docs/licences.md").read_text("utf-8").lower()))
    vendored = [folder for folder in (ROOT / "static/vendor").iterdir() if folder.is_dir()]
    assert {each.name.lower() for each in [*REQUIREMENTS, *vendored]} - named == set()
    assert [folder.name for folder in vendored if not any(folder.glob("LICEN*"))] == []


@pytest.mark.own_database
def test_the_containers_command_serves_and_its_health_check_tells_whether_it_does(start_server):
    recipe = (ROOT / "Dockerfile").read_text()
    check, command = (json.loads(found) for found in re.findall(r"CMD (\[.*\])", recipe))
    assert command[0] == "play"
    # The tests listen on loopback alone.
    server = start_server(*(flag for flag in command[1:] if flag != "--lan"), postgres="")
    probe = [sys.executable, *(part.replace(":8000", f":{server.port}") for part in check[1:])]
    assert subprocess.run(probe).returncode == 0
    server.stop()
    assert subprocess.run(probe, capture_output=True).returncode == 1
    [service] = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"].values()
    assert service["volumes"] == [f"data:{re.search(r'BOONKEEPER_DATA=(/[a-z]+)', recipe)[1]}"]
