from html import unescape

import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from boonkeeper.screens.chronicle.recap import escape
from tests.support.play import Stage


def recap(table, **query):
    response = table.gm.send("GET", f"{table.path}/recap/", query, headers={"Accept": "text/markdown"})
    assert (response.status_code, response["Content-Type"]) == (200, "text/markdown; charset=utf-8")
    return response.text


def test_a_recap_tells_rolls_and_narration_once_under_their_scene(table):
    stage = Stage(table)
    roll = stage.roll(20, intent="Pick the lock")
    table.owner.post(f"/rolls/{roll['id']}/settle/", narration="It clicks")
    table.owner.post(f"/rolls/{roll['id']}/narration/", text="A dog barks")
    text = recap(table, session=1)
    assert text.startswith("# The Salt Road\n\n## Play session 1\n\n### The gate\n")
    assert [text.count(words) for words in ("Pick the lock", "It clicks", "> A dog barks")] == [1, 1, 1]


def test_the_gms_own_recap_holds_no_secret_and_nothing_undone(table):
    stage = Stage(table)
    stage.circumstance(name="Zorblat trap", hidden=True)
    stage.roll(20, intent="Zorblat plot", hidden=True, person=table.gm)
    prepared = table.gm.post(f"{table.path}/scenes/", title="Zorblat lair")["id"]
    mistake = table.gm.post(f"{stage.path}/narration/", text="Zorblat mistake")["seq"]
    table.gm.post(f"{table.path}/history/{mistake}/undo/")
    assert "Zorblat" not in recap(table)
    assert recap(table, scene=prepared) == recap(table, scene=prepared + 99)


def test_a_recap_can_be_of_one_scene_and_be_downloaded(table):
    stage = Stage(table)
    stage.next_scene()
    text = recap(table, scene=stage.id)
    assert "The yard" in text
    assert "The gate" not in text
    file = table.owner.browser.get(f"{table.path}/recap/download/", {"scene": stage.id})
    assert file.text == text
    assert file["Content-Disposition"] == f'attachment; filename="recap-scene-{stage.id}.md"'


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("a1 \n#*_-+=.)([]!<>&;`~|\\:/", min_size=1).filter(str.strip))
def test_typed_text_never_becomes_markup(typed):
    html = MarkdownIt("commonmark").enable("strikethrough").render(escape(typed))
    assert html.count("<") == 2
    assert unescape(strip_tags(html)).strip() == " ".join(typed.split())


def test_luck_counts_each_roll_as_it_first_fell(table):
    stage = Stage(table)
    stage.roll(25, settle=True)
    failed = stage.roll(12)
    table.owner.post(
        f"/rolls/{failed['id']}/reroll/", faces={"power": [12], "precision": [9], "possibility": [8]}
    )
    stage.roll(20, hero=stage.bo, hidden=True)
    ash, bo = table.owner.get(f"{table.path}/luck/")["results"]
    assert (ash["rolls"], ash["actual"]["critical_success"], ash["actual"]["failure"]) == (2, 1, 1)
    assert sum(ash["expected"].values()) == pytest.approx(2)
    assert ash["recent"][0]["chance"] == pytest.approx(551 / 960)
    assert bo["rolls"] == 0
    assert "in <b>1</b> of 2 rolls" in table.owner.browser.get(f"{table.path}/luck/").text


def test_the_recaps_page_shows_what_its_markdown_says(table):
    stage = Stage(table)
    table.gm.post(f"/scenes/{stage.id}/narration/", text="2d6*10 drops of rain\n\n<b>falls</b>")
    page = table.owner.browser.get(f"{table.path}/recap/", {"scene": stage.id}).text
    drawn = page.partition('<article class="card prose recap">')[2].partition("</article>")[0]
    read = MarkdownIt().render(recap(table, scene=stage.id).partition("\n")[2])
    assert "<p>&lt;b&gt;falls&lt;/b&gt;</p>" in drawn
    assert "".join(unescape(strip_tags(drawn)).split()) == "".join(unescape(strip_tags(read)).split())
