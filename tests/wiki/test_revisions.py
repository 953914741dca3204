import random

from tests.secrecy.looking import WORD, latest, undo
from tests.support.markup import words_of
from tests.wiki.cast import ids
from tests.world.cast import note
from wiki.comparing import compare


def revisions(person, page):
    return [(each["author_name"], each["text"]) for each in person.list(f"/notes/{page}/revisions/")]


def test_revisions_say_who_changed_what(table):
    page = note(table, text="Boats")
    table.owner.patch(f"/notes/{page}/", text="Ships", aliases=["Quay"])
    table.gm.patch(f"/notes/{page}/", gm_note=WORD)
    assert revisions(table.other, page) == [("Olive", "Ships"), ("Greta", "Boats")]
    assert WORD not in str(table.other.list(f"/notes/{page}/revisions/"))
    first = table.gm.get(f"/notes/{page}/revisions/", limit=2)
    assert [each["changed"] for each in first["results"]] == [["gm_note"], ["aliases", "text"]]
    assert [each["text"] for each in table.gm.api.get(first["next"]).json()["results"]] == ["Boats"]


def test_a_player_sees_no_wording_from_while_the_page_was_kept_from_them(table):
    page = note(table, text=WORD, hidden=True)
    path, secret_wording = f"/notes/{page}/", latest(table)
    table.gm.patch(path, text="A friend", hidden=False)
    table.gm.patch(path, text="A liar", hidden=True, known_to=ids(table.owner))
    table.gm.patch(path, text="A stranger")
    table.gm.post(f"{path}reveal/")
    assert [text for _, text in revisions(table.other, page)] == ["A stranger", "A friend"]
    assert [text for _, text in revisions(table.owner, page)] == ["A stranger", "A liar", "A friend"]
    assert table.owner.refused(f"{path}revisions/{secret_wording}/restore/") == (404, "not_found")
    for seq in range(latest(table) + 1):
        assert WORD not in table.owner.browser.get(f"{path}revisions/?seq={seq}").text
    assert "The page was secret then" in table.gm.browser.get(f"{path}revisions/?seq={secret_wording}").text


def test_an_edit_that_was_undone_leaves_no_revision(table):
    page = note(table, text="Boats")
    table.gm.patch(f"/notes/{page}/", text=WORD)
    slip = latest(table)
    table.gm.patch(f"/notes/{page}/", summary="Wet")
    undo(table, slip)
    assert revisions(table.owner, page) == [("Greta", "Boats"), ("Greta", "Boats")]


def test_a_player_restores_the_tables_part_and_leaves_the_gms(table):
    page = note(table, "Harbour", text="Boats", tags=["coast"], gm_note="Eels")
    path, written = f"/notes/{page}/", latest(table)
    table.gm.patch(path, title="Docks", text="Ships", tags=[], gm_note="More eels")
    table.owner.post(f"{path}revisions/{written}/restore/")
    now = table.gm.get(path)
    assert (now["title"], now["text"], now["tags"], now["gm_note"]) == (
        "Harbour",
        "Boats",
        ["coast"],
        "More eels",
    )
    assert revisions(table.owner, page)[:2] == [("Olive", "Boats"), ("Greta", "Ships")]
    assert table.gm.post(f"{path}revisions/{written}/restore/")["gm_note"] == "Eels"


def test_the_page_marks_the_words_that_changed_and_keeps_them_text(table):
    page = note(table, text="Three small boats")
    table.owner.patch(f"/notes/{page}/", text="Three <b> boats")
    html = table.other.browser.get(f"/notes/{page}/revisions/").text
    assert "<del>small</del><ins>&lt;b&gt;</ins>" in html
    assert "Olive changed" in words_of(html)


def test_a_comparison_holds_both_texts_whole():
    chance = random.Random(13)
    for length in (0, 1, 5, 40, 5_000):
        before, after = ("".join(chance.choices(["a", "b ", ", ", " "], k=length)) for _ in range(2))
        pieces = compare(before, after)
        assert "".join(piece.text for piece in pieces if piece.change != "added") == before
        assert "".join(piece.text for piece in pieces if piece.change != "removed") == after


def test_a_comparison_passes_over_long_unchanged_stretches():
    lines = "".join(f"line {number}\n" for number in range(100))
    pieces = compare(lines + "old", lines + "new")
    assert [piece.change for piece in pieces] == ["same", "skipped", "same", "removed", "added"]
    assert pieces[1].text == "96 lines unchanged"
