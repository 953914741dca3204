import json

import pytest

from tests.world.cast import note
from wiki.reader import Reader


def html(person, text):
    return Reader(person.member).html(text)


def backlinks(person, note_id):
    return [found["title"] for found in person.list(f"/notes/{note_id}/backlinks/")]


def search(table, person, words):
    return person.get(f"{table.path}/search/", q=words)


def test_a_link_finds_its_page_in_any_case_and_can_show_other_words(table):
    street = note(table, "Große Straße")
    shown = html(table.owner, "Down [[ GROSSE  strasse |the *road*]] and [[Große Straße]], not `[[this]]`")
    assert shown.count(f'href="/notes/{street}/"') == 2
    assert ">the *road*</a>" in shown
    assert "<code>[[this]]</code>" in shown


def test_a_link_to_a_secret_page_looks_like_one_to_a_missing_page(table):
    missing = html(table.owner, "[[The Vault]]")
    vault = note(table, "The Vault", hidden=True)
    assert html(table.owner, "[[The Vault]]") == missing
    assert f"/notes/{vault}/" in html(table.gm, "[[The Vault]]")
    table.gm.post(f"/notes/{vault}/reveal/")
    assert f"/notes/{vault}/" in html(table.owner, "[[The Vault]]")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![map](https://example.com/map.png)",
        "[go](javascript:alert(1))",
        "[go](data:image/png;base64,AAAA)",
        '[["><img src=x>|<script>]]',
        "| a |\n|:-:|\n| b |",
    ],
)
def test_a_note_runs_nothing_and_loads_nothing(table, text):
    shown = html(table.gm, text)
    assert not any(part in shown for part in ("<script", "<img", 'href="javascript', 'href="data', "style="))


def test_a_small_note_cannot_swell_into_a_huge_page(table):
    text = f"[a]: /{'x' * 2000}\n\n" + "[a] " * 500
    assert len(html(table.gm, text)) < 2 * len(text)


def test_typed_html_stays_readable_text(table):
    assert html(table.gm, "<b>Keep out</b>") == "<p>&lt;b&gt;Keep out&lt;/b&gt;</p>\n"


def test_backlinks_come_only_from_what_the_reader_can_read(table):
    duke = note(table, "The Duke")
    note(table, "Court", text="Ruled by [[the duke]]")
    note(table, "Cult", text="A rumour", gm_note="Led by [[The Duke]]")
    note(table, "Plot", text="[[The Duke]] did it", hidden=True)
    note(table, "Son", text="[[The Duke's Son]]")
    assert backlinks(table.gm, duke) == ["Court", "Cult", "Plot"]
    assert backlinks(table.owner, duke) == ["Court"]


def test_renaming_breaks_no_link(table):
    inn = note(table, "The Inn")
    note(table, "Road", text="Past [[The Inn]]")
    table.owner.patch(f"/notes/{inn}/", title="The Drowned Bell")
    assert f"/notes/{inn}/" in html(table.owner, "[[The Inn]]")
    assert backlinks(table.owner, inn) == ["Road"]


def test_a_title_had_only_in_secret_leads_no_player_to_the_page(table):
    duke = note(table, "The Masked Man", hidden=True)
    note(table, "Ball", text="[[The Masked Man]] danced")
    table.gm.patch(f"/notes/{duke}/", title="The Duke", hidden=False)
    assert "unwritten" in html(table.owner, "[[The Masked Man]]")
    assert (backlinks(table.owner, duke), backlinks(table.gm, duke)) == ([], ["Ball"])


def test_a_page_hidden_later_leaves_no_word_behind(table):
    page = note(table, "Quokka", by=table.owner, text="quokka")
    table.other.patch(f"/notes/{page}/", text="more quokka")
    table.other.post(f"{table.path}/history/{table.history()[0]['seq']}/undo/")
    table.gm.post(f"/notes/{page}/hide/")
    seen = [table.history(table.owner), table.owner.list(f"{table.path}/notes/")]
    assert "quokka" not in json.dumps(seen).lower()
    assert not any(search(table, table.owner, "quokka").values())
    assert table.owner.refused(f"/notes/{page}/", "PATCH", text="Mine") == (404, "not_found")


def test_the_gms_part_is_never_shown_searched_or_overwritten_by_a_player(table):
    page = note(table, text="Boats", gm_note="Smugglers")
    before = table.history(table.owner)
    table.gm.patch(f"/notes/{page}/", gm_note="Quokka smugglers")
    assert table.history(table.owner) == before
    assert "gm_note" not in table.owner.patch(f"/notes/{page}/", text="Ships", gm_note="")
    assert table.owner.refused(f"/notes/{page}/", "PATCH", gm_note="Quokka smugglers") == (403, "forbidden")
    assert table.owner.refused(f"/notes/{page}/", "PATCH", hidden=True) == (403, "forbidden")
    assert search(table, table.owner, "ships quokka")["notes"] == []
    assert search(table, table.owner, "ships")["notes"][0]["excerpt"] == "Ships"
    assert search(table, table.gm, "ships quokka")["notes"][0]["excerpt"] == "Ships Quokka smugglers"


def test_the_gms_part_is_revealed_in_one_step(table):
    page = note(table, text="Boats", gm_note="Smugglers")
    assert table.gm.post(f"/notes/{page}/reveal-secret/")["text"] == "Boats\n\nSmugglers"
    assert len(search(table, table.owner, "smugglers")["notes"]) == 1
    assert table.gm.refused(f"/notes/{page}/reveal-secret/") == (422, "no_secret")


def test_two_edits_of_one_field_conflict_and_of_two_fields_both_hold(table):
    path = f"/notes/{note(table, text='Boats')}/"
    read = table.owner.get(path)["version"]
    table.gm.patch(path, text="Ships", version=read)
    conflict = table.owner.send("PATCH", path, {"text": "Rafts", "version": read})
    assert (conflict.status_code, conflict.json()["current"]) == (409, {"text": "Ships"})
    assert table.owner.patch(path, title="Docks", version=read)["text"] == "Ships"
