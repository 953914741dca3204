"""Out and in again, through the routes, gives the same wiki with the same things hidden."""

import random
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.moving.imports import imported
from tests.moving.vaults import exported, unzipped, zipped
from tests.secrecy.looking import WORD
from tests.support.table import Table
from tests.wiki.cast import ids, secret
from tests.wiki.pictures import drawing, saved, upload
from tests.world.cast import note
from wiki.links import spelled
from wiki.models import Note, NotePicture, Secret
from wiki.reader import Reader

TITLES = [
    *("Inn", "INN", "Inn (2)", "Élodie", "Elodie", "CON", "nul.txt", 'Who? Me: "x"', "a/b\\c", "../up."),
    *(
        "[NPC] Reeve",
        "A|B",
        "Room #4",
        "C#",
        "^top",
        "notes.md",
        "map.png",
        ".hidden",
        "100%% sure",
        "Inn~999",
    ),
    *(
        "Attachments",
        "__MACOSX",
        "Secrets",
        "GM notes",
        "null",
        "---",
        "🐉" * 200,
        "x" * 199 + "y",
        "x" * 200,
    ),
]
TEXTS = [
    "",
    "---\ndraft: true\n---\nFront matter of its own",
    "## GM notes\nFor all to read #secret <!-- and this -->\n\n> [!dm] And this",
    "```\nNever closed [[Inn]]",
    "`[[Inn]]` \\[[Inn]] [[Nowhere]] [[#Below]] ![[lost.png]]\n\n\n\n## Below\n\tIndented  \n> quote",
    "```dataview\nLIST [[Inn]]\n```\n\n[it][1] <img src='a.png'>\n\n[1]: Inn.md",
    "Indented code:\n\n    [it](Inn.md) [[/Inn]]",
    "boonkeeper: 1/00000000\n\n...\n\n---",
    "```pages\nin: [[Inn]]\nkind: person\n```",
]
NAMES = [
    "tags",
    "Private",
    "draft",
    "secret",
    "Is",
    "Is",
    "is",
    "Is (2)",
    "a: b",
    "# c",
    "y" * 200,
    "typed_as",
]
VALUES = [
    "true",
    "",
    "010",
    "null",
    '[[Who? Me: "x"]]',
    "a: b # c",
    "'",
    "[x, y]",
    "*star",
    "{",
    "2023-02-30",
]
# The rest is about the row, and not the page: its ids, versions and ranks, and where it came from.
NOT_COMPARED = {
    "id",
    "campaign_id",
    "author_id",
    "version",
    "gm_version",
    "claims",
    "origin",
    "private_in_source",
}


def picture(table, page, name, width):
    file = upload(saved(drawing((width, 20))), name)
    return table.gm.api.post(f"/api/v1/notes/{page}/pictures/", {"picture": file}).json()["id"]


def moved(table, edit=lambda files: files):
    there = Table(prefix="New")
    report = imported(there, zipped(edit(unzipped(exported(table.gm, table.path)))), "hidden=false")
    assert report["skipped"] == []
    return there


def drawn(member, text, page):
    """With each page's id as its title, and each picture's as its width."""
    html = Reader(member).html(text, page=page)
    html = re.sub(r'(/notes/|data-note=")(\d+)', lambda to: f"<{Note.objects.get(pk=to[2]).title}>", html)
    return re.sub(r"/(campaigns|pictures)/\d+", "", html)


def wiki_of(table, member=None, *, as_typed=True):
    """By title, every column of each page that the member sees, and how its texts are drawn for them."""
    member, pages = member or table.gm.member, {}
    for page in Note.seen_by(member):
        secrets = Secret.seen_by(member).filter(note=page)
        texts = [page.summary, page.text, page.gm_note, *(each["value"] for each in page.properties)]
        columns = {name: value for name, value in page.state().items() if name not in NOT_COMPARED}
        pages[page.title] = columns | {
            # An import marks each link to a twin, so that none leads astray when the other is revealed.
            "text": re.sub(r"\[\[Inn~\d+\|Inn]]", "[[Inn]]", page.text),
            "parent_id": page.parent and page.parent.title,
            "image_id": page.image and page.image.width,
            "secrets": [(each.text, each.hidden) for each in secrets],
            "drawn": [drawn(member, text, page.id) for text in [*texts, *(each.text for each in secrets)]],
            "pictures": {
                (each.name, each.picture.width) for each in NotePicture.seen_by(member).filter(note=page)
            },
        }
        if not as_typed:
            del pages[page.title]["text"]
    return pages


def differences(before, after):
    assert before.keys() == after.keys()
    return [
        (title, name, value, after[title][name])
        for title, page in before.items()
        for name, value in page.items()
        if value != after[title][name]
    ]


@pytest.fixture
def awkward(table):
    chance, made = random.Random(14), []
    for number, title in enumerate(TITLES):
        linkable = [each for each in TITLES[3:] if each != "Elodie" and each != "Élodie"]
        to = spelled(chance.choice(linkable))
        made.append(
            note(
                table,
                title,
                kind=chance.choice(["person", "place", "thread", "other"]),
                summary=chance.choice(["", f"Near [[{to}]]: yes # no", "null"]),
                text=TEXTS[number] if number < len(TEXTS) else f"[[{to}]] [[{to}|words]]\n\n![[{to}]]",
                tags=chance.sample(["secret", "npc", "two words", "a, b", "1984", "a/b"], 2),
                aliases=chance.sample([f"Alias {number}", f"One, two {number}", f"[{number}]"], 2),
                properties=[
                    {"name": name, "value": chance.choice(VALUES)} for name in chance.sample(NAMES, 6)
                ],
                gm_note=chance.choice(["", "Gruff\n\n> [!secret]\n> Nested", f"[[{to}]]"]),
                # A line of them that is too long for a path, and some at the top.
                parent=made[-1] if number % 10 else None,
                hidden=number % 4 == 3,
                locked=number % 5 == 0,
            )
        )
    table.gm.patch(f"/notes/{made[0]}/", opposition={"pain": 3}, circumstances=[{"name": "Dark", "tier": 2}])
    table.gm.patch(f"/notes/{made[1]}/", kind="thread", resolved=True)
    for text in ("Running notes\nNot really", "```\nopen\n\n[[Inn]]", "- a\n\n\n- %%b%%", "> quoted"):
        secret(table, made[3], text)
    table.gm.post(f"/secrets/{secret(table, made[0], 'Known to all')}/reveal/")
    face = picture(table, made[9], "face.png", 31)
    for name, width in (("plan.png", 32), ("PLAN.jpg", 33), ("con.png", 34), ("spare.png", 35)):
        picture(table, made[9], name, width)
    table.gm.patch(f"/notes/{made[9]}/", text="![[con.png|A con|20]] [[Alias 10]]", main_picture=face)
    secret(table, made[9], "![[plan.png]] ![[PLAN.jpg]]")


@pytest.mark.usefixtures("awkward")
def test_every_column_of_every_page_comes_back(table):
    there = moved(table)
    before = wiki_of(table)
    assert set(before) == set(TITLES)
    assert differences(before, wiki_of(there)) == []
    assert differences(wiki_of(table, table.other.member), wiki_of(there, there.other.member)) == []

    files = unzipped(exported(table.gm, table.path))
    assert len({path.casefold() for path in files}) == len(files)
    for path, content in files.items():
        assert len(path.encode("utf-16-le")) <= 2 * 180
        assert not re.search(r'[<>:"\\|?*]|[. ](/|$)|(^|/)(con|nul)(\.|/|$)', path, re.IGNORECASE)
        if path.startswith("Attachments (2)/"):
            assert (
                Image.registered_extensions()[path[path.rindex(".") :]] == Image.open(BytesIO(content)).format
            )


def test_a_link_that_is_written_another_way_is_drawn_the_same(table):
    harbour = note(table, "Harbour")
    note(table, "Old Mill", parent=harbour, aliases=["The Wheel"], text="## Loft\nDust ^vat-1")
    table.gm.patch(f"/notes/{note(table, 'Ford')}/", title="Bridge")
    note(table, "harbour", text="The second")
    twin = f"harbour~{table.history()[0]['seq']}"
    links = (
        "[[Harbour/Old Mill]] [it](Old%20Mill.md) [[Old Mill#Loft]] [[The Wheel#Loft]] [[Ford]] [[Harbour]]"
    )
    note(
        table, "Road", text=f"{links} [[{twin}]]\n\n![[Old Mill#^vat-1]]\n\n|a|b|\n|-|-|\n|[[The Wheel|x]]|y|"
    )
    before, after = (wiki_of(each, as_typed=False)["Road"] for each in (table, moved(table)))
    assert "unwritten" not in before["drawn"][1]
    assert after["drawn"][1] == before["drawn"][1]


@pytest.mark.parametrize("added", [b"", b"\nEdited in Obsidian.\n"])
def test_no_secret_comes_back_in_the_open(table, added):
    lair = note(table, "The cave", hidden=True, aliases=["Lair"])
    road = note(table, "Road", summary="By [[Lair]]", text="[[Lair|a hole]] [[The cave]]", gm_note=WORD)
    table.gm.patch(f"/notes/{lair}/", title=WORD)
    note(table, f"For Olive {WORD}", hidden=True, known_to=ids(table.owner))
    secret(table, road, f"Told to Olive {WORD}", to=[table.owner])
    picture(table, lair, "plan.jpg", 30)
    table.other.patch(f"/notes/{road}/", text="[[Lair|a hole]] [[The cave]] ![[plan.jpg]]")
    assert (
        f"[[{WORD}|a hole]] [[{WORD}|The cave]]".encode()
        in unzipped(exported(table.gm, table.path))["Road.md"]
    )

    there = moved(table, lambda files: files | {"Road.md": files["Road.md"] + added})
    seen = unzipped(exported(there.owner, there.path))
    assert set(seen) == {".obsidian/app.json", "Road.md"}
    assert WORD.encode() not in seen["Road.md"]
    road = wiki_of(there)["Road"]
    assert (road["drawn"][0].count(f"<{WORD}>"), road["drawn"][1].count(f"<{WORD}>")) == (2, 4)
    assert (road["gm_note"], road["secrets"]) == (WORD, [(f"Told to Olive {WORD}", True)])


def test_a_picture_that_only_a_secret_shows_stays_the_gms(table):
    text = "![[open.jpg]] %%![[a.jpg]]%%\n\n> [!gm]\n> ![](b.jpg)\n\n## GM notes\n<img src='c.jpg'>"
    pictures = {f"{name}.jpg": saved(drawing((20 + n, 20))) for n, name in enumerate(["open", *"abcde"])}
    # The same picture, under a name that is a secret.
    pictures["e.jpg"] = pictures["open.jpg"]
    vault = {"Inn.md": f"---\ngm_map: '[[d.jpg]]'\n---\n{text}", "Lair.md": "#secret ![[e.jpg]]"}
    imported(table, vault | pictures, "hidden=false")
    for each in (table, moved(table)):
        assert [row.name for row in NotePicture.seen_by(each.other.member)] == ["open.jpg"]
        assert NotePicture.seen_by(each.gm.member).count() == 6


def test_a_name_that_a_player_guessed_opens_no_picture_after_a_move(table):
    picture(table, note(table, "Lair", hidden=True), "plan.jpg", 30)
    table.other.patch(f"/notes/{note(table, 'Road')}/", text="![[plan.jpg]]")
    there = moved(table)
    road = Note.seen_by(there.other.member).get()
    there.other.patch(f"/notes/{road.id}/", text=road.text.replace("`", ""))
    assert list(NotePicture.seen_by(there.other.member)) == []
