"""The wiki as an Obsidian vault."""

from io import BytesIO

import pytest
import yaml
from PIL import Image

from tests.moving.vaults import exported, read_file, unzipped, zipped
from tests.secrecy.looking import WORD
from tests.wiki.cast import ids, secret
from tests.wiki.pictures import upload
from tests.world.cast import note
from wiki.moving.export.names import LONGEST_PATH, Stems, file_stem, place


def files(table, person=None, query=""):
    return unzipped(exported(person or table.gm, table.path, query))


def parts(file):
    _, front, text = file.decode().split("---\n", 2)
    return yaml.safe_load(front), text


def picture(table, page, name):
    response = table.gm.api.post(f"/api/v1/notes/{page}/pictures/", {"picture": upload(name=name)})
    return response.json()["id"]


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Old Mill", "Old Mill"),
        ('a<b>:"/\\|?*#^[]', "a＜b＞：＂／＼｜？＊＃＾［］"),
        ("../up.", "．.／up．"),
        ("con", "con_"),
        ("NUL.txt", "NUL_.txt"),
        ("notes.md", "notes．md"),
        ("__MACOSX", "__MACOSX_"),
        ("\x07", "Untitled"),
        ("🐉" * 200, "🐉" * 37),
    ],
)
def test_a_title_as_a_file_name(title, stem):
    assert file_stem(title) == stem


def test_no_name_is_repeated_or_takes_one_that_is_in_use():
    stems = Stems(["Inn (2)", "con_"])
    assert [stems.take(title) for title in ("Inn", "INN", "Inn (2)", "con")] == [
        "Inn",
        "INN (3)",
        "Inn (2)",
        "con_ (2)",
    ]


def test_a_deep_page_gets_a_path_that_windows_takes():
    paths, astray = place({n: f"{n:040}" for n in range(20)}, {n: n - 1 for n in range(1, 20)})
    assert max(map(len, paths.values())) <= LONGEST_PATH
    assert astray == set(range(4, 20))


def test_a_page_with_all_its_parts(table):
    harbour = note(table, "Harbour")
    note(table, "Inn", parent=harbour)
    twin = note(table, "INN")
    reeve = note(table, "Who? Me", kind="person", tags=["npc"], hidden=True, gm_note="Gruff\n\nSlow")
    text = "[[inn]] [[INN~{}#Attic|up]] [[Nowhere]] ![[face.png|200]]\n\n|a|b|\n|-|-|\n|[[Who? Me]]|c|"
    mark = table.history()[1]["seq"]
    face = picture(table, reeve, "face.png")
    properties = [{"name": name, "value": "[[Who? Me]]"} for name in ("Is", "Is", "tags")]
    table.gm.patch(f"/notes/{reeve}/", text=text.format(mark), properties=properties, main_picture=face)
    secret(table, reeve, "A spy of [[Harbour]]")
    table.gm.patch(f"/notes/{twin}/", title="INN")

    vault = files(table)
    assert set(vault) == {
        *(".obsidian/app.json", "Attachments/face.webp"),
        *("Harbour/Harbour.md", "Harbour/Inn.md", "INN (2).md", "Who？ Me.md"),
    }
    assert Image.open(BytesIO(vault["Attachments/face.webp"])).format == "WEBP"
    front, text = parts(vault["Who？ Me.md"])
    assert front.pop("boonkeeper")
    assert front == {
        "title": "Who? Me",
        "kind": "person",
        "tags": ["npc"],
        "image": "[[face.webp]]",
        "pictures": ["[[face.webp|face.png]]"],
        "private": True,
    } | dict.fromkeys(["Is", "Is (2)", "tags (2)"], "[[Who？ Me|Who? Me]]")
    assert text == (
        "[[inn]] [[INN (2)#Attic|up]] [[Nowhere]] ![[face.webp|200]]\n\n"
        "|a|b|\n|-|-|\n|[[Who？ Me\\|Who? Me]]|c|\n\n"
        "> [!secret]\n> A spy of [[Harbour]]\n\n> [!secret] Running notes\n> Gruff\n>\n> Slow\n"
    )


def test_the_players_edition_is_the_same_whatever_is_secret(table):
    inn = note(table, "Inn", text="Warm. [[Lair]] ![[plan.png]]")
    table.gm.patch(f"/notes/{inn}/", main_picture=picture(table, inn, f"{WORD}.png"))
    before = files(table, table.other)
    assert set(before) == {".obsidian/app.json", "Inn.md", "Attachments/Inn.webp"}

    lair = note(table, WORD, hidden=True, aliases=["Lair"], known_to=ids(table.owner))
    picture(table, lair, "plan.png")
    for title in ("Inn", "Attachments"):
        note(table, title, hidden=True, parent=inn)
    picture(table, inn, f"{WORD} again.png")
    hidden_parts = {
        "gm_note": f"![[{WORD}.png]]",
        "opposition": {"pain": 3},
        "circumstances": [{"name": WORD}],
    }
    table.gm.patch(f"/notes/{inn}/", parent=lair, **hidden_parts)
    secret(table, inn, WORD)
    secret(table, inn, "For Olive", to=[table.owner])

    assert files(table, table.other) == files(table, query="?audience=table") == before
    for query in ("audience=table", "audience=players", f"as={table.other.member.id}"):
        assert unzipped(table.gm.browser.get(f"{table.path}/notes/vault.zip?{query}").getvalue()) == before
    front, text = parts(files(table, table.owner)[f"{WORD}/Inn.md"])
    assert set(front) == {"kind", "image", "typed_as", "boonkeeper"}
    assert text == f"Warm. [[{WORD}|Lair]] ![[plan.png]]\n\n> [!note] Told\n> For Olive\n"


@pytest.mark.parametrize("audience", ["players", "Table"])
def test_a_misspelt_audience_gets_no_secrets(table, audience):
    assert table.gm.send("GET", f"{table.path}/notes/export/?audience={audience}").status_code == 400


def test_a_page_that_was_edited_in_obsidian_is_read_with_care(table):
    page = note(table, "Who?", text="```\nNever closed", gm_note="Gruff", opposition={"pain": 3}, hidden=True)
    table.gm.post(f"/secrets/{secret(table, page, 'Known')}/reveal/")
    secret(table, page, "A spy")
    vault = files(table)
    vault["Who？.md"] += b"\nMore. %%New%%\n"
    [read] = read_file(zipped(vault)).pages
    assert (read.title, read.private, read.opposition) == ("Who?", True, {"pain": 3})
    assert (read.text, read.gm_note, read.properties) == ("```\nNever closed\n\nMore.", "Gruff", [])
    assert {each.text: each.told for each in read.secrets} == {"Known": True, "A spy": False, "New": False}
