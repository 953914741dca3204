import pytest

from tests.heroes.cast import house, latest, logos, names, numbers, running_scene
from tests.support.heroes import add, draft, id_of, ready
from tests.support.table import DICE, Table


def test_a_new_hero_is_a_draft_with_starting_xp_and_favor(table):
    hero = draft(table)
    assert numbers(table, hero, "status", "xp", "favor", "dice", "boons") == ("draft", 25, 3, DICE, [])
    assert table.owner.post(f"{hero}/ready/")["status"] == "ready"
    assert table.owner.refused(f"{hero}/ready/") == (422, "already_ready")


@pytest.mark.parametrize(
    ("dice", "status"),
    [(DICE | {"precision": 12}, 422), (DICE | {"power": 20}, 400), ({"power": 12}, 400), ([12, 10, 8], 400)],
)
def test_the_dice_are_one_of_each(table, dice, status):
    assert table.owner.refused(f"{table.path}/heroes/", name="Ash", dice=dice)[0] == status


def test_only_the_gm_moves_the_dice_of_a_ready_hero(table):
    hero, moved = draft(table), {"power": 8, "precision": 10, "possibility": 12}
    assert table.owner.patch(f"{hero}/", dice=moved)["dice"] == moved
    table.owner.post(f"{hero}/ready/")
    assert table.owner.refused(f"{hero}/", "PATCH", dice=DICE)[0] == 403
    assert table.owner.patch(f"{hero}/", dice=moved, name="Ember")["name"] == "Ember"
    assert table.gm.patch(f"{hero}/", dice=DICE)["dice"] == DICE


def test_an_edit_cannot_set_a_number(table):
    assert table.owner.patch(f"{draft(table)}/", xp=900, status="ready", vice="Dice")["xp"] == 25


def test_a_stale_page_conflicts_only_on_a_field_that_changed(table):
    hero = ready(table)
    version = numbers(table, hero, "version")
    table.gm.post(f"{hero}/harm/", kind="blood", amount=4)
    table.gm.patch(f"{hero}/", trouble="Debts")
    renamed = table.owner.patch(f"{hero}/", name="Ember", version=version)
    assert (renamed["name"], renamed["wounds"], renamed["trouble"]) == ("Ember", 1, "Debts")
    assert table.owner.refused(f"{hero}/", "PATCH", trouble="Rivals", version=version) == (
        409,
        "stale_version",
    )


def test_logos_come_with_a_players_first_hero_only(table):
    hero = draft(table)
    assert logos(table) == 3
    add(table.owner, hero, "quests")
    add(table.owner, hero, "quests")
    draft(table)
    assert logos(table) == 2


def test_starting_favor_and_logos_keep_to_their_caps(table):
    house(table, favor_cap=2, logos_cap=1)
    assert (numbers(table, draft(table), "favor"), logos(table)) == (2, 1)


def test_the_concept_talent_follows_the_phrase_while_a_draft(table):
    hero = draft(table, high_concept="Salt witch")
    assert [(boon["kind"], boon["tier"]) for boon in numbers(table, hero, "boons")] == [("talent", 1)]
    table.owner.patch(f"{hero}/", high_concept="")
    assert names(table, hero, "boons") == []
    table.owner.patch(f"{hero}/", high_concept="x" * 5000)
    assert names(table, hero, "boons") == ["x" * 200]
    talent = table.owner.patch(f"{hero}/", high_concept="Sea witch")["boons"][0]
    assert table.owner.refused(f"/boons/{talent['id']}/remove/") == (422, "follows_concept")
    table.owner.post(f"{hero}/ready/")
    table.owner.patch(f"{hero}/", high_concept="Queen of the deep")
    assert (names(table, hero, "boons"), numbers(table, hero, "xp")) == (["Sea witch"], 25)


def test_a_concept_written_after_the_draft_still_brings_its_talent_once(table):
    hero = ready(table)
    for phrase in ("Salt witch", "", "Sea witch"):
        table.owner.patch(f"{hero}/", high_concept=phrase)
    assert names(table, hero, "boons") == ["Salt witch"]


def test_a_concept_with_a_talent_built_on_it_cannot_be_blanked(table):
    hero = draft(table, high_concept="Salt witch")
    add(table.owner, hero, "boons", kind="talent", parent=numbers(table, hero, "boons")[0]["id"])
    assert table.owner.refused(f"{hero}/", "PATCH", high_concept="") == (422, "in_use")


def test_free_picks_are_used_first_and_outlast_the_draft(table):
    hero = ready(table, xp=5)
    for what in ("edges", "paths", "quests"):
        add(table.owner, hero, what)
    assert (numbers(table, hero, "xp"), logos(table)) == (30, 3)
    assert set(table.owner.get(f"{hero}/free-picks/").values()) == {0}
    for what in ("edges", "paths", "quests"):
        add(table.owner, hero, what)
    assert (numbers(table, hero, "xp"), logos(table)) == (0, 2)


def test_a_draft_gets_back_all_that_it_paid(table):
    hero = draft(table)
    rows = [add(table.owner, hero, what) for what in ("edges", "paths", "paths", "quests", "quests")]
    rows.append(add(table.owner, hero, "boons", kind="gear"))
    table.owner.post(f"{rows[-1]}/raise/")
    for row in rows:
        table.owner.post(f"{row}/remove/")
    assert (numbers(table, hero, "xp"), logos(table)) == (25, 3)
    assert table.owner.get(f"{hero}/free-picks/") == {"talents": 0, "edges": 1, "paths": 1, "quests": 1}


@pytest.mark.parametrize(("what", "fields"), [("boons", {"kind": "contact"}), ("kit", {})])
def test_a_draft_holds_two_contacts_and_two_pieces_of_kit(table, what, fields):
    hero = draft(table)
    first = add(table.owner, hero, what, **fields)
    add(table.owner, hero, what, **fields)
    assert table.owner.refused(f"{hero}/{what}/", name="Third", **fields) == (422, "creation_limit")
    table.owner.post(f"{first}/remove/")
    add(table.owner, hero, what, **fields)
    table.owner.post(f"{hero}/ready/")
    add(table.owner, hero, what, **fields)
    assert len(numbers(table, hero, what)) == 3


def test_tier_three_waits_for_a_finished_scene_unless_the_gm_buys_it(table):
    hero = ready(table, xp=50)
    inn = add(table.owner, hero, "boons", kind="location", tier=2)
    assert table.owner.refused(f"{inn}/raise/") == (422, "creation_limit")
    assert table.owner.refused(f"{hero}/boons/", name="Keep", kind="location", tier=3) == (
        422,
        "creation_limit",
    )
    assert table.gm.post(f"{hero}/boons/", name="Keep", kind="location", tier=3)["xp_paid"] == 15
    table.gm.post(f"{running_scene(table, hero)}/end/")
    assert table.owner.post(f"{inn}/raise/")["tier"] == 3


def test_the_superhero_house_rules(table):
    house(table, starting_xp=60, edge_cost=15, free_talents=2, free_edges=3, use_logos=False)
    hero = draft(table, high_concept="Living lightning")
    for _ in range(2):
        add(table.owner, hero, "boons", kind="talent", tier=1)
    for _ in range(3):
        add(table.owner, hero, "edges", blueprint=1)
        quest = add(table.owner, hero, "quests")
    assert numbers(table, hero, "xp") == 60
    add(table.owner, hero, "boons", kind="talent", tier=1)
    add(table.owner, hero, "edges", blueprint=1)
    table.gm.post(f"{quest}/complete/")
    assert (numbers(table, hero, "xp"), logos(table)) == (30, 0)
    assert not any("Logos" in entry["text"] for entry in table.history() if entry["heroes"])


def test_a_hero_from_paper_has_no_prices_or_limits_until_ready(table):
    hero = draft(table, table.gm, from_paper=True, unspent_xp=7, owner=table.owner.member.id)
    for _ in range(3):
        for what, fields in [("boons", {"kind": "contact"}), ("kit", {}), ("edges", {}), ("quests", {})]:
            add(table.gm, hero, what, **fields)
    add(table.gm, hero, "boons", kind="gear", tier=3)
    assert (numbers(table, hero, "xp"), logos(table)) == (7, 3)
    assert table.owner.refused(f"{hero}/boons/", name="Axe", kind="gear") == (422, "not_enough_xp")
    table.gm.post(f"{hero}/ready/")
    assert table.gm.refused(f"{hero}/edges/", name="Another") == (422, "not_enough_xp")


def test_what_only_the_gm_may_ask_for_is_refused_to_a_player(table):
    for field in ({"from_paper": True}, {"owner": table.other.member.id}, {"gm_note": "Mine"}):
        assert table.owner.refused(f"{table.path}/heroes/", name="Ash", dice=DICE, **field)[0] == 403
    hero = draft(table)
    for what in ("boons", "edges", "paths", "quests"):
        assert table.owner.refused(f"{hero}/{what}/", name="Axe", kind="gear", gift=True)[0] == 403


def test_a_hero_made_ahead_of_time_brings_its_new_player_logos(table):
    hero = draft(table, table.gm)
    quest = add(table.gm, hero, "quests")
    assert table.gm.post(f"{hero}/hand-over/", to=table.owner.member.id)["owner"] == table.owner.member.id
    assert latest(table)["text"] == "Olive now plays Ash; Olive gains 3 Logos."
    add(table.owner, hero, "quests")
    table.gm.post(f"{quest}/complete/")
    assert logos(table) == 3
    table.owner.post(f"{hero}/hand-over/", to=table.other.member.id)
    assert table.owner.refused(f"{hero}/ready/")[0] == 403


@pytest.mark.parametrize(("make", "status"), [(draft, "draft"), (ready, "ready")])
def test_a_retired_hero_is_restored_as_they_were(table, make, status):
    hero = make(table)
    assert table.owner.post(f"{hero}/retire/")["status"] == "retired"
    assert table.owner.refused(f"{hero}/boons/", name="Axe", kind="gear") == (422, "not_ready")
    assert table.owner.refused(f"{hero}/ready/") == (422, "not_ready")
    assert [row["id"] for row in table.other.list(f"{table.path}/heroes/", status="retired")] == [id_of(hero)]
    assert table.owner.post(f"{hero}/restore/")["status"] == status


def test_a_hero_in_a_running_scene_cannot_retire(table):
    hero = ready(table)
    scene = running_scene(table, hero)
    assert table.owner.refused(f"{hero}/retire/") == (422, "in_a_scene")
    table.gm.post(f"{scene}/end/")
    assert table.owner.post(f"{hero}/retire/")["status"] == "retired"


def test_another_game_has_no_heroes(db):
    table = Table("frameworks")
    assert table.owner.refused(f"{table.path}/heroes/", name="Ash", dice=DICE) == (422, "wrong_system")
