from dataclasses import asdict, fields

import pytest

from campaign.models import Member
from campaign.recording.recorder import record
from heroes.models import FavorLine, Hero
from rulebook.house_rules import HouseRules
from tests.support.table import DICE, Table


def change(table, **rules):
    return table.gm.patch(f"{table.path}/", house_rules=rules)["house_rules"]


def hero_with(table, favor):
    return Hero.objects.create(
        campaign=table.campaign, owner=table.owner.member, name="Ash", favor=favor, **DICE
    )


def test_rules_merge_key_by_key_and_the_reply_shows_them_all(table):
    superheroes = {"edge_cost": 15, "free_talents": 2, "free_edges": 3, "use_logos": False}
    change(table, starting_xp=60, favor_every_scene=True)
    expected = asdict(HouseRules(starting_xp=60, favor_every_scene=True, **superheroes))
    assert change(table, **superheroes) == expected
    assert table.owner.get(f"{table.path}/")["house_rules"] == expected


def test_zero_is_a_value_and_null_puts_back_the_usual_one(table):
    assert change(table, free_edges=0)["free_edges"] == 0
    assert change(table, free_edges=None)["free_edges"] == 1


def test_a_change_is_logged_in_words_and_no_change_is_not(table):
    change(table, starting_xp=60, use_logos=False)
    change(table, starting_xp=60, favor_cap=3)
    assert [entry["text"] for entry in table.history()[:-1]] == [
        "Greta changes the house rules: “Starting xp” from 25 to 60 and “Play with Logos” from on to off."
    ]


@pytest.mark.parametrize(
    "rules",
    [
        *({"favor_cap": wrong} for wrong in (0, 101, 2.5, True, "many", [3])),
        *({"favour_cap": 4}, {"use_logos": "maybe"}, [], "none", None),
    ],
)
def test_a_bad_rule_changes_nothing(table, rules):
    assert table.gm.refused(f"{table.path}/", "PATCH", name="Tides", house_rules=rules) == (400, "invalid")


def test_the_other_game_has_no_house_rules(db):
    table = Table("frameworks")
    assert table.gm.get(f"{table.path}/")["house_rules"] == {}
    assert table.gm.refused(f"{table.path}/", "PATCH", house_rules={"favor_cap": 4}) == (422, "wrong_system")


def test_a_lower_cap_trims_favor_and_logos_and_says_why(table):
    hero = hero_with(table, favor=3)
    Member.objects.filter(pk=table.owner.member.id).update(logos=3)
    change(table, favor_cap=1, logos_cap=2)
    hero.refresh_from_db()
    assert (hero.favor, FavorLine.objects.get(hero=hero).amount) == (1, -2)
    assert table.gm.get(f"/members/{table.owner.member.id}/")["logos"] == 2
    assert table.history()[0]["text"].endswith("; Ash loses 2 Favor; Olive loses 1 Logos.")


@pytest.mark.parametrize("kind", ["favor", "logos"])
def test_undoing_an_earlier_spend_cannot_pass_a_lower_cap(table, kind):
    Member.objects.filter(pk=table.owner.member.id).update(logos=3)
    holder = hero_with(table, favor=3) if kind == "favor" else table.owner.member
    with record(table.gm.member) as act:
        setattr(act.follow(type(holder), holder.id), kind, 1)
        spend = act.log("spent", "Two are spent.")
    change(table, **{f"{kind}_cap": 2})
    assert table.gm.refused(f"{table.path}/history/{spend.seq}/undo/") == (409, "undo_blocked")


def test_a_form_changes_only_what_it_sends(table):
    change(table, use_logos=False, edge_cost=15, starting_xp=60)
    table.gm.patch(f"{table.path}/", approve_rolls=True)
    sent = {"house_rules.favor_cap": "5", "house_rules.edge_cost": "", "version": 0}
    saved = table.gm.browser.post(f"/do{table.path}/edit/", sent).json()
    assert saved["house_rules"] == asdict(HouseRules(use_logos=False, starting_xp=60, favor_cap=5))
    assert saved["approve_rolls"] is True


def test_the_page_has_every_value_and_only_the_gm_can_edit_it(table):
    path = f"{table.path}/house-rules/"
    gms, players = table.gm.browser.get(path).text, table.owner.browser.get(path).text
    for rule in fields(HouseRules):
        assert f'name="house_rules.{rule.name}"' in gms
    assert "Starting xp" in players
    assert 'name="house_rules' not in players


def test_two_gms_conflict_only_over_the_same_text(table):
    version = table.gm.get(f"{table.path}/")["version"]
    table.gm.patch(f"{table.path}/", version=version, tone="Grim")
    assert table.gm.patch(f"{table.path}/", version=version, trouble="The tide")["tone"] == "Grim"
    assert table.gm.refused(f"{table.path}/", "PATCH", version=version, tone="Merry") == (
        409,
        "stale_version",
    )
