"""Every later release must open what the first one saved. Never rewrite its fixtures to pass a test."""

import gzip
from pathlib import Path

import pytest

from tests.transfer.files import imported, named, upload

SAVED = Path(__file__).parents[1] / "fixtures" / "format-1"


def plays_on(gm, path):
    """The Gnosis game is in mid-scene, and its open roll can be improved, settled and undone."""
    ash = named({"heroes": gm.list(f"{path}/heroes/")}, "heroes", "Åsa 灰 Ash")
    [scene] = gm.list(f"{path}/scenes/", status="running")
    roll = gm.list(f"/scenes/{scene['id']}/rolls/")[-1]
    assert (scene["title"], roll["status"], roll["total"], roll["against"]) == ("The gate", "open", 24, 25)
    assert gm.post(f"/rolls/{roll['id']}/edges/", edge=ash["edges"][0]["id"])["outcome"] == "tie"
    gm.post(f"/rolls/{roll['id']}/settle/")
    gm.post(f"{path}/history/{roll['entry']}/undo/")
    assert "Fog" in [each["name"] for each in gm.get(f"/scenes/{scene['id']}/")["circumstances"]]
    assert gm.list(f"{path}/history/", after=0)[0]["text"] == "Greta founds “The Salt Road”."
    assert len(gm.list(f"{path}/history/", q="SLIP PAST")) == 2
    # Format 1 kept the accent in what it indexed.
    found = gm.get(f"{path}/search/", q='"asa 灰 ash"')
    assert (len(found["heroes"]), bool(found["history"])) == (1, True)


def test_a_gnosis_export_opens(table):
    plays_on(table.gm, imported(table.gm, (SAVED / "gnosis.json").read_bytes()))


def test_a_frameworks_export_opens(table):
    path = imported(table.gm, (SAVED / "frameworks.json").read_bytes())
    vex, [scene] = table.gm.list(f"{path}/characters/")[0], table.gm.list(f"{path}/scenes/")
    assert (vex["scores"]["Fight"], vex["guard"]) == (9, False)
    [check] = table.gm.list(f"/scenes/{scene['id']}/checks/")
    table.gm.post(f"{path}/history/{check['entry']}/undo/")
    assert table.gm.get(f"/characters/{vex['id']}/")["guard"]


def test_a_heros_file_opens(table):
    hero = upload(table.gm, (SAVED / "hero.json").read_bytes(), f"{table.path}/heroes/import/").json()
    assert (hero["name"], len(hero["boons"]), hero["quests"][0]["age"]) == ("Åsa 灰 Ash", 4, 3)


@pytest.mark.parametrize(
    "saved", ["backup.zip", pytest.param("boonkeeper.sqlite3.gz", marks=pytest.mark.smoke)]
)
def test_a_database_opens(start_server, saved):
    if saved == "backup.zip":
        server = start_server(migrated=False, started=False)
        server.manage("restore", SAVED / saved)
    else:
        server = start_server(
            migrated=False, started=False, postgres="", env={"BOONKEEPER_SECRET_KEY": "any"}
        )
        (server.data / "boonkeeper.sqlite3").write_bytes(gzip.decompress((SAVED / saved).read_bytes()))
    gm = server.start().account("Greta", username="greta")
    road, dock = gm.list("/campaigns/")
    assert (road["house_rules"]["favor_cap"], dock["system"]) == (5, "frameworks")
    assert gm.list(f"/campaigns/{road['id']}/webhooks/")[0]["status"] == "stopped"
    plays_on(gm, f"/campaigns/{road['id']}")
