import csv
import io

import pytest

from boonkeeper.transfer.spreadsheet import inert
from tests.transfer.games import SECRET


def sheet(person, path):
    return person.send("GET", f"{path}/history/export/").getvalue().decode()


def test_the_history_is_a_row_an_entry_as_the_asker_may_see_it(table, game):
    assert SECRET in sheet(table.gm, table.path)
    text = sheet(table.owner, table.path)
    assert SECRET not in text
    assert text.startswith("\ufeffseq,")
    rows = list(csv.DictReader(io.StringIO(text[1:], newline="")))
    assert [int(row["seq"]) for row in rows] == [entry["seq"] for entry in table.history(table.owner)][::-1]
    roll = next(row for row in rows if "Slip past" in row["text"])
    assert [roll[name] for name in ("scene", "actor", "total", "against", "outcome")] == [
        *("The gate", "Olive", "24", "25", "failure")
    ]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_starts_a_formula_whatever_the_separator(table, separator):
    table.gm.patch(f"/members/{table.gm.member.id}/", name="=1+1")
    scene = table.gm.post(f"{table.path}/scenes/", title='@a;=2;"=3,=4', start=True)["id"]
    table.gm.post(f"/scenes/{scene}/narration/", text="a\t+1\n-2\r =3;\u200b=4")
    rows = csv.reader(io.StringIO(sheet(table.gm, table.path), newline=""), delimiter=separator)
    starts = {cell.lstrip("\u200b ")[:1] for row in rows for cell in row}
    assert starts
    assert not starts & set("=+-@")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *(
            ("=A1", "'=A1"),
            ("+1", "'+1"),
            ("-1", "'-1"),
            ("@x", "'@x"),
            ("＝A1", "'＝A1"),
            ("  =A1", "'  =A1"),
        ),
        *(("Ash pays; Bryn gains 1 - 1", "Ash pays; Bryn gains 1 - 1"), ("a;=b", "a;'=b"), ("", "")),
        ("🐉" * 16_001, "🐉" * 16_000 + "…"),
    ],
    ids=lambda text: text[:12],
)
def test_only_what_could_run_gets_an_apostrophe(text, cell):
    assert inert(text) == cell
