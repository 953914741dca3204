"""On files in which release 1.0.0 undid each kind of Reveal: see `tests/fixtures/write_undone_reveals.py`."""

import gzip
import json
from pathlib import Path

import pytest

from tests.secrecy.looking import WORD
from tests.transfer.files import exported, imported, refusal

SAVED = Path(__file__).parents[1] / "fixtures" / "format-1-undone-reveals"
# The Reveals that were undone, with what was done and undone in between.
UNDONE = {"gnosis": 14, "frameworks": 3}


def saved(system):
    return json.loads(gzip.decompress((SAVED / f"{system}.json.gz").read_bytes()))


def public(document):
    return {entry["seq"]: entry["text"] for entry in document["history"] if not entry["hidden"]}


def assert_taken_back(system, document):
    before, after = public(saved(system)), public(document)
    assert WORD in str(before)
    told = [(entry["text"], entry["data"]) for entry in document["history"] if entry["seq"] in after]
    assert WORD not in str(told)
    gone = [before[seq] for seq in before.keys() - after.keys()]
    assert len(gone) == 2 * UNDONE[system]
    assert all(WORD in text or "a page of the notes" in text for text in gone)
    assert after.items() <= before.items()


@pytest.mark.parametrize("system", UNDONE)
def test_an_export_loses_them_as_it_is_imported(table, system):
    assert_taken_back(system, exported(table.gm, imported(table.gm, saved(system))))


@pytest.mark.slow
def test_a_restored_backup_loses_them_by_the_migration(start_server):
    server = start_server(migrated=False, started=False)
    server.manage("restore", SAVED / "backup.zip")
    server.start()
    gm, olive, otto = (server.account(name, username=name.lower()) for name in ("Greta", "Olive", "Otto"))
    for campaign in gm.list("/campaigns/"):
        path = f"/campaigns/{campaign['id']}"
        assert_taken_back(campaign["system"], gm.get(f"{path}/export/"))
        assert WORD not in str(olive.list(f"{path}/history/"))
        assert olive.list(f"{path}/history/", q=WORD) == []
        if campaign["system"] == "gnosis":
            # He shared his own hidden find, and thought better of it.
            kinds = [entry["kind"] for entry in otto.list(f"{path}/history/", q=f"{WORD} shared")]
            assert kinds == ["undo", "circumstance_shared"]


def test_damage_that_it_trips_over_is_named(table):
    document = saved("frameworks")
    document["history"][-1]["data"] = {"undoes": "all"}
    assert "undoes" in refusal(table.gm, document)
