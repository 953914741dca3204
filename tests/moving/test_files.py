"""What is sent becomes a list of files, or is refused with the cause."""

import random
import struct
import unicodedata
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from tests.moving.imports import pages, send_import
from tests.moving.other_wikis import refusal, tiddler, tiddlywiki
from tests.moving.vaults import read_file, read_vault, zipped
from tests.wiki.pictures import saved
from wiki.moving import limits
from wiki.moving.files import Upload, files_of
from wiki.moving.reading import read_source
from wiki.moving.shapes import Refused

VAULT = {"Mill.md": "Flour and dust. " * 50, "People/Élodie.md": "A miller."}
NOISE = random.Random(1).randbytes(3_000)


def paths(content):
    return list(files_of([Upload("vault.zip", BytesIO(content))]).by_path)


def with_field(content, offset, form, value):
    """Changes a field of the first entry in a zip's list of files."""
    changed = bytearray(content)
    struct.pack_into(form, changed, content.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def swelling(levels):
    lines = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, levels)]
    return "\n".join(["---", "k0: &k0 [lol]", *lines, "---"])


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "vault.zip", "empty"),
        (zipped({}), "vault.zip", "empty"),
        (zipped(VAULT)[:-30], "vault.zip", "cut short"),
        (zipped(VAULT)[:10], "vault.zip", "cut short"),
        (zipped(VAULT, ZIP_STORED).replace(b"Flour", b"Floor", 1), "vault.zip", "“Mill.md” is damaged"),
        (with_field(zipped(VAULT), 8, "<H", 1), "vault.zip", "encrypted"),
        (zipped(VAULT, ZIP_BZIP2), "vault.zip", "compression"),
        (with_field(zipped(VAULT), 24, "<I", 2**31), "vault.zip", "unpacks to more than .* 1,024 MB"),
        (with_field(zipped(VAULT), 24, "<I", 2**29), "vault.zip", "text comes to more than .* 50 MB"),
        # It says that it is smaller than it is.
        (with_field(zipped(VAULT), 24, "<I", 5), "vault.zip", "damaged"),
        *(
            (zipped(VAULT | {path: "x"}), "vault.zip", "leads outside")
            for path in (
                "../x.md",
                "a/../../x.md",
                "/etc/x.md",
                "..\\x.md",
                "C:\\x.md",
                ".git/../../x",
                "../a/",
            )
        ),
        (zipped({"a/" * 600 + "x.md": ""}), "vault.zip", "longer than the limit"),
        (b"Some words", "../x.md", "leads outside"),
        (b"Not a zip at all", "vault.zip", "no wiki"),
        (saved(), "map.jpg", "no wiki"),
        (zipped({"word/document.xml": "<w/>", "[Content_Types].xml": "<t/>"}), "notes.docx", "no wiki"),
        (NOISE, "noise.md", "not text"),
        (b"%PDF-1.7\n1 0 obj", "notes.md", "not text"),
        (swelling(10).encode(), "laughs.md", "“laughs.md” swells"),
        (swelling(10).replace("\n---", "\nbad: [[A]]'s\n---").encode(), "laughs.md", "swells"),
        (f"---\na: &a {'x' * 3_000}\nb: [*a, *a, *a, *a]\n---".encode(), "long.md", "swells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, name, cause):
    with pytest.raises(Refused, match=cause):
        read_file(content, name)


def test_the_route_gives_the_cause_and_writes_nothing(table):
    for content, cause in (
        (zipped(VAULT)[:-30], "cut short"),
        (with_field(zipped(VAULT), 8, "<H", 1), "encrypted"),
        (with_field(zipped(VAULT), 24, "<I", 2**31), "unpacks to more"),
        (zipped(VAULT | {"../x.md": "x"}), "leads outside"),
        (zipped(VAULT | {"z.md": swelling(10)}), "swells"),
    ):
        response = send_import(table.gm, table.path, content)
        assert (response.status_code, cause in response.json()["detail"]) == (400, True)
    assert pages(table) == {}


@pytest.mark.parametrize(
    ("limit", "files", "cause"),
    [
        ("MOST_FILES", dict.fromkeys(["a.md", "b.md", "c.md", "d.md"], ""), "3 files"),
        ("MOST_FILES", {f"{n}.md": "" for n in range(100)}, "3 files"),
        ("MOST_PAGES", dict.fromkeys(["a.md", "b.md", "c.md", "d.md"], ""), "3 pages"),
        ("MOST_PAGES", {"a/b/c/d/e.md": "Deep"}, "3 pages"),
        ("MOST_LINKS", {"a.md": "[[a]] " * 4}, "3 links"),
        ("LARGEST_UPLOAD", VAULT, "MB for one import"),
        (
            "MOST_PICTURES",
            {f"{n}.png": "" for n in range(4)} | {"a.md": "".join(f"![[{n}.png]]" for n in range(4))},
            "3 pictures",
        ),
    ],
)
def test_each_limit_holds(monkeypatch, limit, files, cause):
    assert read_vault(files).pages
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(Refused, match=cause):
        read_vault(files)


def test_any_damage_gives_a_wiki_or_a_refusal():
    whole, chance, refused = zipped(VAULT), random.Random(2), 0
    for _ in range(1_500):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            read_file(bytes(damaged))
        except Refused:
            refused += 1
    assert 300 < refused < 1_500


def test_a_zip_from_a_mac_has_the_same_files():
    decomposed = unicodedata.normalize("NFD", "Élodie").encode()
    stand_in = "x" * len(decomposed)
    clutter = [".DS_Store", "My vault/.git/HEAD", "My vault/.trash/Old.md", "__MACOSX/My vault/._Mill.md"]
    content = zipped(dict.fromkeys(["My vault/Mill.md", f"My vault/People/{stand_in}.md", *clutter], ""))
    # Its names are UTF-8, without the flag that says so.
    assert paths(content.replace(stand_in.encode(), decomposed)) == list(VAULT)


def test_a_zip_from_windows_has_the_same_files():
    content = zipped(dict.fromkeys(["V\\V\\Mill.md", "V\\V\\People\\Xlodie.md", "V\\V\\Thumbs.db"], ""))
    assert paths(content.replace(b"Xlodie", "Élodie".encode("cp437"))) == list(VAULT)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Vault/People/A.md"], ["People/A.md"]),
        ([".obsidian/app.json", "People/A.md"], ["People/A.md"]),
        (["Games/Vault/.obsidian/app.json", "Games/Vault/People/A.md"], ["People/A.md"]),
    ],
)
def test_only_the_folder_around_the_vault_is_dropped(names, expected):
    assert paths(zipped(dict.fromkeys(names, ""))) == expected


def test_a_symbolic_link_is_no_file():
    link = ZipInfo("Other.md")
    link.external_attr = 0o120777 << 16
    assert paths(zipped({"Mill.md": "", link: "../elsewhere"})) == ["Mill.md"]


def test_a_folder_a_zip_and_a_misnamed_zip_give_the_same():
    folder = [Upload(f"Vault/{path}", BytesIO(text.encode())) for path, text in VAULT.items()]
    assert read_source(folder).pages == read_vault(VAULT).pages == read_file(zipped(VAULT), "a.md").pages


def test_loose_files_with_one_name_all_arrive():
    source = read_source([Upload("Inn.md", BytesIO(text)) for text in (b"One", b"Two")])
    assert [(page.title, page.text) for page in source.pages] == [("Inn", "One"), ("Inn 2", "Two")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_page_is_the_same_however_it_was_saved(encoding, line_end):
    typed = "---\ntags: café\ndraft: true\n---\n“Élodie”\n\n## GM notes\nA spy\n".replace("\n", line_end)
    source = read_file(typed.encode(encoding), "Page.md")
    [page] = source.pages
    assert (page.tags, page.private, page.text, len(page.secrets)) == (["café"], True, "“Élodie”", 1)
    assert len(source.warnings) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"Rar!\x1a\x07\x00", "an archive, but no zip"),
        (zipped({"Part 1.zip": zipped({"Inn.md": "Warm."})}), "“Part 1.zip” is a zip among or inside others"),
        (b"# Inn", "names end in .md"),
    ],
    ids=["rar", "zip in a zip", "no ending"],
)
def test_a_near_miss_is_told_what_to_send(content, advice):
    assert advice in refusal(content)


def test_a_tiddlywiki_is_one_under_any_name():
    assert read_file(tiddlywiki([tiddler("Inn")]), "wiki.md").format == "tiddlywiki"
