import pytest

from heroes.models import Hero
from tests.heroes.cast import house, latest, logos, numbers
from tests.support.heroes import add, draft, id_of, ready


def test_the_gms_harm_overflows_and_is_owed_first_aid(table):
    hero = ready(table)
    table.gm.post(f"{hero}/harm/", kind="stress", amount=5, reason="The bell")
    assert numbers(table, hero, "stress", "trauma", "blood") == (3, 2, 0)
    assert latest(table)["text"] == "Ash takes 3 Stress and 2 Trauma (The bell)."
    assert Hero.objects.get().fresh_trauma == 2


def test_a_correction_earns_no_first_aid_and_takes_back_what_it_removes(table):
    hero = ready(table, wounds=2)
    assert Hero.objects.get().fresh_wounds == 0
    table.gm.post(f"{hero}/harm/", kind="blood", amount=5)
    table.gm.post(f"{hero}/adjust/", reason="A slip", wounds=-3)
    assert Hero.objects.get().fresh_wounds == 1


@pytest.mark.parametrize("wrong", [{"xp": -26}, {"favor": 1}, {"stress": 4}, {"blood": -1}, {"trauma": -1}])
def test_a_correction_out_of_range_changes_nothing(table, wrong):
    assert table.gm.refused(f"{ready(table)}/adjust/", reason="Oops", wounds=1, **wrong) == (
        422,
        "out_of_range",
    )


def test_a_correction_needs_a_reason_and_a_number(table):
    hero = ready(table)
    assert table.gm.refused(f"{hero}/adjust/", xp=1)[0] == 400
    assert table.gm.refused(f"{hero}/adjust/", reason="Why not")[0] == 400


def test_the_favor_ledger_says_why_each_point_came_or_was_lost(table):
    hero = ready(table, favor=-2)
    table.owner.post(f"{hero}/claim-favor/", reason="Kept my oath")
    assert latest(table)["kind"] == "favor_claimed"
    table.gm.post(f"{hero}/favor/", amount=3)
    assert "2 is lost to the cap" in latest(table)["text"]
    lines = table.other.list(f"{hero}/favor-ledger/")
    assert [(line["amount"], line["lost_to_cap"]) for line in lines] == [(3, 0), (-2, 0), (1, 0), (1, 2)]
    assert "Kept my oath" in lines[2]["reason"]
    assert numbers(table, hero, "favor") == 3


def test_a_draft_earns_no_favor(table):
    hero = draft(table)
    assert table.gm.refused(f"{hero}/favor/", amount=1) == (422, "not_ready")
    assert table.owner.refused(f"{add(table.owner, hero, 'paths')}/walk/") == (422, "not_ready")


def test_disadvantage_lasts_until_it_is_lifted(table):
    hero = ready(table)
    blinded = add(table.gm, hero, "disadvantages", name="Blinded", amount=2)
    assert [(row["name"], row["amount"]) for row in numbers(table, hero, "disadvantages")] == [("Blinded", 2)]
    table.gm.post(f"{blinded}/lift/")
    assert numbers(table, hero, "disadvantages", "wounds") == ([], 0)


def test_only_a_chosen_taking_out_counts_as_chosen(table):
    hero = ready(table)
    assert table.gm.post(f"{hero}/take-out/", chosen=False)["taken_out"] is True
    assert table.owner.refused(f"{hero}/take-out/") == (422, "taken_out")
    assert not Hero.objects.get().chose_taken_out
    assert table.gm.post(f"{hero}/bring-back/")["taken_out"] is False
    table.owner.post(f"{hero}/take-out/")
    assert Hero.objects.get().chose_taken_out


@pytest.mark.parametrize(
    ("kind", "harms"), [("sleep", ["wounds", "trauma"]), ("care", ["wounds"]), ("comfort", ["trauma"])]
)
def test_each_kind_of_rest_offers_its_own_rolls(table, kind, harms):
    offers = table.gm.post(f"{ready(table, wounds=1, trauma=1)}/rest/", kind=kind)["recoveries"]
    assert [(row["kind"], row["harm"], row["healable"]) for row in offers] == [
        ("rest", h, None) for h in harms
    ]


def test_the_party_rests_together_and_the_unhurt_get_no_roll(table):
    hurt, shaken, well = ready(table, wounds=1), ready(table, trauma=2), ready(table)
    offers = table.gm.post(f"{table.path}/rests/")["recoveries"]
    assert [(row["hero"], row["harm"]) for row in offers] == [
        (id_of(hurt), "wounds"),
        (id_of(shaken), "trauma"),
    ]
    for nobody in ([id_of(well)], []):
        assert table.gm.refused(f"{table.path}/rests/", heroes=nobody) == (422, "nothing_to_heal")


def test_the_gm_corrects_logos_within_the_cap(table):
    draft(table)
    path = f"/members/{table.owner.member.id}/logos/"
    assert table.gm.refused(path, amount=1, reason="More") == (422, "out_of_range")
    table.gm.post(path, amount=-2, reason="Spent on paper")
    assert logos(table) == 1
    house(table, use_logos=False)
    assert table.gm.refused(path, amount=1, reason="More") == (422, "no_logos")
