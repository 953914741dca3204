import pytest

from scenes.lines import read_line
from tests.support.markup import words_of


@pytest.mark.parametrize(
    ("line", "name", "tier"),
    [
        ("trapdoor hidden 2", "trapdoor", 2),
        ("sniper (hidden) 2", "sniper", 2),
        ("spy, hidden, tier 2", "spy", 2),
        ("hidden archer 2", "hidden archer", 2),
        ("Hidden: archer 3", "archer", 3),
        ("[secret] archer", "archer", 1),
        ("spy - secret - 2", "spy", 2),
        ("sniper (hidden, tier 2)", "sniper", 2),
        ("pit 2 [HIDDEN]", "pit", 2),
        ("pit hidden slow burn 2", "pit", 2),
        ("Dark secret 2", "Dark secret", 2),
        ("Secret door", "Secret door", 1),
        ("key hidden under the mat 2", "key hidden under the mat", 2),
        ("pit *hidden* 2", "pit *hidden*", 2),
        ("pit hiden 2", "pit hiden", 2),
        ("pit (GM only) 2", "pit (GM only)", 2),
        ("archer 2 hide", "archer", 2),
        ("archer tier 3 (private)", "archer", 3),
        ("archer 2, GM", "archer", 2),
    ],
)
def test_any_hint_of_a_secret_hides_it(line, name, tier):
    read = read_line(line)
    assert (read["name"], read["tier"], read["hidden"]) == (name, tier, True)


@pytest.mark.parametrize("name", ["Secretary", "Bear hide", "Private room", "Unhidden truth", "Level-2 ward"])
def test_other_words_do_not(name):
    assert read_line(f"{name} 2") == {"name": name, "tier": 2, "modifiers": [], "hidden": False}


def test_the_preview_is_what_the_line_then_makes(stage):
    line = "trapdoor hidden 2 one shot"
    preview = stage.gm.post(f"{stage.path}/circumstances/preview/", line=line)
    placed = stage.gm.post(f"{stage.path}/circumstances/", line=line)
    assert preview == {"name": "trapdoor", "tier": 2, "modifiers": ["one_shot"], "hidden": True}
    assert preview.items() <= placed.items()
    assert stage.owner.get(f"{stage.path}/")["circumstances"] == []


def test_the_page_says_what_is_wrong_with_a_line(stage):
    reading = stage.gm.browser.get(f"{stage.path}/line/", {"line": "Room 101"})
    assert "If 101 is part of the name" in words_of(reading.content.decode())


def test_a_name_with_such_a_word_can_still_be_public(stage):
    path = f"{stage.path}/circumstances/"
    assert not stage.gm.post(path, line="Secret door 2", hidden=False)["hidden"]
    ledge = stage.owner.post(path, line="Hidden ledge", hero=stage.ash)
    assert (ledge["name"], ledge["hidden"]) == ("Hidden ledge", False)
