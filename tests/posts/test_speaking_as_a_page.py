import pytest

from tests.moving import imports as wikis
from tests.posts.cast import entry_for, everywhere, places_with, post_of, reads, say
from tests.secrecy.looking import WORD, undo
from tests.transfer.files import exported, imported
from tests.world.cast import note


def speaker(table, entry, person=None):
    return entry_for(table, person or table.owner, entry)["data"]["speaker"]


def links_to(table, person, page):
    return f'href="/notes/{page}/"' in person.browser.get(f"{table.path}/posts/thread/").text


def test_a_page_speaks_under_its_title_and_appears_in_that_scene(table, stage):
    reeve = note(table, "The Reeve")
    entry = table.gm.post(f"{stage.path}/narration/", text="Papers.", note=reeve)
    assert entry["text"] == "Greta, as The Reeve, says: “Papers.”"
    assert links_to(table, table.owner, reeve)
    assert [each["scene"] for each in table.owner.list(f"/notes/{reeve}/appearances/")] == [stage.id]
    assert "Papers." in reads(table.owner, f"/notes/{reeve}/said/")
    table.gm.patch(f"/notes/{reeve}/", title="The Mayor")
    assert speaker(table, entry) == "The Mayor"


def test_a_secret_page_is_someone_for_as_long_as_it_is_secret(table):
    page = note(table, WORD, hidden=True)
    entry = say(table, table.gm, "Who goes there?", note=page)
    assert entry["data"] == {"text": "Who goes there?", "post": entry["data"]["post"], "speaker": "Someone"}
    assert table.owner.get(post_of(entry))["note"] is None
    assert table.gm.get(post_of(entry))["note"] == page
    assert f"really {WORD}" in reads(table.gm, f"{table.path}/feed/")
    assert places_with(WORD, everywhere(table, table.owner)) == set()
    assert not links_to(table, table.owner, page)

    table.gm.post(f"/notes/{page}/reveal/")
    assert speaker(table, entry) == WORD
    undo(table, say(table, table.gm, "Never mind.", note=page)["seq"])
    assert places_with(WORD, everywhere(table, table.owner))

    table.gm.post(f"/notes/{page}/hide/")
    found = everywhere(table, table.owner)
    assert places_with(WORD, found) == set()
    assert places_with("Who goes there?", found) == found.keys()
    assert table.owner.list(f"{table.path}/history/", q=WORD) == []


def test_a_speaker_follows_a_page_that_an_import_or_an_action_on_many_changes(table):
    vault = {"Reeve.md": "Gruff.", "Inn.md": "Warm."}
    wikis.imported(table, vault)
    ids = {title: page["id"] for title, page in wikis.pages(table).items()}
    entry = say(table, table.gm, "Papers.", note=ids["Reeve"])
    names = [speaker(table, entry)]
    for change in (
        lambda: wikis.imported(table, vault, "hidden=false"),
        lambda: undo(table),
        lambda: table.gm.post(f"{table.path}/notes/reveal/", ids=list(ids.values())),
        lambda: table.gm.post(f"{table.path}/notes/hide/", ids=list(ids.values())),
    ):
        change()
        names.append(speaker(table, entry))
    assert names == ["Someone", "Reeve", "Someone", "Reeve", "Someone"]


def test_only_the_player_who_knows_a_page_learns_that_it_spoke(table):
    page = note(table, WORD, hidden=True, known_to=[table.owner.member.id])
    aloud = say(table, table.gm, note=page)
    to_both = say(table, table.gm, note=page, to=[table.owner, table.other])
    to_one = say(table, table.gm, note=page, to=[table.owner])
    assert [speaker(table, each) for each in (aloud, to_both, to_one)] == ["Someone", "Someone", WORD]
    assert table.owner.get(post_of(aloud))["note"] == page
    assert places_with(WORD, everywhere(table, table.other)) == set()


def test_a_mask_hides_a_page_that_the_table_can_read_until_it_comes_off(table, stage):
    reeve = note(table, "The Reeve")
    first, second, plain = (
        table.gm.post(f"{stage.path}/narration/", text="Halt.", mask="A rider", **page)
        for page in ({"note": reeve}, {"note": reeve}, {})
    )

    def told_of(entry):
        post = table.owner.get(post_of(entry))
        return {name: post[name] for name in post.keys() - {"id", "version", "entry"}}

    assert told_of(first) == told_of(plain)
    assert table.owner.list(f"/notes/{reeve}/appearances/") == []
    assert "Halt." not in reads(table.owner, f"/notes/{reeve}/said/")
    assert not links_to(table, table.owner, reeve)
    assert len(table.gm.list(f"/notes/{reeve}/appearances/")) == 1
    assert table.gm.refused(f"{post_of(plain)}unmask/") == (422, "not_hidden")

    table.gm.post(f"{post_of(first)}unmask/")
    assert [speaker(table, each) for each in (second, plain)] == ["A rider (The Reeve)", "A rider"]
    assert links_to(table, table.owner, reeve)
    undo(table)
    assert places_with("Reeve", {"history": str(table.history(table.owner))}) == set()
    assert table.owner.list(f"/notes/{reeve}/appearances/") == []


def test_the_gm_is_offered_the_scenes_cast_and_can_search_the_rest(table, stage):
    reeve, _ = note(table, "The Reeve"), [note(table, f"Guard {number}") for number in range(7)]
    table.gm.patch(f"{stage.path}/", cast_notes=[reeve])
    assert reads(table.gm, f"{table.path}/posts/speakers/") == "Who speaks The Reeve No page"
    assert reads(table.gm, f"{table.path}/posts/speakers/?q=guard+0") == "Who speaks Guard 0 No page"


def test_after_an_import_a_post_still_follows_its_own_page(table):
    entry = say(table, table.gm, "Halt.", note=note(table, "The Reeve"), mask="A rider")
    copy = imported(table.outsider, exported(table.gm, table.path))
    [post] = table.outsider.list(f"{copy}/posts/")
    table.outsider.patch(f"/notes/{post['note']}/", title="The Mayor")
    table.outsider.post(f"/posts/{post['id']}/unmask/")
    table.outsider.patch(f"/posts/{post['id']}/", text="Pass.")
    [told] = table.outsider.list(f"{copy}/history/", kind="narration")
    assert told["text"] == "Greta, as A rider (The Mayor), says: “Pass.”"
    assert entry_for(table, table.owner, entry) == entry


@pytest.mark.parametrize("gm_note", ["", "He lies."])
def test_a_player_who_removes_a_page_that_spoke_does_not_learn_whether_it_held_a_secret(
    table, stage, gm_note
):
    page = table.owner.post(f"{table.path}/notes/", title="The Reeve")["id"]
    table.gm.patch(f"/notes/{page}/", gm_note=gm_note)
    entry = table.gm.post(f"{stage.path}/narration/", text="Papers.", note=page)
    undo(table, say(table, table.gm, "Never mind.", note=page)["seq"])
    table.owner.delete(f"/notes/{page}/")
    assert speaker(table, entry) == "Someone"
    assert "as The Reeve" not in str(table.history(table.owner))
    undo(table)
    assert speaker(table, entry) == "The Reeve"
