"""Every later release must open all that format 2 saved. Never rewrite its fixtures to pass a test.

Only the saved columns are compared, so a later release may add others.
"""

import json
import re
from base64 import b64decode
from functools import cache
from io import BytesIO
from math import dist
from zipfile import ZipFile

import pytest
from PIL import Image, ImageColor

from boonkeeper.operations.backups import MANIFEST
from boonkeeper.transfer.layout import campaign_layout, key_of, named_models
from tests.fixtures.city import CONFIDED, import_wiki
from tests.fixtures.write import SERVER_SECRET
from tests.moving import imports
from tests.transfer import test_format_1
from tests.transfer.files import exported, imported, named, upload
from tests.transfer.games import SECRET
from tests.transfer.huge_ids import RANGE, assert_same_but_for_ids, ids_after
from tests.transfer.saved import pinned_columns, saved_bytes, saved_json, saved_path

# In the order of their campaigns in the database.
GAMES = ("gnosis", "frameworks", "city")
# The tables that no export holds, but for those that are derived or that the chores empty.
SERVERS_OWN = (
    "accounts_user",
    "campaign_invite",
    "campaign_token",
    "dashboard_displaylink",
    "posts_readmark",
    "scenes_draft",
    "webhooks_webhook",
)


@cache
def saved(name):
    return saved_json(2, f"{name}.json.gz")


def rows_of(document, key):
    return [document[key]] if key == "campaign" else document[key]


def saved_rows(key):
    return [row for game in GAMES for row in rows_of(saved(game), key)]


def values(document, columns):
    """Its rows, with only these columns."""
    return {
        key: [{name: row[name] for name in names} for row in rows_of(document, key)]
        for key, names in columns.items()
    }


@pytest.fixture
def ids_as_saved(db):
    """New ids lie in the same ranges as the saved ones, and past them."""
    models = {key: model for key, model in named_models().items() if key in pinned_columns(2)}
    with ids_after({model: saved_rows(key)[0]["id"] + RANGE // 2 for key, model in models.items()}):
        yield


def test_the_games_have_a_row_of_every_model():
    assert [key for key in pinned_columns(2) if not saved_rows(key)] == []


def test_the_games_have_a_value_in_every_column_that_format_1_lacked():
    older, pinned, unused = pinned_columns(1), pinned_columns(2), set()
    for model, fields in campaign_layout().items():
        key = key_of(model)
        new = pinned.get(key, set()) - older.get(key, set())
        rows = saved_rows(key) if new else []
        for field in fields:
            if field.attname in new and all(row[field.attname] == field.get_default() for row in rows):
                unused.add(f"{key}.{field.attname}")
    # No action sets these.
    assert unused == {"post.gone", "showing.gone"}


def keeps_its_secrets(path, gm, olive, otto):
    def words_read_by(person):
        pages = person.list(f"{path}/notes/")
        read = [pages, *(person.list(f"{path}/{part}/") for part in ("history", "posts", "sessions"))]
        read += [
            person.list(f"/notes/{page['id']}/{part}/") for page in pages for part in ("secrets", "pins")
        ]
        return [word for word in ("cannot swim", CONFIDED, SECRET) if word in json.dumps(read)]

    assert words_read_by(gm) == ["cannot swim", CONFIDED, SECRET]
    assert words_read_by(olive) == ["cannot swim", CONFIDED]
    assert words_read_by(otto) == ["cannot swim"]


def plays_on(path, gm):
    """In the city, what is derived can be found, the open roll settles as agreed, and old entries undo."""

    def titles(**query):
        return {page["title"] for page in gm.list(f"{path}/notes/", **query)}

    def undo_latest(kind):
        entries = gm.list(f"{path}/history/")
        seq = next(each["seq"] for each in entries if each["kind"] == kind and not each["undone"])
        gm.post(f"{path}/history/{seq}/undo/")

    assert titles(tag="npc") == {"Mayor Élan", "Skipper"}
    assert titles(q="HONOUR") == {"Mayor Élan", "Who cut the power?"}
    assert "Governs" in json.dumps(gm.list(f"{path}/relations/"))
    [summary] = [each["summary"] for each in gm.list(f"{path}/sessions/") if each["title"] == "Lights out"]
    assert summary == named(saved("city"), "playsession", "Lights out")["summary"]

    [scene] = gm.list(f"{path}/scenes/", status="running")
    [roll] = gm.list(f"/scenes/{scene['id']}/rolls/")
    assert gm.post(f"/rolls/{roll['id']}/settle/")["shares"] == [0, 1]

    before = titles()
    undo_latest("notes_imported")
    assert before - titles() == {"People", "Places", "Harbour", "Skipper", "Smuggler"}


@pytest.mark.parametrize("game", GAMES)
def test_an_export_opens_whole(ids_as_saved, table, game):
    was = saved(game)
    now = exported(table.gm, imported(table.gm, saved_bytes(2, f"{game}.json.gz")))
    assert_same_but_for_ids(values(was, was["columns"]), values(now, was["columns"]))


def test_an_export_plays_on(table):
    gm = table.gm
    test_format_1.plays_on(gm, imported(gm, saved("gnosis")))
    path = imported(gm, saved("city"))
    for player, seat in zip((table.owner, table.other), gm.list(f"{path}/members/")[1:], strict=True):
        code = gm.post(f"/members/{seat['id']}/link/")["code"]
        player.post(f"/invites/{code}/accept/")
    keeps_its_secrets(path, gm, table.owner, table.other)
    plays_on(path, gm)


@pytest.mark.parametrize("name", ["hero", "superhero"])
def test_a_heros_file_opens_whole(ids_as_saved, table, name):
    # Or their Favor and Reserves would be cut.
    table.gm.patch(f"{table.path}/", house_rules={"favor_cap": 5, "favor_reserve_cap": 3})
    was = saved(name)
    hero = upload(table.gm, saved_bytes(2, f"{name}.json.gz"), f"{table.path}/heroes/import/").json()
    now = exported(table.gm, f"/heroes/{hero['id']}")
    assert_same_but_for_ids(values(was, was["columns"]), values(now, was["columns"]))


def colour_of(picture):
    """Each saved picture has one colour. A wiki's import encodes it anew, which may shift that a little."""
    pixel = Image.open(BytesIO(b64decode(picture["content"]))).convert("RGB").getpixel((0, 0))
    colours = ("black", "green", "grey", "navy", "orange", "purple", "silver")
    return min(colours, key=lambda name: dist(pixel, ImageColor.getrgb(name)))


def wiki_of(document, *, for_players=False):
    """What a Markdown export carries, read from a campaign's own export."""

    def standing(key):
        return [row for row in document[key] if not (row["gone"] or (for_players and row.get("hidden")))]

    def on(page, key, column="note_id"):
        return [row for row in standing(key) if row[column] == page["id"]]

    def text_of(page):
        # The players' edition writes the secrets that they know into the text.
        told = [f"> [!note] Told\n> {each['text']}" for each in on(page, "secret") if for_players]
        # An import gives each link to a twin a mark of its own.
        return re.sub(r"\[\[Tower(~\d+)?", twin_named, "\n\n".join([page["text"], *told]))

    def twin_named(link):
        """A mark is a rank without its sign, and a link with none leads to the lowest."""
        twins = {page["claims"]["tower"]: page for page in standing("note") if page["title"] == "Tower"}
        rank = min(rank for rank in twins if link[1] in (None, f"~{abs(rank)}"))
        return f"[[{titles[twins[rank]['parent_id']]}/Tower"

    titles = {page["id"]: page["title"] for page in standing("note")}
    colours = {picture["id"]: colour_of(picture) for picture in document["picture"]}
    carried = ["kind", "summary", "tags", "other_names", "properties", "resolved", "hidden"]
    carried += [] if for_players else ["locked", "gm_note", "opposition", "circumstances"]
    return {
        (titles.get(page["parent_id"]), page["title"]): {
            **{name: page[name] for name in carried},
            "text": text_of(page),
            "image": colours.get(page["image_id"]),
            "pictures": [
                (each["name"], colours[each["picture_id"]])
                for each in on(page, "notepicture")
                if each["in_text"]
            ],
            "secrets": [(each["text"], each["hidden"]) for each in on(page, "secret") if not for_players],
            "pins": [
                (pin["x"], pin["y"], titles.get(pin["note_id"]), pin["label"], pin["hidden"])
                for pin in on(page, "pin", "map_id")
            ],
        }
        for page in standing("note")
    }


@pytest.mark.parametrize("file", ["wiki.zip", "wiki-for-players.zip"])
def test_a_markdown_export_opens_whole(table, file):
    for_players = file != "wiki.zip"
    assert imports.imported(table, saved_bytes(2, file), "hidden=false")["skipped"] == []
    now = exported(table.gm, table.path)
    assert wiki_of(now, for_players=for_players) == wiki_of(saved("city"), for_players=for_players)
    assert (SECRET in json.dumps(now)) is not for_players


def tables_of(backup):
    """Those of `SERVERS_OWN`, each as a list of rows."""
    with ZipFile(backup) as archive:
        about = json.loads(archive.read(MANIFEST))["tables"]
        tables = {table: archive.read(f"tables/{table}.jsonl").splitlines() for table in SERVERS_OWN}
    rows = {
        table: [dict(zip(about[table]["columns"], json.loads(line), strict=True)) for line in lines]
        for table, lines in tables.items()
    }
    return {table: sorted(held, key=lambda row: row["id"]) for table, held in rows.items()}


@pytest.mark.parametrize(
    "file", ["backup.zip", pytest.param("boonkeeper.sqlite3.gz", marks=pytest.mark.smoke)]
)
def test_a_database_opens_whole(start_server, tmp_path, file):
    if file == "backup.zip":
        server = start_server(migrated=False, started=False)
        server.manage("restore", saved_path(2, file))
    else:
        env = {"BOONKEEPER_SECRET_KEY": SERVER_SECRET}
        server = start_server(migrated=False, started=False, postgres="", env=env)
        (server.data / "boonkeeper.sqlite3").write_bytes(saved_bytes(2, file))
    server.start().manage("backup", tmp_path / "now.zip")
    was = tables_of(saved_path(2, "backup.zip"))
    assert values(tables_of(tmp_path / "now.zip"), {table: rows[0] for table, rows in was.items()}) == was

    people = gm, _, _ = [server.account(name, name.lower()) for name in ("Greta", "Olive", "Otto")]
    road, _, city = paths = [f"/campaigns/{campaign['id']}" for campaign in gm.list("/campaigns/")]
    for game, path in zip(GAMES, paths, strict=True):
        was = saved(game)
        assert values(gm.get(f"{path}/export/"), was["columns"]) == values(was, was["columns"])

    # The pages still know where they came from, and the server its own export.
    for source in ("vault.zip", "wiki.zip"):
        report = import_wiki(gm, city, saved_bytes(2, source), preview=True, hidden=False)
        assert (report["new"], report["unchanged"]) == (0, report["pages"]), source
    keeps_its_secrets(city, *people)
    plays_on(city, gm)
    test_format_1.plays_on(gm, road)
