import pytest

from tests.heroes.cast import house, latest, logos, names, next_sessions, numbers
from tests.support.heroes import add, draft, id_of, ready


def test_each_path_pays_for_its_first_three_walks_in_a_play_session(table):
    house(table, favor_cap=20)
    hero = ready(table, favor=-3)
    mercy, wrath = add(table.owner, hero, "paths"), add(table.owner, hero, "paths")
    assert [table.owner.post(f"{mercy}/walk/")["walks"] for _ in range(4)] == [1, 2, 3, 4]
    table.owner.post(f"{wrath}/walk/")
    assert numbers(table, hero, "favor") == 4
    next_sessions(table)
    assert table.owner.get(f"{mercy}/")["walks"] == 0
    table.owner.post(f"{mercy}/walk/")
    assert numbers(table, hero, "favor") == 5


def test_stepping_off_pays_three_favor_and_gives_no_free_path(table):
    hero = ready(table, favor=-3)
    table.owner.post(f"{add(table.owner, hero, 'paths')}/step-off/")
    assert numbers(table, hero, "favor", "paths") == (3, [])
    assert table.owner.post(f"{hero}/paths/", name="Next")["xp_paid"] == 5


def test_completing_a_path_grants_one_free_now_or_later(table):
    hero = ready(table)
    table.owner.post(f"{add(table.owner, hero, 'paths')}/complete/")
    table.owner.post(f"{add(table.owner, hero, 'paths')}/complete/", name="Third")
    assert (names(table, hero, "paths"), numbers(table, hero, "xp")) == (["Third"], 25)
    assert table.owner.post(f"{hero}/paths/", name="Fourth")["xp_paid"] == 5


def test_a_quest_needs_logos_once_the_free_one_is_used(table):
    hero = ready(table)
    for _ in range(4):
        add(table.gm, hero, "quests")
    assert logos(table) == 0
    assert table.owner.refused(f"{hero}/quests/", name="One more") == (422, "not_enough_logos")


def test_a_reward_can_hold_everything_for_each_hero(table):
    hero, friend = ready(table, favor=-3), ready(table, table.other, "Birch", favor=-3)
    add(table.owner, hero, "quests")
    quest = add(table.owner, hero, "quests", name="The bell")
    reward = {"xp": 4, "reserved_xp": 6, "reserved_for": "Boat", "favor": True}
    reward |= {"prop": "Clapper", "prop_tier": 2, "contact": "The sexton", "kit": "Rope"}
    done = table.gm.post(f"{quest}/complete/", heroes=[id_of(hero), id_of(friend), id_of(hero)], **reward)
    assert (done["status"], logos(table)) == ("completed", 3)
    for each in (hero, friend):
        assert numbers(table, each, "xp", "favor") == (29, 1)
        gained = [names(table, each, what) for what in ("props", "boons", "kit", "reserves")]
        assert gained == [["Clapper"], ["The sexton"], ["Rope"], ["Boat"]]
    assert table.gm.refused(f"{quest}/complete/", xp=4) == (422, "quest_over")


@pytest.mark.parametrize(
    ("to", "xp"), [("hero", [28, 25, 25]), ("party", [28, 28, 25]), ("group", [28, 28, 28])]
)
def test_the_gm_picks_who_is_rewarded(table, to, xp):
    party = [ready(table), ready(table), ready(table, table.other)]
    unfinished = draft(table)
    next_sessions(table, absent=[table.other.member.id])
    table.gm.post(f"{add(table.owner, party[0], 'quests')}/complete/", to=to, xp=3)
    assert [numbers(table, hero, "xp") for hero in (*party, unfinished)] == [*xp, 25]


@pytest.mark.parametrize(
    "wrong", [{"xp": 11}, {"reserved_xp": 3}, {"heroes": [], "xp": 1}, {"heroes": [999_999]}]
)
def test_a_reward_that_makes_no_sense_is_refused(table, wrong):
    assert table.gm.refused(f"{add(table.owner, ready(table), 'quests')}/complete/", **wrong)[0] == 400


def test_logos_past_the_cap_are_lost_and_the_gm_can_withhold_them(table):
    hero = ready(table)
    table.gm.post(f"{add(table.owner, hero, 'quests')}/complete/")
    assert (logos(table), "lost to the cap" in latest(table)["text"]) == (3, True)
    table.gm.post(f"{add(table.owner, hero, 'quests')}/complete/", logos=False)
    assert logos(table) == 2


def test_a_quest_marked_done_waits_for_the_gm(table):
    hero = ready(table)
    quest, _ = add(table.owner, hero, "quests"), add(table.owner, hero, "quests")
    table.owner.post(f"{quest}/done/")
    assert [row["id"] for row in table.gm.list(f"{table.path}/quests/", status="done")] == [id_of(quest)]
    table.gm.post(f"{quest}/complete/")
    assert table.gm.list(f"{table.path}/quests/", status="done") == []


def test_a_quest_is_abandoned_only_when_old_and_left_alone(table):
    hero, away = ready(table), {"absent": [table.owner.member.id]}
    next_sessions(table)
    free, paid = add(table.owner, hero, "quests"), add(table.owner, hero, "quests")
    next_sessions(table, 2, **away)
    assert table.owner.refused(f"{free}/abandon/") == (422, "too_soon")
    table.owner.post(f"{paid}/pursue/")
    next_sessions(table, **away)
    assert [quest["abandonable"] for quest in numbers(table, hero, "quests")] == [True, False]
    assert b"Can be abandoned now" in table.owner.browser.get(f"{hero}/").content
    assert table.owner.refused(f"{paid}/abandon/") == (422, "too_soon")
    table.owner.post(f"{free}/abandon/")
    assert logos(table) == 2
    next_sessions(table, **away)
    table.owner.post(f"{paid}/abandon/")
    assert (logos(table), numbers(table, hero, "quests")) == (3, [])


def test_only_the_gm_sets_a_quests_age(table):
    quest = add(table.owner, ready(table), "quests")
    assert table.owner.refused(f"{quest}/", "PATCH", age=5)[0] == 403
    assert table.gm.patch(f"{quest}/", age=5, last_pursued=1)["abandonable"] is False
    aged = table.gm.patch(f"{quest}/", last_pursued=2)
    assert (aged["age"], aged["last_pursued"], aged["abandonable"]) == (5, 2, True)
