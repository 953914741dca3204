import pytest

from campaign.recording.recorder import record
from tests.frameworks.cast import Game
from tests.posts.cast import entry_for, everywhere, places_with, post_of, reads, say
from tests.secrecy.looking import undo
from tests.support.heroes import id_of, ready
from tests.support.live import OpenPages
from tests.support.table import Table
from tests.world.cast import note


def test_a_post_between_scenes_starts_nothing(table):
    entry = say(table, table.owner, "The road is long.\n\nWe *walk* it.")
    assert (entry["kind"], entry["scene"], entry["session"]) == ("narration", None, 0)
    assert table.gm.list(f"{table.path}/sessions/") == table.gm.list(f"{table.path}/scenes/") == []
    page = table.other.browser.get(f"{table.path}/posts/").text
    assert "<p>The road is long.</p>" in page
    assert "<p>We <em>walk</em> it.</p>" in page


def test_a_scenes_narration_reads_as_it_always_has(stage):
    entry = stage.owner.post(f"{stage.path}/narration/", text="Rain.")
    assert (entry["text"], entry["data"]["text"]) == ("Olive narrates: “Rain.”", "Rain.")


def test_narration_that_has_no_row_still_shows(table):
    with record(table.owner.member) as act:
        act.log("narration", "Olive narrates: “Old rain.”", data={"text": "Old rain."})
    found = everywhere(table, table.owner)
    assert places_with("Old rain.", found) == found.keys() - {"posts/"}
    assert "Correct entry" not in table.owner.browser.get(f"{table.path}/posts/").text


def test_a_player_speaks_as_their_own_hero_only(table):
    ash = id_of(ready(table))
    entry = say(table, table.owner, "Stay close.", hero=ash)
    assert (entry["text"], entry["heroes"]) == ("Olive, as Ash, says: “Stay close.”", [ash])
    assert f'href="/heroes/{ash}/"' in table.other.browser.get(f"{table.path}/feed/").text
    assert "Stay close." in reads(table.other, f"/heroes/{ash}/said/")
    assert table.other.refused(f"{table.path}/narration/", text="I yield.", hero=ash)[0] == 403
    assert say(table, table.gm, hero=ash)["data"]["speaker"] == "Ash"


@pytest.mark.parametrize("field", ["hero", "character"])
def test_or_as_their_character(db, field):
    game = Game()
    entry = say(game, game.owner, **{field: game.wren})
    assert (entry["data"]["speaker"], entry["data"]["character"], entry["heroes"]) == ("Wren", game.wren, [])
    assert f'href="/characters/{game.wren}/"' in game.other.browser.get(f"{game.path}/feed/").text
    assert game.other.refused(f"{game.path}/narration/", text="No.", **{field: game.wren})[0] == 403


def test_bad_input_gets_a_reason_and_changes_nothing(table):
    ash, page, path = id_of(ready(table)), note(table), f"{table.path}/narration/"
    elsewhere = Table(prefix="Far ")
    for body in (
        {"text": " "},
        {"text": "x" * 10_001},
        {"to": []},
        {"to": None},
        {"to": [table.gm.member.id]},
        {"to": [table.owner.member.id, elsewhere.owner.member.id]},
        {"hero": id_of(ready(elsewhere))},
        {"note": note(elsewhere)},
        {"character": ash},
        {"hero": ash, "note": page},
        {"hero": ash, "mask": "A rider"},
    ):
        assert table.gm.refused(path, **{"text": "Rain.", **body})[0] == 400, body
    assert table.owner.refused(path, text="Rain.", mask="The king")[0] == 403


def test_a_player_who_tries_a_page_does_not_learn_whether_it_exists(table):
    pages = (note(table), note(table, "The cult", hidden=True), 10**6)
    replies = [
        table.owner.send("POST", f"{table.path}/narration/", {"text": "I", "note": each}) for each in pages
    ]
    assert {(reply.status_code, reply.text) for reply in replies} == {(403, replies[0].text)}


def test_a_correction_shows_everywhere_and_can_be_undone(table):
    inn = note(table, "The inn")
    entry = say(table, table.owner, "Meet at dusk.")
    pages = OpenPages(table)
    phone = pages.open(table.other, f"{table.path}/posts/")
    everywhere(table, table.other)

    table.owner.patch(post_of(entry), text="Meet at dawn, at [[The inn]].")
    found = everywhere(table, table.other)
    assert places_with("Meet at dawn", found) == found.keys()
    assert places_with("dusk", found) == set()
    assert "· corrected" in found["posts"]
    assert "Meet at dawn" in "".join(pages.news()[phone].values())
    assert "Meet at dawn" in reads(table.other, f"/notes/{inn}/said/")
    hits = [len(table.other.list(f"{table.path}/history/", q=word)) for word in ("dawn", "dusk")]
    assert hits == [1, 0]

    undo(table, person=table.owner)
    assert entry_for(table, table.other, entry) == entry
    assert places_with("dawn", everywhere(table, table.other)) == set()


def test_a_correction_from_a_stale_form_is_a_conflict(table):
    post = post_of(say(table, table.owner))
    version = table.owner.get(post)["version"]
    table.owner.patch(post, text="Sleet.", version=version)
    assert table.owner.refused(post, "PATCH", text="Snow.", version=version) == (409, "stale_version")
    entries = len(table.history())
    table.owner.patch(post, text="Sleet.")
    assert len(table.history()) == entries


def test_an_undone_post_is_gone(table):
    entry = say(table, table.owner, "Too soon.")
    undo(table, person=table.owner)
    assert table.owner.refused(post_of(entry), "PATCH", text="Now.")[0] == 404
    assert "Too soon." not in reads(table.other, f"{table.path}/posts/")


def test_the_page_opens_at_the_first_unread_post_and_pages_both_ways(table, monkeypatch):
    monkeypatch.setattr("boonkeeper.posts.thread.STEP", 2)
    monkeypatch.setattr("boonkeeper.posts.thread.LONGEST", 3)
    seqs = [say(table, table.owner, f"Post {number}.")["seq"] for number in range(8)]
    table.other.post(f"{table.path}/unread/", posts=seqs[2])

    def shown(person, query=""):
        thread = person.browser.get(f"{table.path}/posts/{query}").context["thread"]
        return [line.entry.seq for line in thread.lines], thread.first_new, thread.earlier, thread.later

    assert shown(table.other) == (seqs[3:6], seqs[3], seqs[1], seqs[6])
    assert shown(table.owner) == (seqs[6:], None, seqs[4], None)
    assert shown(table.owner, f"?start={seqs[0]}") == (seqs[:3], None, None, seqs[3])


def test_a_card_is_pinned_above_a_short_line_but_not_above_a_long_post(table, stage):
    def pinned():
        passages = table.other.browser.get(f"{table.path}/play/").context["passages"]
        return [passage.shape for passage in passages if passage.pinned]

    stage.roll(20, settle=True)
    post = post_of(table.gm.post(f"{stage.path}/narration/", text="It opens."))
    assert pinned() == ["roll"]
    table.gm.patch(post, text="It opens. " * 30)
    assert pinned() == []


def test_undoing_a_corrected_post_does_not_bring_its_first_text_back(table):
    entry = say(table, table.gm, "The butler did it.")
    table.gm.patch(post_of(entry), text="Someone did it.")
    chain = [table.history()[0]["seq"]]
    undone = table.gm.post(f"{table.path}/history/{entry['seq']}/undo-chain/", chain=chain)
    assert undone["text"] == "Greta undoes: Greta writes: “…”"
    assert places_with("butler", everywhere(table, table.owner)) == set()
    assert table.owner.list(f"{table.path}/history/", q="butler") == []


def test_the_page_leaves_the_bookkeeping_out_of_a_scenes_end(table, stage):
    table.gm.post(f"/heroes/{stage.bo}/harm/", kind="blood", amount=4)
    table.gm.post(f"{stage.path}/end/")
    assert "Favor" in table.history()[0]["text"]
    thread = reads(table.owner, f"{table.path}/posts/thread/")
    assert "The scene “The gate” ends; Bo is owed First Aid for Wounds." in thread
    assert "Favor" not in thread
