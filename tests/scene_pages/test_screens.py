"""What the dashboard, a page, a sheet and an ended scene show of one another."""

from functools import partial

import pytest

from campaign.models import Member
from scenes.templatetags.scene_pages import with_short_names
from tests.scene_pages.world import TERMS, write
from tests.secrecy.looking import WORD


def shown(person, path):
    response = person.browser.get(path)
    assert response.status_code == 200
    return response.text


def test_the_dashboard_lists_the_secrets_that_are_left_to_tell(stage):
    table, gm = stage.table, stage.gm
    reeve, rider, absent = (write(table, title) for title in ("Reeve", "Rider", "Absent"))
    texts = {"Untold": reeve, "Half-told": reeve, "Old news": reeve, "Spurs": rider, "Elsewhere": absent}
    ids = {text: gm.post(f"/notes/{page}/secrets/", text=text)["id"] for text, page in texts.items()}
    gm.post(f"/secrets/{ids['Old news']}/reveal/")
    gm.post(f"/secrets/{ids['Half-told']}/reveal/", to=[stage.owner.member.id])
    stage.next_scene()
    gm.patch(f"{stage.path}/", cast_notes=[reeve])
    stage.challenge("Rider", note=rider, pain=4)

    def listed():
        html = shown(gm, f"{table.path}/dashboard/")
        return [text for text, secret in ids.items() if f'id="untold-{secret}"' in html]

    assert listed() == ["Untold", "Half-told", "Spurs"]
    # It keeps its place for the rest of the scene.
    gm.post(f"/secrets/{ids['Untold']}/reveal/")
    assert listed() == ["Untold", "Half-told", "Spurs"]
    assert shown(gm, f"{stage.path}/pages/").count("is-told") == 1


def test_the_picker_finds_a_page_by_any_of_its_names(stage):
    write(stage.table, "The Reeve", aliases=["Old Hob"])
    write(stage.table, "The mill")
    found = shown(stage.gm, f"{stage.path}/pages/add/?q=HOB")
    assert ("The Reeve" in found, "The mill" in found) == (True, False)
    assert "The mill" in shown(stage.gm, f"{stage.path}/pages/add/")


def test_the_picker_says_which_pages_are_secret(stage):
    write(stage.table, "The Reeve", hidden=True)
    write(stage.table, "The mill")
    marked = ["Secret</span>" in shown(stage.gm, f"{stage.path}/pages/add/?q={q}") for q in ("reeve", "mill")]
    assert marked == [True, False]


@pytest.mark.parametrize("offer", ["find/?q=war", "find/links/?q=war", "find/?q="])
def test_a_page_in_the_scene_is_offered_first_to_those_who_know_that_it_is_there(stage, offer):
    titles = ["The Harbour Warden", *(f"Ward {number}" for number in range(9))]
    warden, *_ = (write(stage.table, title) for title in titles)
    path = f"{stage.table.path}/{offer}"

    def first(person):
        html = shown(person, path)
        return min((title for title in titles if title in html), key=html.index)

    before = shown(stage.owner, path)
    assert "Warden" not in before
    stage.gm.post(f"{stage.path}/notes/", note=warden, hidden=True)
    assert (first(stage.gm), shown(stage.owner, path)) == ("The Harbour Warden", before)
    stage.gm.post(f"{stage.path}/notes/", note=warden, hidden=False)
    assert first(stage.owner) == "The Harbour Warden"
    stage.next_scene()
    assert shown(stage.owner, path).count("Warden") == 0


def test_a_challenges_form_starts_from_its_page(stage):
    reeve = write(stage.table, "The Reeve", opposition=TERMS)
    form = shown(stage.gm, f"{stage.path}/new-challenge/?note={reeve}")
    assert 'value="The Reeve"' in form
    assert 'name="wedges" value="4"' in form
    assert stage.gm.browser.get(f"{stage.path}/new-challenge/?note=x").status_code == 400


def test_an_ended_scene_keeps_its_words_and_only_the_gm_reads_the_note(stage):
    reeve = write(stage.table, "The Reeve")
    stage.gm.patch(f"{stage.path}/", description="Rain on [[The Reeve]].", gm_note=WORD, cast_notes=[reeve])
    stage.gm.post(f"{stage.path}/narration/", text="The lamps gutter.")
    stage.challenge(WORD, pain=4, hidden=True)
    stage.gm.post(f"{stage.path}/end/")
    for_gm, for_player = (shown(person, f"{stage.path}/") for person in (stage.gm, stage.other))
    for words in ("Rain on", f'data-note="{reeve}"', "The lamps gutter."):
        assert words in for_player
    assert (for_gm.count(WORD), for_player.count(WORD)) == (2, 0)
    assert WORD in shown(stage.gm, f"{stage.path}/prep/")


def test_a_kith_or_location_boon_links_to_its_page(stage):
    titles = ("Mother Gull", "The loft", "Sabre", "Hob")
    pages = {title: write(stage.table, title) for title in titles}
    pages["Lair"] = write(stage.table, "Lair", hidden=True)
    give = partial(stage.gm.post, f"/heroes/{stage.ash}/boons/", gift=True)
    give(name="mother gull, a fence", kind="contact")
    give(name="The loft", kind="location", tier=1)
    give(name="Lair", kind="location", tier=1)
    give(name="My uncle", kind="contact", description="[[Hob]] raised me.")
    stage.boon(name="Sabre")
    stage.gm.patch(f"/notes/{pages['The loft']}/", title="The attic")

    def linked(person):
        sheet = shown(person, f"/heroes/{stage.ash}/")
        return {title for title, page in pages.items() if f'class="chip" href="/notes/{page}/"' in sheet}

    assert linked(stage.owner) == {"Mother Gull", "The loft", "Hob"}
    assert linked(stage.gm) == {"Mother Gull", "The loft", "Hob", "Lair"}
    assert "/notes/new/?title=Lair" in shown(stage.owner, f"/heroes/{stage.ash}/")


def test_a_page_lists_its_scenes_its_rolls_and_whose_kith_it_is(stage):
    reeve = write(stage.table, "The Reeve", opposition=TERMS | {"risk": "safe"})
    stage.gm.post(f"/heroes/{stage.ash}/boons/", name="The Reeve", kind="contact", gift=True)
    stage.roll(3, challenge=stage.challenge("The Reeve", note=reeve), intent="Bluff him", settle=True)
    stage.next_scene()
    stage.roll(challenge=stage.challenge("A rider", note=reeve), intent="Unhorse him", settle=True)

    for_gm, for_player = (shown(person, f"/notes/{reeve}/") for person in (stage.gm, stage.other))
    for words in ("The gate", "Bluff him", "Failure × 1", f"/heroes/{stage.ash}/#boon-"):
        assert words in for_player
    for words in ("The yard", "A rider", "Unhorse him"):
        assert (words in for_gm, words in for_player) == (True, False)
    assert f"/notes/{reeve}/" not in shown(stage.other, f"{stage.table.path}/play/scene/")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Olive Ames", "Otto"], ["Olive", "Otto"]),
        (["Ann Lee", "Ann Moss", "Bo Tan"], ["Ann L", "Ann M", "Bo"]),
        (["Player 1", "Player 2"], ["Player 1", "Player 2"]),
        (["Ann Lee", "Ann Low"], ["Ann Lee", "Ann Low"]),
    ],
)
def test_no_two_players_buttons_read_alike(names, short):
    assert [name for _, name in with_short_names([Member(name=name) for name in names])] == short
