"""The real server, as `manage.py play` starts it: a subprocess on loopback with a data folder of its own.

    def test_a_player_hears_of_a_new_scene(server):       # shared by every test: do not stop it
        gm, player = server.account("Greta"), server.account("Olive")     # new accounts in each test
        campaign = server.campaign(gm, player)                            # its id
        with player.events(campaign) as events:
            gm.post(f"/campaigns/{campaign}/sessions/")
            assert events.next().json()["kind"]

    def test_the_history_outlives_a_crash(start_server):  # a server for this test alone
        server = start_server("--workers", "2", env={"BOONKEEPER_RATE_LIMIT": "5"})
        server.kill()
        server.start()                                    # same port, same data
        server.manage("token", "greta", "--create").stdout

Tests that use these need no marker and no `db`. The server's database is not the test's: see `Server.python`.
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.clients import Account
from tests.support.databases import POSTGRES, ROOT, new_database, server_environment


def cannot_run(remedy):
    """Skip a test for want of a program. CI allows no such skip."""
    (pytest.fail if os.environ.get("BOONKEEPER_TEST_NO_SKIPS") else pytest.skip)(remedy)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what="the condition", timeout=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return value


def together(*calls):
    """Start them all at the same moment, and give their results."""
    start = threading.Barrier(len(calls))

    def join(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(join, calls))


class Server:
    """`url` has no slash at its end. `log` is all that the server has printed."""

    def __init__(self, folder, *flags, env=None, postgres=POSTGRES, migrated=True):
        self.data, self._log = folder / "data", folder / "server.log"
        self.data.mkdir()
        self._log.touch()
        self.database_url = new_database(self.data, postgres, migrated)
        self.env = server_environment(self.data, self.database_url, **(env or {}))
        self.flags, self.port, self.process = flags, 0, None
        self.command = [sys.executable, str(ROOT / "manage.py")]
        self._console, self._accounts = None, {}

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def start(self):
        earlier = len(self.log)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "play", "--no-browser", "--port", str(self.port), *self.flags],
                env=self.env,
                cwd=self.data.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.0\.0\.1:(\d+)/", self.log[earlier:])

        self.port = int(wait_for(address, "the server's address", 120)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        health = httpx.get(f"{self.url}/healthz", timeout=120, trust_env=False, verify=False)
        assert health.status_code == 200, self.log
        return self

    def stop(self):
        """As Ctrl-C or a service manager would."""
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        """As `kill -9` would, workers included."""
        if self.process and self.process.poll() is None:
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def manage(self, *arguments, check=True, input="", env=None):
        """Run a command on this server's data. The result has `returncode`, `stdout` and `stderr`."""
        command = [*self.command, *map(str, arguments)]
        options = {"env": self.env | (env or {}), "cwd": self.data.parent, "timeout": 180}
        done = subprocess.run(command, input=input, capture_output=True, text=True, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code, **values):
        """Run code on this server's database, with every model and `values` in scope. Gives its `result`.

        server.python("result = Entry.objects.filter(campaign=id).count()", id=campaign)
        """
        if self._console is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            command = [sys.executable, "-m", "tests.support.console"]
            self._console = subprocess.Popen(command, env=self.env, cwd=ROOT, **pipes)
        print(json.dumps([code, values]), file=self._console.stdin, flush=True)
        reply = json.loads(self._console.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def account(self, name, username=None):
        """The `clients.Account` of this name. Give `username` to act as an account that exists already."""
        if name not in self._accounts:
            username = username or f"tester-{uuid.uuid4().hex[:12]}"
            made = self.python("result = new_account(username, name)", username=username, name=name)
            self._accounts[name] = Account(self.url, name, username, **made)
        return self._accounts[name]

    def campaign(self, gm, *players, name="The Salt Road", system="gnosis"):
        """The id of a new campaign, which these players have joined by invite."""
        campaign = gm.post("/campaigns/", name=name, system=system)["id"]
        code = gm.post(f"/campaigns/{campaign}/invites/")["code"] if players else None
        for player in players:
            player.post(f"/invites/{code}/accept/")
        return campaign

    def forget_accounts(self):
        while self._accounts:
            self._accounts.popitem()[1].close()

    def close(self):
        self.kill()
        self.forget_accounts()
        if self._console:
            with suppress(OSError):
                self._console.communicate()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    try:
        yield server.start()
    finally:
        server.close()


@pytest.fixture
def server(shared_server):
    earlier = len(shared_server.log)
    yield shared_server
    shared_server.forget_accounts()
    assert "Traceback" not in shared_server.log[earlier:], shared_server.log[earlier:]


@pytest.fixture
def start_server(tmp_path_factory):
    """`start_server(*flags_of_play, env={}, migrated=True, started=True)`"""
    servers = []

    def start(*flags, started=True, **options):
        servers.append(Server(tmp_path_factory.mktemp("server"), *flags, **options))
        return servers[-1].start() if started else servers[-1]

    yield start
    for server in servers:
        server.close()
        print(server.log)
