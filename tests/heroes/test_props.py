import pytest

from tests.heroes.cast import latest, names, numbers
from tests.support.heroes import add, draft, id_of, ready


def test_a_prop_is_free_and_its_entry_is_a_claim(table):
    hero = ready(table)
    prop = table.owner.post(
        f"{hero}/props/", name="Torch", tier=2, modifiers=["session", "slow_burn", "session"]
    )
    assert (prop["modifiers"], numbers(table, hero, "xp")) == (["slow_burn", "session"], 25)
    assert (latest(table)["kind"], latest(table)["data"]) == ("prop_added", {"prop": prop["id"]})


def test_a_sacrifice_soaks_one_marked_point_and_no_older_wound(table):
    hero = ready(table, favor=-3, wounds=1)
    prop = add(table.owner, hero, "props", tier=3)
    table.gm.post(f"{hero}/harm/", kind="blood", amount=3)
    assert table.owner.refused(f"{prop}/sacrifice/", harm="stress") == (422, "nothing_to_soak")
    table.owner.post(f"{prop}/sacrifice/", harm="blood")
    assert numbers(table, hero, "blood", "wounds", "favor", "props") == (2, 1, 1, [])
    assert table.owner.refused(f"{prop}/sacrifice/", harm="blood")[0] == 404


def test_a_prop_becomes_gear_at_any_tier_up_to_its_own(table):
    hero = ready(table)
    prop = add(table.owner, hero, "props", tier=2, modifiers=["one_shot"])
    assert table.gm.refused(f"{prop}/convert/", to="gear", tier=3) == (422, "above_max_tier")
    table.owner.post(f"{prop}/convert/", to="gear", tier=1)
    xp, props, (gear,) = numbers(table, hero, "xp", "props", "boons")
    assert (xp, props, gear["kind"], gear["tier"], gear["max_tier"]) == (15, [], "gear", 1, 2)


def test_an_item_crosses_between_prop_and_kit_only_once(table):
    hero = ready(table)
    table.owner.post(f"{add(table.owner, hero, 'props', tier=1)}/convert/", to="kit")
    was_prop = f"/kit/{numbers(table, hero, 'kit')[0]['id']}"
    assert table.gm.refused(f"{was_prop}/convert/", to="prop", tier=1) == (422, "already_crossed")
    rope = add(table.owner, hero, "kit", name="Rope")
    assert table.owner.refused(f"{rope}/convert/", to="prop", tier=3)[0] == 403
    table.gm.post(f"{rope}/convert/", to="prop", tier=2)
    (prop,) = numbers(table, hero, "props")
    assert (prop["name"], prop["tier"]) == ("Rope", 2)
    assert table.owner.refused(f"/props/{prop['id']}/convert/", to="kit") == (422, "already_crossed")
    table.owner.post(f"{was_prop}/convert/", to="gear")
    assert numbers(table, hero, "xp", "kit") == (15, [])


def test_a_prop_is_no_way_round_a_drafts_limit_on_kit(table):
    hero = draft(table)
    for _ in range(2):
        add(table.owner, hero, "kit")
    assert table.owner.refused(f"{add(table.owner, hero, 'props', tier=1)}/convert/", to="kit")[0] == 422


def test_a_given_prop_is_the_same_prop_in_other_hands(table):
    hero, friend = ready(table), ready(table, table.other, "Birch")
    prop = add(table.owner, hero, "props", tier=1)
    assert table.owner.refused(f"{prop}/give/", to=id_of(hero)) == (422, "no_change")
    table.owner.post(f"{prop}/give/", to=id_of(friend))
    assert [row["id"] for row in numbers(table, friend, "props")] == [id_of(prop)]
    assert latest(table)["heroes"] == [id_of(hero), id_of(friend)]
    assert table.owner.refused(f"{prop}/give/", to=id_of(hero))[0] == 403


@pytest.mark.parametrize("verb", ["take", "destroy", "drop"])
def test_losing_a_prop_earns_nothing(table, verb):
    hero = ready(table, favor=-3)
    table.gm.post(f"{add(table.owner, hero, 'props', tier=1)}/{verb}/")
    assert numbers(table, hero, "props", "favor") == ([], 0)


def test_a_player_renames_a_prop_but_cannot_change_what_it_does(table):
    hero = ready(table)
    prop = add(table.owner, hero, "props", name="Torch", tier=1, modifiers=["one_shot"])
    for change in ({"tier": 3}, {"modifiers": []}, {"gm_note": ""}):
        assert table.owner.refused(f"{prop}/", "PATCH", **change)[0] == 403
    table.owner.patch(f"{prop}/", name="Brand", tier=1)
    assert names(table, hero, "props") == ["Brand"]
    assert "Torch" in table.history()[1]["text"]


def what_a_player_gets(table, hero):
    paths = [f"{hero}/", f"{hero}/props/", f"{table.path}/heroes/", f"{table.path}/history/"]
    pages = [f"{hero}/", f"{hero}/print/", f"{hero}/create/ready/", f"{table.path}/heroes/"]
    pages += [f"/props/{prop['id']}/form/" for prop in numbers(table, hero, "props")]
    replies = [table.owner.send("GET", path) for path in paths] + [
        table.owner.browser.get(page) for page in pages
    ]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.content.decode() for reply in replies)


@pytest.mark.parametrize("on_a_prop", [False, True])
def test_the_gms_note_is_secret_until_it_is_revealed(table, on_a_prop):
    hero = ready(table)
    row = add(table.gm, hero, "props", tier=1, gm_note="Zymurgy") if on_a_prop else hero
    table.gm.patch(f"{row}/", gm_note="Zymurgy!", name="Renamed")
    assert table.gm.patch(f"{row}/", gm_note="Zymurgy!!")["gm_note"] == "Zymurgy!!"
    seen = what_a_player_gets(table, hero)
    assert not any(sign in seen for sign in ("Zymurgy", "gm_note", "GM's note"))
    assert table.gm.post(f"{row}/reveal-note/")["gm_note"] == ""
    assert table.other.get(f"{row}/")["description" if on_a_prop else "notes"] == "Zymurgy!!"
    assert "Zymurgy!!" in latest(table, table.other)["text"]
    assert table.gm.refused(f"{row}/reveal-note/") == (422, "nothing_to_reveal")
