"""On files that release 1.0.0 really falsified: see `tests/fixtures/write_falsified.py`."""

import copy
import gzip
import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from boonkeeper.transfer.repair import Repair
from campaign.models import Entry
from scenes.models import Roll
from tests.transfer.files import exported, imported, refusal

SAVED = Path(__file__).parents[1] / "fixtures" / "format-1-falsified"
TYPED = "Who pays True Favor for a free lunch"
TRUTH = {
    "Plain": 0,
    TYPED: 0,
    "Regretted": 0,
    "Doubled after the dice": 0,
    "Hindered": 2,
    "Surging": 2,
    "Doubled": 2,
    "Traded": 2,
    "With spare levels": 2,
    "Dogged": 3,
    "Momentum hides 3": 3,
    "Momentum alone": 0,
    "Taken out, surging": 6,
    "Still open": 0,
}


def saved(name):
    return json.loads(gzip.decompress((SAVED / f"{name}.json.gz").read_bytes()))


def cards(value):
    """Every card in a file: those of rolls, of entries, and of the changes inside entries."""
    if isinstance(value, dict) and "pools" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from cards(inner)


def figures(document):
    return {(card["intent"], card["disadvantage"]) for card in cards(document)}


def assert_mended(gm, path, document):
    assert figures(document) == TRUTH.items()
    text = json.dumps(document)
    assert "pays true favor" not in text.replace(TYPED, "").replace(TYPED.lower(), "").lower()
    told = [entry["text"] for entry in gm.list(f"{path}/history/", q="pays 1 Favor free Maneuver")]
    assert [TYPED in sentence for sentence in told if "Maneuver" in sentence] == [True]
    [undo] = gm.list(f"{path}/history/", kind="undo")
    assert "pays 1 Favor for a free Assess" in undo["text"]

    [roll] = [roll for roll in document["roll"] if roll["status"] == "open"]
    surge = document["edge"][0]
    assert gm.post(f"/rolls/{roll['id']}/edges/", edge=surge["id"])["pools"]["power"]["level"] == 1


def test_the_files_have_the_faults():
    assert figures(saved("played")) == TRUTH.items()
    assert sum(figure != TRUTH[intent] for intent, figure in figures(saved("imported"))) >= 10
    assert "Ash pays True Favor for a free Maneuver" in json.dumps(saved("played"))


@pytest.mark.parametrize("name", ["played", "imported"])
def test_an_export_is_mended_as_it_is_imported(table, name):
    path = imported(table.gm, saved(name))
    assert_mended(table.gm, path, exported(table.gm, path))


@pytest.mark.slow
def test_a_restored_backup_is_mended_by_the_migration(start_server):
    server = start_server(migrated=False, started=False)
    server.manage("restore", SAVED / "backup.zip")
    gm = server.start().account("Greta", username="greta")
    played, falsified = gm.list("/campaigns/")
    for campaign in (played, falsified):
        path = f"/campaigns/{campaign['id']}"
        assert_mended(gm, path, gm.get(f"{path}/export/"))


def test_an_odd_entry_does_not_stop_the_migration(table):
    path = imported(table.gm, saved("played"))
    Entry.objects.filter(pk=Entry.objects.filter(kind="roll").earliest("seq").pk).update(data={})
    roll = Roll.objects.latest("id")
    Roll.objects.filter(pk=roll.pk).update(card=roll.card | {"disadvantage": 93})
    import_module("boonkeeper.transfer.migrations.0002_repair_format_1").repair_campaigns(apps, None)
    assert figures(exported(table.gm, path)) == TRUTH.items()


def repaired(document):
    document, repair = copy.deepcopy(document), Repair()
    for entry in document["history"]:
        repair.study(entry)
        repair.entry_and_changes(entry)
    for roll in document["roll"]:
        repair.row("roll", roll["id"], roll)
    return document


def test_nothing_else_is_changed_and_a_second_repair_changes_nothing():
    played = saved("played")
    text = json.dumps(played)
    for kind in ("Maneuver", "Assess"):
        text = text.replace(f"True Favor for a free {kind}", f"1 Favor for a free {kind}")
        text = text.replace(f"true favor for a free {kind.lower()}", f"1 favor for a free {kind.lower()}")
    mended = repaired(played)
    assert mended == json.loads(text)
    assert repaired(mended) == mended


@pytest.mark.parametrize("false", [1, 3, 93, 10**12])
def test_any_false_figure_is_found(false):
    document = saved("imported")
    for card in cards(document):
        card["disadvantage"] = false
    assert figures(repaired(document)) == TRUTH.items()


def test_levels_that_tell_nothing_give_0():
    document = saved("imported")
    [card] = [roll["card"] for roll in document["roll"] if roll["card"]["intent"] == "Hindered"]
    card["pools"]["power"]["level"], card["disadvantage"] = 3, 93
    assert ("Hindered", 0) in figures(repaired(document))


def test_damage_that_the_repair_trips_over_is_named(table):
    document = saved("imported")
    document["roll"][0]["card"]["pools"] = []
    assert "“card.pools” must be an object" in refusal(table.gm, document)
    document = saved("imported")
    document["roll"][0]["card"]["pools"]["power"] |= {"level": 0.5, "bonus": 10**400}
    assert "must be a whole number" in refusal(table.gm, document)
    document = saved("imported")
    document["history"][-1]["changes"] = [3]
    assert "“changes.0” must be an object" in refusal(table.gm, document)
