import pytest
from django.apps import apps
from django.db import models

from tests.support.audit import rolled_back
from tests.support.table import Table

ACTS = [("pause/", {}), ("boundaries/", {"kind": "veil", "text": "Drowning"}), ("resume/", {})]


def whole_database():
    """Every column of every row, but for times and the ids that a sequence hands out."""
    return {
        model: [
            {
                field.name: getattr(row, field.attname)
                for field in model._meta.concrete_fields
                if not isinstance(field, models.DateTimeField | models.AutoField)
            }
            for row in model._default_manager.order_by("pk")
        ]
        for model in apps.get_models()
    }


def without_new_id(database, boundary):
    return repr(database).replace(f"boundary:{boundary}", "boundary")


@pytest.mark.parametrize("system", ["gnosis", "frameworks"])
@pytest.mark.parametrize("by_page", [False, True])
def test_the_database_ends_up_the_same_whoever_acted(db, system, by_page):
    table = Table(system)
    cast = [(person, person.browser) for person in (table.gm, table.owner, table.other)]
    before, outcomes = repr(whole_database()), set()
    for person, browser in cast:
        with rolled_back():
            replies = []
            for number, (ending, body) in enumerate(ACTS):
                path, headers = f"{table.path}/{ending}", {"Idempotency-Key": f"{person.key}-{number}"}
                if by_page:
                    replies.append(browser.post(f"/do{path}", body, headers=headers))
                else:
                    replies.append(person.send("POST", path, body, headers=headers))
            assert [reply.status_code for reply in replies] == [200, 201, 200]
            outcomes.add(without_new_id(whole_database(), replies[1].json()["id"]))
    assert len(outcomes) == 1
    assert before not in outcomes


def test_a_pause_covers_every_page_until_someone_lifts_it(table):
    def covered():
        return ["The game is paused" in table.gm.browser.get(f"{table.path}/{name}/").text for name in pages]

    pages = ("table", "session-zero", "pause")
    assert table.owner.post(f"{table.path}/pause/")["paused"] is True
    assert all(covered())
    assert table.other.post(f"{table.path}/resume/")["paused"] is False
    assert not any(covered())


def test_a_double_tap_acts_once_without_a_key(table):
    for ending, body in ACTS:
        for _ in range(2):
            table.owner.post(f"{table.path}/{ending}", **body)
    kinds = [entry["kind"] for entry in table.history()[:-1]]
    assert kinds == ["pause_lifted", "boundary_added", "pause_raised"]


def test_a_pause_stands_in_the_way_of_no_undo(table):
    table.gm.post(f"{table.path}/sessions/")
    started = table.history()[0]["seq"]
    table.owner.post(f"{table.path}/pause/")
    table.gm.post(f"{table.path}/history/{started}/undo/")
    campaign = table.gm.get(f"{table.path}/")
    assert (campaign["session"], campaign["paused"]) == (0, True)


def test_a_limit_is_for_the_table_and_stays_out_of_the_history(table):
    limit = table.owner.post(f"{table.path}/boundaries/", text="<b>Spiders</b>")
    assert table.other.list(f"{table.path}/boundaries/") == [limit]
    assert "&lt;b&gt;Spiders" in table.other.browser.get(f"{table.path}/session-zero/").text
    table.gm.delete(f"/boundaries/{limit['id']}/")
    assert table.other.list(f"{table.path}/boundaries/") == []
    assert "Spiders" not in str(table.history())
