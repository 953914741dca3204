"""The Drawback, named grants and the superhero preset."""

from django.urls import reverse

from tests.support.heroes import add, draft, ready


def names(table, hero, what="boons"):
    return [row["name"] for row in table.gm.get(f"{hero}/")[what]]


def superheroes(table, **body):
    return table.gm.post(f"{table.path}/house-rules/superhero/", **body)


def test_the_drawback_is_a_talent_that_follows_a_drafts_phrase(table, rules):
    assert names(table, draft(table, trouble="Unlucky")) == []
    rules(trouble_talent=True)
    hero = draft(table, trouble="Unlucky")
    [talent] = table.owner.patch(f"{hero}/", trouble="Hunted")["boons"]
    assert (talent["name"], talent["kind"], talent["tier"], talent["xp_paid"]) == ("Hunted", "talent", 1, 0)
    assert "the Drawback" in table.history()[0]["text"]
    assert table.owner.refused(f"/boons/{talent['id']}/remove/") == (422, "follows_concept")
    rules(trouble_talent=False)
    table.owner.patch(f"{hero}/", trouble="Loud")
    assert names(table, hero) == ["Hunted"]
    table.owner.post(f"/boons/{talent['id']}/remove/")


def test_a_new_hero_has_the_grants_beside_the_free_picks(table):
    grants = f"{table.path}/grants/"
    sworn = table.gm.post(grants, kind="talent", name="Sworn in")
    table.gm.post(grants, kind="edge", name="Steel", blueprint=2, attribute="power")
    assert table.gm.refused(grants, kind="talent", name="sworn IN") == (422, "no_change")
    assert table.gm.refused(grants, kind="edge", name="Grit", blueprint=8) == (422, "edge_incomplete")
    assert table.gm.refused(grants, kind="gear", name="Cape")[0] == 400
    hero = draft(table)
    table.gm.delete(f"/grants/{sworn['id']}/")
    assert (names(table, hero), names(table, hero, "edges")) == (["Sworn in"], ["Steel"])
    assert table.gm.get(f"{hero}/free-picks/")["edges"] == 1
    steel = table.gm.get(f"{hero}/")["edges"][0]
    table.owner.post(f"/edges/{steel['id']}/remove/")
    assert (table.gm.get(f"{hero}/")["xp"], table.gm.get(f"{hero}/free-picks/")["edges"]) == (25, 1)
    assert names(table, draft(table)) == []


def test_heroes_made_earlier_are_given_what_they_lack_once(table):
    ash, bo = ready(table), draft(table, table.other, "Bo", trouble="Unlucky")
    add(table.gm, ash, "boons", "Medic", kind="talent", gift=True)
    superheroes(table, talent="Medic")
    assert names(table, bo) == []
    table.gm.post(f"{table.path}/grants/give/")
    assert (names(table, ash), names(table, bo)) == (["Medic"], ["Medic", "Unlucky"])
    assert names(table, ash, "edges") == names(table, bo, "edges") == ["Full Force", "Superhuman"]
    table.other.patch(f"/boons/{table.gm.get(f'{bo}/')['boons'][0]['id']}/", name="Field surgeon")
    assert table.gm.refused(f"{table.path}/grants/give/") == (422, "no_change")


def test_the_preset_is_one_entry_and_adds_nothing_the_second_time(table):
    book, entries = table.gm.get(f"{table.path}/")["house_rules"], len(table.history())
    changed = superheroes(table)["house_rules"].items() - book.items()
    assert dict(changed) == {
        "starting_xp": 60,
        "edge_cost": 15,
        "favor_every_scene": True,
        "use_logos": False,
        "favor_reserve_cap": 3,
        "push_for_favor": True,
        "equal_help": True,
        "quest_cap": 2,
        "use_facts": False,
        "trouble_talent": True,
        "edge_terms": True,
    }
    assert len(table.history()) == entries + 1
    for grant in table.gm.list(f"{table.path}/grants/"):
        table.gm.patch(f"/grants/{grant['id']}/", name=f"Our {grant['name']}")
    superheroes(table)
    assert len(table.history()) == entries + 4


def test_players_read_the_tables_text_and_only_the_rules_in_force(table, rules):
    def page():
        return table.owner.browser.get(f"{table.path}/house-rules/").content.decode()

    words = ["Most Reserves", "Pushing", "Equal help", "Drawback", "Every new Hero gets", "<em>capes</em>"]
    assert [word for word in words if word in page()] == []
    superheroes(table)
    table.gm.patch(f"{table.path}/", table_rules="No *capes*.")
    assert table.history()[0]["kind"] == "house_rules_changed"
    assert [word for word in words if word in page()] == words


def test_the_pages_speak_only_of_the_rules_in_force(table, stage):
    hero = f"/heroes/{stage.ash}/"
    table.gm.patch(hero, trouble="Unlucky")
    stage.adjust(favor=-3)
    stage.roll(10)
    places = ("play", "dashboard", "heroes", "quests", "history")
    pages = [f"{table.path}/{place}/" for place in places] + [hero, f"{hero}ledger/", f"{hero}print/"]
    pages += [
        reverse("hero_dialog", args=[stage.ash, form]) for form in ("edge", "claim", "quest", "correct")
    ]
    pages += [reverse("hero_tools", args=[stage.ash]), reverse("hero_guide", args=[stage.ash, "concept"])]

    def found(*words):
        replies = [table.gm.browser.get(page) for page in pages]
        assert {reply.status_code for reply in replies} == {200}
        replies.append(table.owner.browser.get(pages[0]))
        return {word for word in words for reply in replies if word in reply.content.decode()}

    of_the_house = {"Reserves", "Push for", "Drawback", "the cap is", "banks re-rolls", "any pools"}
    of_the_book = {">Trouble<", "Troubles", "/facts/", "Facts and", "and Facts"}
    assert found(*of_the_house, *of_the_book) == of_the_book
    superheroes(table)
    assert found(*of_the_house, *of_the_book) == of_the_house
