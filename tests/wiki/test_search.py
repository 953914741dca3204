import pytest

from boonkeeper.screens.search.excerpts import excerpt
from campaign.search import searchable
from heroes.models import Quest
from tests.support.markup import words_of
from tests.transfer.files import exported, imported
from tests.world.cast import accepted, hero_of, note


def search(table, person, words):
    return person.get(f"{table.path}/search/", q=words)


def titles(table, person, words):
    return [hit["title"] for hit in search(table, person, words)["notes"]]


def offered(table, person, letters, kind=""):
    return person.browser.get(f"{table.path}/find/{kind}", {"q": letters}).content.decode()


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Élodie", "elodie"),
        ("E\u0301lodie", "ÉLODIE"),
        ("Ὀδυσσεύς", "οδυσσευσ"),
        ("Søren of Łódź", "soren of lodz"),
        ("Ærin’s Straße", "aerin's strasse"),
        ("O'Brien", "obrien"),
        ("Nguyễn Đức", "nguyen duc"),
        ("İstanbul, Diyarbakır", "istanbul diyarbakir"),
        ("שָׁלוֹם", "שלום"),
        ("مُحَمَّد", "محمد"),
        ("ﾄﾞﾗｺﾞﾝ", "ドラゴン"),
        ("**Red**—Gate!", "red gate"),
        ("soft\u00adhyphen", "softhyphen"),
    ],
)
def test_case_accents_and_punctuation_make_no_difference(written, typed):
    assert searchable(written) == searchable(typed)


@pytest.mark.parametrize(("one", "other"), [("कम", "काम"), ("カラス", "ガラス"), ("🐉", "🐺")])
def test_what_is_part_of_the_spelling_still_does(one, other):
    assert searchable(one) != searchable(other)


def test_one_search_covers_pages_facts_and_history_in_any_script(table):
    note(table, "Rumours", text="They speak of Ὀδυσσεύς")
    note(table, "Ὀδυσσεύς")
    accepted(table, statement="Ὀδυσσεύς never came home")
    found = search(table, table.other, "ΟΔΥΣΣΕΥΣ")
    assert [hit["title"] for hit in found["notes"]] == ["Ὀδυσσεύς", "Rumours"]
    assert (len(found["facts"]), len(found["history"])) == (1, 3)
    assert not any(search(table, table.other, "%").values())
    assert table.other.list(f"{table.path}/history/", q="%") == []


@pytest.mark.parametrize("typed", ['"red gate"', "“Red Gate”", '"red gate', "«red, gate»"])
def test_quoted_words_are_a_phrase(table, typed):
    note(table, "Together", text="By the *Red*\nGate.")
    note(table, "Apart", text="The gate is red.")
    assert titles(table, table.owner, typed) == ["Together"]
    assert titles(table, table.owner, "red gate") == ["Apart", "Together"]


def test_titles_and_other_names_rank_first(table):
    note(table, "A rumour", text="Élodie sings.")
    note(table, "The house of Élodie")
    note(table, "The Lark", aliases=["Élodie"])
    note(table, "Élodie Marsh", text="She sings.")
    assert titles(table, table.owner, "elodie") == [
        "The Lark",
        "Élodie Marsh",
        "The house of Élodie",
        "A rumour",
    ]
    assert titles(table, table.owner, "elodie sings") == ["Élodie Marsh", "A rumour"]


def test_an_ended_scene_is_found_and_its_gm_note_only_by_the_gm(table):
    scene = table.gm.post(f"{table.path}/scenes/", title="Low tide", description="A café", gm_note="Quokka")[
        "id"
    ]
    assert search(table, table.owner, "cafe")["scenes"] == []
    table.gm.post(f"/scenes/{scene}/start/")
    table.gm.post(f"/scenes/{scene}/end/")
    hit = {"id": scene, "title": "Low tide", "status": "ended", "excerpt": "A café"}
    assert search(table, table.owner, "cafe")["scenes"] == [hit]
    assert search(table, table.owner, "quokka")["scenes"] == []
    assert search(table, table.gm, "quokka")["scenes"][0]["excerpt"] == "A café Quokka"


def test_heroes_and_quests_are_found(table):
    hero = hero_of(table, table.owner, "Zoë").id
    table.gm.patch(f"/heroes/{hero}/", gm_note="Quokka")
    Quest.objects.create(
        campaign=table.campaign, hero_id=hero, name="Homecoming", goal="Open the **Red Gate**"
    )
    assert [hit["name"] for hit in search(table, table.other, "zoe")["heroes"]] == ["Zoë"]
    assert search(table, table.other, '"red gate"')["quests"][0]["excerpt"] == "Open the Red Gate"
    assert [len(search(table, person, "quokka")["heroes"]) for person in (table.gm, table.owner)] == [1, 0]
    page = table.other.browser.get(f"{table.path}/search/", {"q": "gate"}).content.decode()
    assert "Open the Red <mark>Gate</mark>" in page


def test_a_secret_is_found_only_by_those_who_were_told(table):
    secret = table.gm.post(f"/notes/{note(table, 'The Reeve')}/secrets/", text="He keeps a quokka.")["id"]
    table.gm.post(f"/secrets/{secret}/reveal/", to=[table.owner.member.id])
    assert search(table, table.owner, "quokka")["notes"][0]["excerpt"] == "He keeps a quokka."
    assert not any(search(table, table.other, "quokka").values())


def test_search_says_when_there_is_more(table):
    for number in range(21):
        note(table, f"Well {number}")
    found = search(table, table.owner, "well")
    assert (len(found["notes"]), found["more"]) == (20, ["notes"])


def test_an_excerpt_marks_the_words_as_they_were_typed():
    found = excerpt("ß" * 100 + " Große Straße, links", ["strasse"])
    assert (found.before, found.match, found.after) == ("…Große ", "Straße", ", links")


@pytest.mark.parametrize("before", ["", "A long road.\n\n" * 400])
def test_an_excerpt_shows_no_markup(before):
    text = "## Ways\n- [x] Ask ==**[[Old Mill#Cellar|the miller]]**==\n\n"
    text += "| a | b |\n|-|-|\n| `key` | [map](https://a.example) |"
    assert str(excerpt(before + text, ["miller"])).endswith("Ways Ask the miller a b key map")


def test_an_import_finds_what_an_older_file_folded_otherwise(table):
    note(table, "Élodie")
    accepted(table, statement="Élodie owns the Red-Gate")
    document = exported(table.gm, table.path)
    for entry in document["history"]:
        entry["words"] = entry["text"].lower()
    found = table.gm.get(f"{imported(table.gm, document)}/search/", q="elodie")
    assert [len(found[kind]) for kind in ("notes", "facts", "history")] == [1, 1, 3]


@pytest.mark.parametrize("kind", ["", "links/", "pages/"])
def test_a_secret_page_is_offered_exactly_as_a_missing_one(table, kind):
    before = [offered(table, table.other, letters, kind) for letters in ("", "vau", "The Vault")]
    note(table, "The Vault", hidden=True, known_to=[table.owner.member.id])
    assert [offered(table, table.other, letters, kind) for letters in ("", "vau", "The Vault")] == before
    assert "The Vault" in words_of(offered(table, table.owner, "vau", kind))


def test_tags_are_offered_from_the_pages_that_one_can_see(table):
    note(table, "Docks", tags=["Harbour"])
    note(table, "The Vault", hidden=True, tags=["harrowing"])
    assert words_of(offered(table, table.owner, "har", "tags/")) == "Harbour"
    assert words_of(offered(table, table.gm, "har", "tags/")) == "Harbour harrowing"


def test_completion_offers_to_make_only_a_page_that_is_missing(table):
    note(table, "Old Mill")
    assert "Make the page" in offered(table, table.owner, "old", "links/")
    assert "Make the page" not in offered(table, table.owner, "old mill", "links/")
