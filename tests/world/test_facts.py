import pytest

from campaign.models import Campaign, PlaySession
from rulebook.facts import disownable_from
from tests.support.heroes import draft
from tests.support.table import Table
from tests.world.cast import accepted, hero_of, in_session, logos_of, priced, proposed, with_logos
from world.queries.facts import facts_waiting_on


@pytest.fixture
def playing(table):
    """In the first play session, with 2 Logos for the owner."""
    in_session(table, 1)
    with_logos(table.owner, 2)
    return table


def favor(hero):
    hero.refresh_from_db()
    return hero.favor


def test_a_fact_is_proposed_priced_and_accepted_for_one_logos(playing):
    path = proposed(playing)
    assert playing.owner.refused(f"{path}/accept/") == (422, "no_price")
    assert playing.owner.refused(f"{path}/use/") == (422, "not_accepted")
    assert playing.gm.post(f"{path}/price/", price="It rings")["status"] == "priced"
    assert logos_of(playing.owner) == 2
    fact = playing.owner.post(f"{path}/accept/")
    assert (fact["status"], fact["price"], fact["established"]) == ("accepted", "It rings", 1)
    assert logos_of(playing.owner) == 1
    assert playing.history()[0]["text"] == (
        "Olive accepts the Fact “The moon is hollow” at its Price; Olive pays 1 Logos."
    )
    assert playing.owner.refused(f"{path}/accept/") == (422, "not_proposed")
    assert playing.owner.refused(f"{path}/withdraw/") == (422, "not_proposed")


def test_the_gm_accepting_for_a_player_spends_the_players_logos(playing):
    playing.gm.post(f"{priced(playing)}/accept/")
    assert logos_of(playing.owner) == 1


def test_withdrawing_is_free_and_final(playing):
    path = priced(playing)
    assert playing.owner.post(f"{path}/withdraw/")["status"] == "withdrawn"
    assert logos_of(playing.owner) == 2
    assert playing.owner.refused(f"{path}/accept/") == (422, "not_proposed")


def test_a_player_without_logos_cannot_accept(playing):
    with_logos(playing.owner, 0)
    assert playing.owner.refused(f"{priced(playing)}/accept/") == (422, "not_enough_logos")


def test_a_price_changed_meanwhile_is_not_accepted_unseen(playing):
    path = priced(playing)
    read = playing.owner.get(f"{path}/")["version"]
    playing.gm.post(f"{path}/price/", price="It is falling")
    assert playing.owner.refused(f"{path}/accept/", version=read) == (409, "stale_version")


def test_the_first_three_uses_earn_favor_and_the_third_logos(playing):
    hero, path = hero_of(playing, playing.owner), accepted(playing)
    Campaign.objects.update(house_rules={"favor_cap": 9})
    earned = []
    for _ in range(4):
        playing.owner.post(f"{path}/use/")
        earned.append((favor(hero), logos_of(playing.owner)))
    assert earned == [(1, 1), (2, 1), (3, 2), (3, 2)]


def test_what_would_pass_a_cap_is_lost_and_the_history_says_so(playing):
    hero, path = hero_of(playing, playing.owner, favor=3), accepted(playing)
    playing.gm.post(f"{path}/adjust/", uses=2)
    with_logos(playing.owner, 3)
    playing.gm.post(f"{path}/use/")
    assert (favor(hero), logos_of(playing.owner)) == (3, 3)
    assert playing.history()[0]["text"].count("lost to the cap") == 2


def test_a_player_with_several_heroes_picks_one_of_their_own(playing):
    ash, birch = hero_of(playing, playing.owner), hero_of(playing, playing.owner, "Birch")
    others, path = hero_of(playing, playing.other), accepted(playing)
    assert playing.owner.refused(f"{path}/use/") == (400, "invalid")
    assert playing.owner.refused(f"{path}/use/", hero=others.id) == (422, "not_their_hero")
    playing.owner.post(f"{path}/use/", hero=birch.id)
    assert (favor(ash), favor(birch)) == (0, 1)


def test_drafts_and_retired_heroes_are_not_counted_among_several(playing):
    ash = hero_of(playing, playing.owner)
    for status in ("draft", "retired"):
        hero_of(playing, playing.owner, status=status)
    playing.owner.post(f"{accepted(playing)}/use/")
    assert favor(ash) == 1


@pytest.mark.parametrize(
    ("uses", "last_used", "first"), [(0, None, 4), (1, 1, 4), (2, 2, 4), (2, 3, 5), (1, 9, 11), (3, 1, None)]
)
def test_when_a_fact_of_the_first_session_can_be_disowned(uses, last_used, first):
    assert disownable_from(1, uses, last_used) == first


def test_a_disowned_fact_returns_its_logos_once_and_earns_nothing(playing):
    hero, path = hero_of(playing, playing.owner), accepted(playing)
    in_session(playing, 3)
    assert playing.owner.refused(f"{path}/disown/") == (422, "cannot_disown")
    in_session(playing, 4)
    assert playing.owner.get(f"{path}/")["can_be_disowned"]
    assert playing.owner.post(f"{path}/disown/")["status"] == "disowned"
    assert playing.owner.refused(f"{path}/disown/") == (422, "cannot_disown")
    assert playing.other.post(f"{path}/use/")["uses"] == 1
    assert (favor(hero), logos_of(playing.owner)) == (0, 2)


def test_three_pregame_logos_go_first_and_the_rest_lapse(table):
    with_logos(table.owner, 1)
    paid = [table.gm.get(f"{accepted(table)}/")["paid_from"] for _ in range(4)]
    assert (paid, logos_of(table.owner)) == (["pregame"] * 3 + ["player"], 0)
    accepted(table, table.other)
    assert [player["pregame"] for player in table.gm.get(f"{table.path}/logos/")["players"]] == [0, 2]
    table.gm.post(f"{table.path}/sessions/")
    scene = table.gm.post(f"{table.path}/scenes/", title="The gate")["id"]
    assert table.gm.get(f"{accepted(table, table.other)}/")["paid_from"] == "pregame"
    table.gm.post(f"/scenes/{scene}/start/")
    assert table.other.refused(f"{priced(table, table.other)}/accept/") == (422, "not_enough_logos")


def test_a_use_with_no_ready_hero_leaves_the_earning_uses_for_later(table):
    path = accepted(table)
    for _ in range(3):
        table.owner.post(f"{path}/use/")
    assert table.history()[0]["text"].endswith(
        "Olive has no ready Hero, so its Favor waits for another time."
    )
    page = table.owner.browser.get(f"{table.path}/facts/").text
    assert ("Favor earned: 0 of 3" in page, logos_of(table.owner)) == (True, 0)
    hero = hero_of(table, table.owner)
    uses = [table.owner.post(f"{path}/use/")["uses"] for _ in range(4)]
    assert (uses, favor(hero), logos_of(table.owner)) == ([4, 5, 6, 7], 3, 1)


def test_turning_logos_back_on_gives_them_to_a_player_who_never_had_any(table):
    def play_with_logos(wanted):
        table.gm.patch(f"{table.path}/", house_rules={"use_logos": wanted})
        return logos_of(table.owner), logos_of(table.other)

    def spend_all(player):
        table.gm.post(f"/members/{player.member.id}/logos/", amount=-3, reason="Spent")

    draft(table)
    spend_all(table.owner)
    play_with_logos(False)
    draft(table, table.other)
    assert play_with_logos(True) == (0, 3)
    spend_all(table.other)
    play_with_logos(False)
    assert play_with_logos(True) == (0, 0)


def test_the_gm_has_two_logos_for_each_player_present_in_each_session(playing):
    PlaySession.objects.create(campaign=playing.campaign, number=1, absent=[playing.owner.member.id])
    for _ in range(2):
        accepted(playing, playing.gm)
    third = priced(playing, playing.gm)
    assert playing.gm.refused(f"{third}/accept/") == (422, "not_enough_logos")
    PlaySession.objects.update(open=False)
    in_session(playing, 2)
    playing.gm.post(f"{third}/accept/")
    assert playing.gm.get(f"{playing.path}/logos/")["gm"] == 3


def test_players_take_turns_to_price_the_gms_facts(playing):
    paths = [proposed(playing, playing.gm) for _ in range(3)]
    olive, otto = playing.owner.member, playing.other.member
    assert [playing.gm.get(f"{path}/")["pricer"] for path in paths] == [olive.id, otto.id, olive.id]
    assert [len(facts_waiting_on(member)) for member in (olive, otto, playing.gm.member)] == [2, 1, 0]
    assert playing.other.post(f"{paths[0]}/price/", price="Out of turn")["pricer"] == otto.id
    assert playing.owner.refused(f"{paths[0]}/price/", price="Mine") == (422, "already_priced")
    assert playing.other.refused(f"{paths[0]}/accept/") == (403, "forbidden")
    assert len(facts_waiting_on(playing.gm.member)) == 1


def test_an_assumed_fact_is_free_true_at_once_and_earns_nothing(playing):
    facts, hero = f"{playing.path}/facts/", hero_of(playing, playing.gm)
    assert playing.owner.refused(facts, statement="Salt is money", assumed=True) == (403, "forbidden")
    fact = playing.gm.post(facts, statement="Salt is money", assumed=True)
    playing.gm.post(f"/facts/{fact['id']}/use/")
    assert (fact["status"], favor(hero), playing.gm.get(f"{playing.path}/logos/")["gm"]) == ("accepted", 0, 4)


def test_without_logos_facts_are_free_and_still_earn_favor(playing):
    Campaign.objects.update(house_rules={"use_logos": False})
    with_logos(playing.owner, 0)
    hero, path = hero_of(playing, playing.owner), accepted(playing)
    for _ in range(3):
        playing.owner.post(f"{path}/use/")
    assert (favor(hero), logos_of(playing.owner)) == (3, 0)


def test_a_fact_from_paper_keeps_its_uses_and_age_and_costs_nothing(playing):
    body = {"statement": "Old", "creator": playing.owner.member.id, "uses": 2, "age": 5, "idle": 1}
    fact = playing.gm.post(f"{playing.path}/facts/from-paper/", **body)
    assert (fact["uses"], fact["established"], fact["last_used"], fact["can_be_disowned"]) == (
        2,
        -4,
        0,
        False,
    )
    assert playing.gm.post(f"/facts/{fact['id']}/adjust/", idle=2)["can_be_disowned"]
    assert logos_of(playing.owner) == 2


def test_a_player_rewords_only_until_the_price_is_set(playing):
    path = proposed(playing)
    playing.owner.patch(f"{path}/", statement="The moon is a {} bell")
    assert playing.history()[0]["text"] == "Olive rewords the Fact “The moon is a {} bell”."
    assert playing.owner.refused(f"{path}/", "PATCH", price="None") == (403, "forbidden")
    playing.gm.post(f"{path}/price/", price="It tolls")
    assert playing.owner.refused(f"{path}/", "PATCH", statement="I own it") == (403, "forbidden")


def test_a_player_cannot_propose_in_anothers_name(playing):
    body = {"statement": "Otto owes me", "creator": playing.other.member.id}
    assert playing.owner.refused(f"{playing.path}/facts/", **body) == (403, "forbidden")


def test_a_frameworks_campaign_has_no_facts(db):
    table = Table("frameworks")
    assert table.gm.refused(f"{table.path}/facts/", statement="No") == (422, "wrong_system")
    assert table.gm.send("GET", f"{table.path}/facts/").status_code == 422


def test_removing_a_fact_gives_no_logos_back(table):
    for person in (table.owner, table.gm):
        table.gm.delete(f"{accepted(table, person)}/")
    left = table.gm.get(f"{table.path}/logos/")
    assert (left["gm"], left["players"][0]["pregame"]) == (3, 2)


def test_a_use_that_earns_nothing_still_checks_its_hero(playing):
    assert playing.gm.refused(f"{accepted(playing, playing.gm)}/use/", hero=999_999) == (400, "invalid")
