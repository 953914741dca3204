from tests.support.heroes import add, ready


def test_the_quest_cap_is_the_tables_and_lifts_the_wait(table, rules):
    ash, bo = ready(table), ready(table, table.other, "Bo")
    rules(quest_cap=2)
    first = add(table.owner, ash, "quests")
    assert table.owner.refused(f"{first}/abandon/") == (422, "too_soon")
    table.other.post(f"{add(table.other, bo, 'quests')}/done/")
    assert table.owner.refused(f"{ash}/quests/", name="Third") == (422, "quest_cap")
    assert table.owner.get(f"{first}/")["abandonable"]
    table.owner.post(f"{first}/abandon/")
    abandoning = table.history()[0]["seq"]
    add(table.other, bo, "quests")
    assert table.gm.refused(f"{table.path}/history/{abandoning}/undo/")[0] == 409


def test_only_with_a_cap_can_a_quest_give_more_than_ten_xp(table, rules):
    ash = ready(table)
    quest = add(table.owner, ash, "quests")
    assert table.gm.refused(f"{quest}/complete/", xp=11)[0] == 400
    assert table.gm.refused(f"{quest}/complete/", reserved_xp=11, reserved_for="Flight")[0] == 400
    rules(quest_cap=1)
    table.gm.post(f"{quest}/complete/", xp=30)
    assert table.gm.get(f"{ash}/")["xp"] == 55


def test_facts_leave_the_pages_and_come_back_whole(table, rules):
    ready(table)
    fact = f"/facts/{table.owner.post(f'{table.path}/facts/', statement='Iron sings.')['id']}"
    table.gm.post(f"{fact}/price/", price="It is heard.")
    rules(use_facts=False)
    assert table.owner.refused(f"{table.path}/facts/", statement="Salt burns.") == (422, "rule_off")
    assert table.owner.refused(f"{fact}/accept/") == (422, "rule_off")
    assert table.owner.get(f"{table.path}/search/", q="iron")["facts"] == []
    assert table.owner.browser.get(f"{table.path}/facts/").status_code == 404
    for page in ("play", "session-zero"):
        html = table.owner.browser.get(f"{table.path}/{page}/").content.decode()
        assert f"{table.path}/facts/" not in html
        assert f"{fact}/accept/" not in html
        assert not any(words in html for words in (">Facts<", "A Fact waits"))
    rules(use_facts=True)
    assert f"{fact}/accept/" in table.owner.browser.get(f"{table.path}/play/").content.decode()


def test_a_retired_heros_quest_takes_no_room(table, rules):
    ash, bo = ready(table), ready(table, table.other, "Bo")
    rules(quest_cap=1)
    add(table.owner, ash, "quests")
    assert table.other.refused(f"{bo}/quests/", name="Mine") == (422, "quest_cap")
    table.owner.post(f"{ash}/retire/")
    assert table.other.post(f"{bo}/quests/", name="Mine")["status"] == "open"
