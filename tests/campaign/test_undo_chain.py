"""What the preview says of a blocked undo, undoing it all at once, and the entry that a toast names."""

import pytest

from campaign.recording import blocking
from tests.campaign.test_undo import BLOCKED, undo_path
from tests.support.heroes import draft, id_of
from tests.support.markup import words_of
from tests.support.play import Stage


@pytest.fixture
def stage(table):
    return Stage(table)


def latest(table):
    return table.history()[0]["seq"]


def numbers(entries):
    return [entry["seq"] for entry in entries]


def chain_path(table, seq):
    return f"{table.path}/history/{seq}/undo-chain/"


def dialog(table, person, seq):
    return words_of(person.browser.get(undo_path(table, seq)).text)


def test_the_chain_holds_what_builds_on_what_builds_on_it_and_nothing_else(stage, table):
    before = stage.hero()
    fog = stage.circumstance()
    placed = latest(table)
    roll = stage.roll(5, strategy={"power": {"circumstance": fog}})
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    settling = latest(table)
    stage.roll(5, hero=stage.bo, settle=True)
    bo = stage.hero(stage.bo)
    stage.adjust(stress=-1)
    chain = [latest(table), settling, roll["entry"]]

    plan = stage.gm.get(undo_path(table, placed))
    assert (plan["possible"], plan["chain_possible"], numbers(plan["chain"])) == (False, True, chain)
    assert stage.gm.post(chain_path(table, placed), chain=chain)["data"] == {"undoes": [placed]}
    assert (stage.hero(), stage.hero(stage.bo)) == (before, bo)
    assert [entry["seq"] for entry in table.history() if entry["undone"]] == [*chain, placed]
    assert stage.gm.refused(chain_path(table, placed), chain=chain) == BLOCKED


def test_an_action_between_the_steps_of_a_roll_goes_in_its_turn(stage, table):
    before = stage.hero()
    roll = stage.roll(12, kind="maneuver", creates="Smoke", with_favor=True, max_favor=1)
    award = stage.gm.post(f"/heroes/{stage.ash}/favor/") and latest(table)
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    stage.gm.post(chain_path(table, roll["entry"]), chain=[award])
    assert stage.hero() == before


def test_a_chain_that_grew_since_it_was_shown_is_not_undone(stage, table):
    stage.adjust(stress=1)
    first = latest(table)
    stage.adjust(stress=1)
    shown = numbers(stage.gm.get(undo_path(table, first))["chain"])
    stage.roll(5, settle=True)
    assert stage.gm.refused(chain_path(table, first), chain=shown) == BLOCKED


def test_a_player_undoes_a_chain_only_if_all_of_it_is_theirs(stage, table):
    rope = stage.owner.post(f"/heroes/{stage.ash}/props/", name="Rope", tier=1)["id"]
    added = latest(table)
    stage.owner.patch(f"/props/{rope}/", name="Long rope")
    roll = stage.roll(20, strategy={"power": {"prop": rope}})["entry"]
    assert "That is for the GM to do." in dialog(table, stage.owner, added)
    assert stage.owner.refused(chain_path(table, added), chain=[roll, added + 1]) == BLOCKED
    stage.gm.post(undo_path(table, roll))
    stage.owner.post(chain_path(table, added), chain=[added + 1])
    assert stage.hero()["props"] == []


def test_a_chain_tells_a_player_of_no_hidden_entry_and_its_undos_stay_as_hidden(stage, table):
    hero = draft(table, name="Cy")
    added = latest(table)
    stage.owner.patch(f"{hero}/", name="Cyril")
    renamed = latest(table)
    stage.gm.post(f"{table.path}/scenes/", title="The lair", heroes=[id_of(hero)])
    secret = latest(table)

    plan = stage.owner.get(undo_path(table, added))
    assert (numbers(plan["chain"]), plan["blocker"], plan["chain_possible"]) == ([renamed], renamed, False)
    assert "1 later entry builds on it" in dialog(table, stage.owner, added)
    assert stage.owner.refused(chain_path(table, added), chain=[secret, renamed]) == BLOCKED

    stage.gm.post(chain_path(table, added), chain=[secret, renamed])
    undone = [entry["data"]["undoes"] for entry in table.history(stage.owner) if entry["kind"] == "undo"]
    assert undone == [[added], [renamed]]


def test_undo_does_not_tell_a_player_that_the_page_which_they_removed_held_a_secret(table):
    answers = []
    for secret in ("", "A trapdoor"):
        page = f"/notes/{table.owner.post(f'{table.path}/notes/', title=f'Inn {len(secret)}')['id']}/"
        table.gm.patch(page, gm_note=secret)
        table.owner.patch(page, text="Warm.")
        edit = undo_path(table)
        table.owner.delete(page)
        plan = table.owner.get(edit)
        answers.append((plan["possible"], plan["reason"], plan["chain"], plan["chain_possible"]))
        table.owner.post(undo_path(table))
        table.owner.post(edit)
    assert answers[0] == answers[1]


def test_a_chain_that_is_too_long_to_read_is_refused(stage, table, monkeypatch):
    monkeypatch.setattr(blocking, "LONGEST_CHAIN", 2)
    for _ in range(4):
        stage.adjust(xp=1)
    last = latest(table)
    assert len(stage.gm.get(undo_path(table, last - 2))["chain"]) == 2
    plan = stage.gm.get(undo_path(table, last - 3))
    assert (plan["chain"], plan["chain_possible"], plan["blocker"]) == ([], False, last)
    assert stage.gm.refused(chain_path(table, last - 3), chain=[last, last - 1, last - 2]) == BLOCKED
    assert "Put it right now" in dialog(table, stage.gm, last - 3)


def test_undoing_the_end_of_a_scene_says_what_stays_settled(stage, table):
    by_hand = stage.roll(20, intent="Settled by hand")
    left_open = stage.roll(5, hero=stage.bo)
    stage.owner.post(f"/rolls/{by_hand['id']}/settle/")
    stage.gm.post(f"{stage.path}/end/")
    ending = latest(table)
    assert numbers(stage.gm.get(undo_path(table))["stays_settled"]) == [ending - 1]
    said = dialog(table, stage.gm, ending)
    assert "That stays settled" in said
    assert "Bo's roll stands" in said.replace("&#x27;", "'")
    assert stage.gm.post(undo_path(table))["text"].endswith("1 roll that it settled stays settled.")
    assert stage.gm.get(f"/rolls/{left_open['id']}/")["status"] == "settled"


def test_a_form_is_told_the_entry_of_its_action_also_when_it_is_sent_again(stage, table):
    stage.roll(5)

    def end_scene():
        return stage.gm.browser.post(f"/do{stage.path}/end/", headers={"Idempotency-Key": "once"})

    named = end_scene()["Undoable-Entry"]
    assert (int(named), table.history()[0]["kind"]) == (latest(table), "scene_ended")
    stage.adjust(xp=1)
    assert end_scene()["Undoable-Entry"] == named
    shown = stage.gm.browser.get(f"{table.path}/history/undo/", {"entry": named}).text
    assert f"/history/{named}/undo/" in shown


def test_a_form_that_changed_nothing_is_told_of_no_entry(stage, table):
    response = stage.gm.browser.post(f"/do{stage.path}/edit/", {"title": "The gate"})
    assert (response.status_code, response.has_header("Undoable-Entry")) == (200, False)
