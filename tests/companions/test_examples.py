"""The two companions in examples/, against the real server."""

import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.server import wait_for
from tests.support.table import DICE

EXAMPLES = Path(__file__).parents[2] / "examples"


def running_scene(server):
    gm = server.account("Greta")
    campaign = server.campaign(gm)
    hero = gm.post(f"/campaigns/{campaign}/heroes/", name="Ash", dice=DICE, high_concept="Smuggler")["id"]
    gm.post(f"/heroes/{hero}/ready/")
    scene = gm.post(f"/campaigns/{campaign}/scenes/", title="The toll bridge", heroes=[hero])["id"]
    gm.post(f"/scenes/{scene}/start/")
    return SimpleNamespace(gm=gm, campaign=campaign, hero=hero, scene=f"/scenes/{scene}")


def test_the_terminal_client_rolls_and_follows_across_a_restart(start_server, tmp_path):
    server = start_server()
    game, printed = running_scene(server), tmp_path / "printed"
    env = os.environ | {"BOONKEEPER_URL": server.url, "BOONKEEPER_TOKEN": game.gm.key}
    env |= {"no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    command = [sys.executable, "-S", EXAMPLES / "terminal.py"]

    def roll(*arguments):
        return subprocess.run(
            [*command, "roll", *arguments], env=env, capture_output=True, text=True, timeout=60
        )

    def shown(words):
        return wait_for(lambda: printed.read_text("utf-8").count(words), words)

    with printed.open("wb") as out:
        follower = subprocess.Popen([*command, "follow"], env=env, stdout=out)
    try:
        shown("The toll bridge")
        done = roll("ash", "Slip past the gate", "--power", "smuggler")
        rolled = game.gm.list(f"{game.scene}/rolls/")[0]
        assert f"{rolled['total']} against {rolled['against']}" in done.stdout, done.stderr
        assert rolled["pools"]["power"]["level"] == 1
        shown("Slip past the gate")
        server.restart()
        game.gm.post(f"{game.scene}/narration/", text="Dawn\x1b[2J breaks.")
        shown("breaks")
        assert len(printed.read_text("utf-8").splitlines()) == len(
            game.gm.list(f"/campaigns/{game.campaign}/history/")
        )
        assert "\x1b" not in printed.read_text("utf-8")
    finally:
        follower.kill()
        follower.wait()
    refused = roll("Ash", "Fly", "--pain", "99")
    assert (refused.returncode, refused.stderr) == (1, "“Pain” must be a whole number from 3 to 12.\n")


@pytest.fixture
def other_origin():
    with ThreadingTCPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=EXAMPLES)) as host:
        host.daemon_threads = True
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{host.server_address[1]}"
        host.shutdown()


def test_the_overlay_shows_public_rolls_from_another_origin(server, screens, other_origin):
    game = running_scene(server)
    token = game.gm.post("/tokens/", name="Overlay", read_only=True, campaign=game.campaign)
    page = screens.laptop()
    page.goto(
        f"{other_origin}/overlay.html#server={server.url}&campaign={game.campaign}&token={token['token']}"
    )
    log = page.get_by_role("log")
    expect(log).to_contain_text("The toll bridge")
    for intent, hidden in (("Pocket the zither", True), ("Shout <b>loudly</b>", False)):
        game.gm.post(
            f"{game.scene}/rolls/",
            hero=game.hero,
            intent=intent,
            pain=3,
            risk="safe",
            hidden=hidden,
            settle=True,
        )
    expect(log).to_contain_text("Shout <b>loudly</b>")
    expect(log).not_to_contain_text("zither")
    clock = game.gm.post(f"/campaigns/{game.campaign}/clocks/", name="The ambush", wedges=4)
    expect(log).to_contain_text("The ambush")
    game.gm.post(f"/clocks/{clock['id']}/hide/")
    expect(log).not_to_contain_text("The ambush")
    expect(log).to_contain_text("loudly")
    assert_accessible(page)
    game.gm.delete(f"/tokens/{token['id']}/")
    expect(page.get_by_role("status")).to_contain_text("revoked")
