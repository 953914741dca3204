import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from heroes.views.dialogs import FORMS, GM_FORMS
from heroes.views.pages import STEPS
from tests.support.heroes import add, draft, id_of, ready

NAME = "<script>alert(1)</script>"


def fill(table, hero):
    """One of everything. Gives the paths of the rows' dialogs."""
    gear = add(table.gm, hero, "boons", NAME, kind="gear", gift=True, description=NAME)
    rows = [
        gear,
        add(table.gm, hero, "boons", NAME, kind="gear", parent=id_of(gear), gift=True),
        add(table.gm, hero, "boons", NAME, kind="contact", gift=True),
        add(table.gm, hero, "edges", NAME, blueprint=4, boon=id_of(gear), gift=True),
        add(table.gm, hero, "props", NAME, tier=2, modifiers=["slow_burn"], gm_note=NAME),
        add(table.gm, hero, "kit", NAME),
        add(table.gm, hero, "paths", NAME, walked_by=NAME, gift=True),
        add(table.gm, hero, "quests", NAME, goal=NAME, gift=True),
    ]
    add(table.gm, hero, "disadvantages", NAME)
    add(table.gm, hero, "reserves", NAME, amount=2, reason=NAME)
    return [f"{row}/form/" for row in rows]


def pages_of(table, hero):
    return [
        *(f"{table.path}/{name}/" for name in ("heroes", "quests")),
        f"{hero}/",
        f"{hero}/ledger/",
        f"{hero}/print/",
    ]


@pytest.mark.parametrize("make", [draft, ready])
def test_every_page_and_form_shows_names_as_text(table, make):
    hero = make(table, name=NAME)
    paths = fill(table, hero) + pages_of(table, hero) + [f"{hero}/create/{step}/" for step in STEPS]
    for person, forms in ((table.owner, FORMS), (table.gm, FORMS | GM_FORMS)):
        for path in paths + [f"{hero}/forms/{form}/" for form in forms]:
            response = person.browser.get(path)
            assert response.status_code == 200, path
            assert NAME not in response.content.decode(), path
    assert "&lt;script&gt;" in table.owner.browser.get(f"{hero}/").content.decode()


def test_another_player_gets_a_sheet_with_nothing_to_press(table):
    hero = ready(table)
    fill(table, hero)
    for person, can_act in ((table.other, False), (table.owner, True)):
        sheet = person.browser.get(f"{hero}/").content.decode().split("<main")[1]
        assert ("/do/" in sheet, "data-dialog" in sheet) == (can_act, can_act)


def test_a_form_of_the_gms_or_an_unknown_one_is_refused(table):
    hero = draft(table)
    paths = (f"{hero}/forms/correct/", f"{hero}/forms/nothing/", f"{hero}/create/nowhere/")
    assert [table.owner.browser.get(path).status_code for path in paths] == [403, 404, 404]


def test_the_ledger_shows_the_balance_after_each_line(table):
    hero = ready(table, xp=4)
    add(table.owner, hero, "boons", kind="gear")
    lines = table.other.browser.get(f"{hero}/ledger/", {"xp": "nonsense"}).context["xp"]
    assert [(line.amount, line.balance) for line in lines] == [(-10, 19), (4, 29), (25, 25)]


def test_queries_do_not_grow_with_the_party_or_the_sheet(table):
    hero = ready(table)

    def counts():
        found = []
        for path in [*pages_of(table, hero), f"/api/v1{table.path}/heroes/", f"/api/v1{table.path}/quests/"]:
            client = table.gm.api if "api" in path else table.gm.browser
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append(len(queries))
        return found

    fill(table, hero)
    few = counts()
    for each in (hero, ready(table, table.other)):
        fill(table, each)
    assert counts() == few


def test_a_forms_blank_fields_mean_none(table):
    hero, friend = ready(table), ready(table, table.other)
    prop, quest = add(table.gm, hero, "props", tier=1, modifiers=["session"]), add(table.gm, hero, "quests")

    def send(path, **fields):
        response = table.gm.browser.post(f"/do{path}", fields)
        assert response.status_code < 300, response.content
        return response.json()

    assert send(f"{prop}/edit/", modifiers=[""])["modifiers"] == []
    assert send(f"{hero}/edges/", name="Odd", blueprint="", boon="", limit="")["blueprint"] is None
    assert send(f"{hero}/adjust/", reason="Late", xp="2", favor="", stress="")["xp"] == 27
    assert send(f"{hero}/quests/", name="Old", age="0", last_pursued="")["last_pursued"] is None
    unused = dict.fromkeys(("to", "reserved_xp", "reserved_for", "prop", "contact", "kit"), "")
    send(f"{quest}/complete/", heroes=["", id_of(friend)], xp=5, logos=["false", "true"], **unused)
    assert table.history()[0]["text"].endswith("Ash gains 5 xp; Olive gains 1 Logos.")
    assert [table.gm.get(f"{each}/")["xp"] for each in (hero, friend)] == [27, 30]
