import base64
import copy
import gzip
import json
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from boonkeeper.transfer import document as documents
from boonkeeper.transfer import reading
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.limits import LARGEST_CAMPAIGN
from boonkeeper.transfer.pictures import checked_picture
from campaign.images import clean_image
from tests.support.audit import snapshot
from tests.transfer.files import exported, imported, named, refusal, upload
from tests.wiki import pictures
from tests.wiki.heavy_pictures import blank_webp


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"[]", "not a Boonkeeper export"),
        (b"name,xp\nAsh,3", "not a Boonkeeper export"),
        (b'{"name": "A world", "actors": [{"id": 1}]}', "not a Boonkeeper export"),
        (b'{"format": 1, "boonkeeper": {}}', "not a Boonkeeper export"),
        (gzip.compress(b"{}", mtime=0), "gzip archive"),
        (b'{"hero": 3, "boonkeeper": "campaign", "format": 99}', "format 99, from a newer Boonkeeper"),
        (b'{"boonkeeper": "campaign", "format": 1' + b"0" * 400 + b"}", "newer Boonkeeper"),
        (b'{"boonkeeper": "campaign", "format": true}', "“format” must be a number from 1"),
        (b'{"boonkeeper": "hero", "format": 1}', "holds one Hero"),
        (
            b'{"format": 1,\n\n "boonkeeper": \'campaign\'}',
            "not valid JSON: look at line 3, just before “'campaign",
        ),
        (b'{"format": 1, "format": 1}', "twice"),
        (b'{"\\ud800": 1, "\\ud800": 1}', "twice"),
        (b'{"format": 1} {"format": 1}', "goes on after its end"),
        (b'{"format": NaN}', "number out of range"),
        (b'{"format": 1e999}', "number out of range"),
        (b'{"format": ' + b"9" * 5000 + b"}", "number out of range"),
        (b'{"campaign": ' + b"[" * 100_000, "nested too deeply"),
        ('{"campaign": "Åsa"}'.encode("cp1252"), "UTF-8 or UTF-16"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_is_no_export_is_told_why(table, saved, cause):
    assert cause in refusal(table.gm, saved)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_truncated(table, encoding):
    table.gm.patch(f"{table.path}/", tone="Åsa} 🐉")
    # The names of the columns would triple its length, and add no new sort of place to cut.
    document = exported(table.gm, table.path) | {"columns": {"member": ["id", "name"]}}
    saved = json.dumps(document, ensure_ascii=False).encode(encoding)
    for length in range(4, len(saved), 7):
        assert "truncated" in refusal(table.gm, saved[:length]), saved[:length]


def test_an_oversized_file_is_told_the_limit(table, monkeypatch):
    document = exported(table.gm, table.path) | {"columns": {}}
    response = upload(table.gm, document, CONTENT_LENGTH=str(LARGEST_CAMPAIGN + 1))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    monkeypatch.setattr(reading, "CHUNK", 100)
    monkeypatch.setattr(reading, "LONGEST_RECORD", 1000)
    assert "the most is 1,000 characters" in refusal(table.gm, document | {"campaign": "x" * 2000})
    monkeypatch.setattr(documents, "MOST_RECORDS", 3)
    assert "over 3 rows and entries" in refusal(table.gm, document)


def entry(document, kind):
    return next(entry for entry in document["history"] if entry["kind"] == kind and not entry["undone"])


def open_card(document):
    return document["roll"][-1]["card"]


def undoing(document, key, before, after):
    entry(document, "narration")["changes"] = [{"row": key, "before": before, "after": after}]


def undoing_first(document, model, **before):
    row = document[model][0]
    undoing(document, f"{model}:{row['id']}", before, {column: row[column] for column in before})


def close_the_circle(document):
    named(document, "clock", "Siege")["runs_into_id"] = named(document, "clock", "Alarm")["id"]


def undo_into_a_circle(document):
    siege, alarm = named(document, "clock", "Siege"), named(document, "clock", "Alarm")
    undoing(document, f"clock:{siege['id']}", {"runs_into_id": alarm["id"]}, {"runs_into_id": None})


def undo_the_founding(document):
    columns = {name: value for name, value in document["campaign"].items() if name not in ("id", "seq")}
    undoing(document, f"campaign:{document['campaign']['id']}", None, columns)


DAMAGE = {
    "its “columns” must name": lambda file: file.pop("columns"),
    "newer Boonkeeper: this server has no place for “hero.mood”": lambda file: file["columns"]["hero"].append(
        "mood"
    ),
    "“hero” list is missing": lambda file: file.pop("hero"),
    "no export has a list named “heros”": lambda file: file.update(heros=[{}]),
    "a number of its own": lambda file: file["hero"].append(file["hero"][0]),
    "each entry from 1 to": lambda file: file["history"].pop(3),
    "“exported_by” must be": lambda file: file.update(exported_by=file["member"][1]["id"]),
    "“user_id” is not known here": lambda file: file["member"][1].update(user_id=1),
    "“campaign_id” is not known here": lambda file: file["hero"][0].update(campaign_id=1),
    "“hidden” is missing": lambda file: file["circumstance"][0].pop("hidden"),
    "“xp” must be a whole number from 0": lambda file: file["hero"][0].update(xp=-1),
    "“favor” must be a whole number": lambda file: file["hero"][0].update(favor=True),
    "“name” must be text of 1 to 200": lambda file: file["hero"][0].update(name="x" * 201),
    "cannot be stored": lambda file: file["note"][0].update(text="\ud800"),
    "one d12, one d10 and one d8": lambda file: file["hero"][0].update(power=8),
    "“house_rules.favor_cap” must be": lambda file: file["campaign"]["house_rules"].update(favor_cap=0),
    "“house_rules.cheat” is not known": lambda file: file["campaign"]["house_rules"].update(cheat=1),
    "“modifiers.0” must be one of": lambda file: file["prop"][0].update(modifiers=["forever"]),
    "which is not in the file": lambda file: file["boon"][0].update(hero_id=10**9),
    "round in a circle": close_the_circle,
    "either a Pain Pool or a difficulty": lambda file: file["challenge"][0].update(difficulty=20),
    "“card.pools.power” must have one face": lambda file: open_card(file)["pools"]["power"].update(faces=[]),
    "“card.outcome” must be one of": lambda file: open_card(file).update(outcome="victory"),
    "“data.card” must be an object": lambda file: entry(file, "roll")["data"].update(card=[]),
    "“at” must be a time": lambda file: entry(file, "roll").update(at="0001-01-01T00:00:00+14:00"),
    "is not a picture": lambda file: file["picture"][0].update(content=base64.b64encode(b"<svg/>").decode()),
    "“changes.0.row” must name rows": lambda file: undoing(file, "user:1", {"name": "a"}, {"name": "b"}),
    "names Hero 999999,": lambda file: undoing(file, "hero:999999", {"xp": 1}, {"xp": 2}),
    "“changes.0.before.id” is not known": lambda file: undoing_first(file, "member", id=1),
    "“changes.0.before.stress” must be": lambda file: undoing_first(file, "hero", stress=4),
    "“changes.0.before.hero_id” names Hero": lambda file: undoing_first(file, "prop", hero_id=10**9),
    "as it was before entry": undo_into_a_circle,
    "is not something that can be undone": undo_the_founding,
}


def test_each_kind_of_damage_is_named_and_leaves_nothing_behind(table, document):
    for cause, damage in DAMAGE.items():
        damaged = copy.deepcopy(document)
        damage(damaged)
        assert cause in refusal(table.outsider, damaged)


def test_ids_of_another_campaign_lead_nowhere(table, game, document):
    """The file keeps the ids of rows that are on this server, and leaves those rows out."""
    mine = exported(table.outsider, imported(table.outsider, document))
    mine["hero"][1]["scene"] = game["scene"]
    mine["roll"][-1]["helpers"] = [game["bryn"]]
    entry(mine, "narration")["data"]["prop"] = game["prop"]
    before = snapshot()
    result = exported(table.outsider, imported(table.outsider, mine))
    assert (result["hero"][1]["scene"], result["roll"][-1]["helpers"]) == (None, [])
    assert f"prop:{entry(result, 'narration')['data']['prop']}" not in snapshot()
    assert before.items() <= snapshot().items()


def test_a_picture_with_more_than_pixels_is_encoded_again(table, document):
    saved = BytesIO()
    Image.new("RGB", (2000, 100)).save(saved, "WEBP", xmp=b"where I live")
    document["picture"][0]["content"] = base64.b64encode(saved.getvalue()).decode()
    kept = base64.b64decode(exported(table.gm, imported(table.gm, document))["picture"][0]["content"])
    assert b"where I live" not in kept
    assert Image.open(BytesIO(kept)).size == (2000, 100)


def test_a_picture_past_a_limit_is_refused_with_that_limit(table, document):
    document["picture"][0]["content"] = base64.b64encode(blank_webp(8000, 8000)).decode()
    reply = table.gm.send("POST", "/campaigns/import/", document)
    assert reply.status_code == 400
    assert "25 million for WebP. Scale it down first." in reply.json()["detail"]


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_picture_as_we_store_it_is_kept_byte_for_byte_unless_its_pixels_are_damaged(mode):
    noise = Image.frombytes(mode, (90, 90), Random(1).randbytes(90 * 90 * len(mode)))
    stored = clean_image(pictures.saved(noise, "PNG")).content
    assert checked_picture(base64.b64encode(stored).decode()).content == stored
    pixels = stored.rindex(b"VP8 ") + 18
    with pytest.raises(Misfit, match="damaged"):
        checked_picture(base64.b64encode(stored[:pixels].ljust(len(stored), b"\xff")).decode())
