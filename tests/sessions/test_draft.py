import pytest

from tests.secrecy import reveals
from tests.secrecy.looking import WORD
from tests.sessions.evening import TOLD, UNSEEN
from tests.support.table import Table

DRAFT = """\
The story follows [[Ash]] and [[Bo]] through “The gate” and “The counting house”.
They overcome “The gate guards” and “The strongroom”.
Ash completes the Quest “Find the ledger”.

## The gate

**Where:** [[Brinegate]]
**Who and what:** [[The Reeve]], The gate guards

Dusk, and the last carts are queueing under the walls of [[Brinegate]].

The gate is already half shut. A man with a wet ledger is counting heads.

**The Reeve:** Two more, is it? The toll doubled at noon.

**Ash:** Then we arrived at eleven. Check your book.

*Ash tries “Bluff our way through” against The gate guards: a success, and the challenge is overcome.*
He licks his pencil, and waves us on.

## The counting house

**Where:** Above the salt market
**Who and what:** The strongroom

One lamp, forty ledgers, and a dog asleep against the strongroom door.

**Otto:** I think the dog is only pretending.

*Ash tries “Put a shoulder to it” against The strongroom: a critical success, and the challenge is overcome.*
The frame gives before the lock does.

A secret comes out about [[The Reeve]]: The Reeve sold the salt to both armies.

The table learns of [[The white mule]]: It knows the old road.

Boots on the stair, a great many of them.

The lamp goes out, and [[The Reeve]] says your names.

## What changed

- Ash takes up the Quest “Find the ledger”.
- Bo takes up the Quest “Bring my sister home”.
- Bo takes 1 Wound (the dog).
- Ash gains the Prop The second ledger (tier 2).
- Ash completes the Quest “Find the ledger”; Ash gains 5 xp.
- A thread is resolved: [[Who burned the salt barn?]]"""


def recap(table, **query):
    return table.gm.send("GET", f"{table.path}/recap/", query).text


def wherever_it_is_read(table, evening, words):
    """All that a player can get of the summary."""
    player, reeve = table.other, f"/notes/{evening.reeve}"
    pages = [f"{evening.path}/", f"{evening.path}/write/", f"{reeve}/mentions/"]
    pages += [f"{table.path}/{name}" for name in ("home/", "sessions/", "story/", "story/download/")]
    found = player.get(f"{table.path}/search/", q=words)["sessions"]
    conflict = player.send("PATCH", f"{evening.path}/", {"summary": "Mine", "version": 0})
    assert conflict.status_code == 409
    replies = [player.get(f"{evening.path}/"), player.list(f"{table.path}/sessions/"), found, conflict.json()]
    return "".join(player.browser.get(page).text for page in pages) + "".join(map(str, replies))


def test_an_evening_is_drafted_and_recapped_as_a_story(table, stage, evening):
    ending = {"quests": [evening.quest], "quest_xp": {evening.quest: 5}, "threads": [evening.thread]}
    table.gm.post(f"{evening.path}/end-evening/", scenes=[stage.id], **ending)
    table.owner.post(f"{table.path}/narration/", text="I sleep on the ledger.", hero=stage.ash)
    for reader in (table.gm, table.owner, table.other):
        assert reader.get(f"{evening.path}/")["draft"] == DRAFT

    story, books = recap(table), recap(table, bookkeeping="true")
    assert "### The gate\n\n*Brinegate · The Reeve, The gate guards*\n\nDusk, and the last carts" in story
    assert "**The Reeve:** Two more, is it?" in story
    assert story.endswith("### Between play sessions\n\n**Ash:** I sleep on the ledger.\n")
    # It failed, and was re-rolled.
    assert [line for line in story.splitlines() if "clerk's key" in line] == [
        "- Ash tries “Try the clerk's key” against The strongroom: a success."
    ]
    for bookkeeping in ("lost to the cap", "Ash pays 1 Favor", "12 against 16", "Similar Power"):
        assert (bookkeeping in story, bookkeeping in books) == (False, True)
    assert UNSEEN not in books
    assert TOLD in recap(table, scene=stage.id)


def test_what_is_hidden_or_undone_leaves_a_saved_summary_and_can_return(table, stage, evening):
    gm, draft = table.gm, table.gm.get(f"{evening.path}/")["draft"]
    written = f"We were lucky.\n\n{draft.replace('A secret comes out about', '**A secret comes out** about')}"
    table.owner.patch(f"{evening.path}/", summary=written)
    assert TOLD in wherever_it_is_read(table, evening, "armies")

    gm.post(f"/secrets/{evening.secret}/hide/")
    taking_back = table.history()[0]["seq"]
    gm.post(f"/notes/{evening.mule}/hide/")
    gm.post(f"/challenges/{evening.lock}/hide/")
    gm.post(f"{table.path}/history/{evening.closing}/undo/")
    read = wherever_it_is_read(table, evening, "armies")
    for gone in (TOLD, "white mule", "The strongroom", "Boots on the stair"):
        assert gone not in read
    assert table.other.get(f"{table.path}/search/", q="armies")["sessions"] == []
    summary = table.other.get(f"{evening.path}/")["summary"]
    assert summary.startswith("We were lucky.\n\nThe story follows")
    assert "only pretending.\n\n## What changed" in summary

    # Sending back what was read loses nothing, and nor does moving the campaign.
    table.other.patch(f"{evening.path}/", summary=summary, title="Two sets of books")
    file = gm.send("GET", f"{table.path}/export/").getvalue()
    moved = gm.api.post("/api/v1/campaigns/import/", file, "application/json").json()["id"]
    assert gm.list(f"/campaigns/{moved}/sessions/")[0]["summary"] == summary
    gm.post(f"{table.path}/history/{taking_back}/undo/")
    assert TOLD in table.other.get(f"{evening.path}/")["summary"]


def test_a_draft_that_was_open_in_an_editor_does_not_bring_back_what_was_taken_away(table, evening):
    draft = table.owner.get(f"{evening.path}/")["draft"]
    table.gm.post(f"/secrets/{evening.secret}/hide/")
    table.gm.post(f"{table.path}/history/{evening.closing}/undo/")
    summary = table.owner.patch(f"{evening.path}/", summary=f"{draft}\n\nWhat a night.")["summary"]
    assert summary.endswith("What a night.")
    assert TOLD not in summary
    assert "Boots on the stair" not in summary


def test_no_kind_of_reveal_stays_in_a_saved_summary_once_it_is_undone(table, stage, session):
    drafted = set()
    for planting in reveals.IN_GNOSIS:
        path, body = planting(stage)
        table.gm.post(path, **body)
        revealing = table.history()[0]["seq"]
        summary = f"{table.owner.get(session)['draft']}\n\nThe end."
        if WORD in table.owner.patch(session, summary=summary)["summary"]:
            drafted.add(planting)
        table.gm.post(f"{table.path}/history/{revealing}/undo/")
        assert WORD not in str(table.other.get(session)), planting.__name__
    assert drafted >= {reveals.roll, reveals.scene, reveals.note_on_a_hero, reveals.secret_of_a_page}


def test_a_hidden_page_no_longer_speaks_in_a_saved_summary(table, stage, session):
    page = table.gm.post(f"{table.path}/notes/", title="Zorblat")["id"]
    table.gm.post(f"{stage.path}/narration/", text="Good evening.", note=page)
    assert "Zorblat" in table.gm.patch(session, summary=f"{table.gm.get(session)['draft']}\n\nFin")["summary"]
    table.gm.post(f"/notes/{page}/hide/")
    assert "Zorblat" not in str(table.other.get(session))


def test_a_draft_that_is_saved_unchanged_goes_on_following_play(table, stage, session):
    table.owner.patch(session, summary=table.owner.get(session)["draft"].replace("\n", "\r\n"), title="Rain")
    table.gm.post(f"{stage.path}/narration/", text="Later, it pours.")
    assert table.owner.get(session)["summary"] == ""
    assert "Later, it pours." in table.owner.browser.get(session).text


def test_typed_words_stay_as_typed_in_a_draft(table, stage, session):
    table.gm.patch(f"{stage.path}/", title="*The* <b>gate</b>")
    table.gm.post(f"{stage.path}/narration/", text="```\nAn unclosed fence")
    stage.roll(20, intent="Take 2d6*10 gold, and 1d4*5 rats")
    page = table.owner.browser.get(session).text
    assert "*The* &lt;b&gt;gate&lt;/b&gt;</h2>" in page
    assert "<p>Ash tries “Take 2d6*10 gold, and 1d4*5 rats”: a success.</p>" in page
    assert "<b>" not in table.owner.browser.get(f"{table.path}/story/download/").text


def test_a_roll_that_is_finished_next_time_is_told_once_as_it_ended(table, stage, session):
    roll = stage.roll(12, intent="Hold the door")
    table.gm.post(f"{table.path}/sessions/")
    table.owner.post(
        f"/rolls/{roll['id']}/reroll/", faces={"power": [8], "precision": [6], "possibility": [4]}
    )
    assert "“Hold the door”: a success." in table.gm.get(session)["draft"]
    assert recap(table).count("Hold the door") == 1


def test_a_split_party_is_told_one_scene_after_the_other(table, stage, session):
    other = table.gm.post(f"{table.path}/scenes/", title="The well", start=True)["id"]
    for scene, words in ((stage.id, "One."), (other, "Three."), (stage.id, "Two."), (other, "Four.")):
        table.gm.post(f"/scenes/{scene}/narration/", text=words)
    assert table.gm.get(session)["draft"].endswith("One.\n\nTwo.\n\n## The well\n\nThree.\n\nFour.")


def test_a_check_is_told_once_as_the_referee_left_it(db):
    table = Table("frameworks")
    wren = table.owner.post(f"{table.path}/characters/", name="Wren")["id"]
    scene = table.gm.post(f"{table.path}/scenes/", title="The roof", start=True)["id"]
    body = {"character": wren, "score": "Sneak", "faces": [1, 2, 2], "intent": "Crawl past"}
    check = table.owner.post(f"/scenes/{scene}/checks/", **body)
    against_it = [{"name": f"Loose tile {number}", "kind": "penalty"} for number in range(4)]
    amended = table.gm.post(f"/checks/{check['id']}/amend/", custom=against_it)
    assert (check["success"], amended["success"]) == (True, False)
    recap = table.owner.api.get(f"/api/v1{table.path}/recap/").text
    assert (recap.count("Crawl past"), "“Crawl past”: a failure." in recap) == (1, True)


def test_checks_and_conditions_are_the_story_in_adventure_frameworks(db):
    table = Table("frameworks")
    wren = table.owner.post(f"{table.path}/characters/", name="Wren")["id"]
    scene = table.gm.post(f"{table.path}/scenes/", title="The roof", start=True)["id"]
    check = {"character": wren, "score": "Sneak", "faces": [1, 1, 2]}
    table.owner.post(f"/scenes/{scene}/checks/", intent="Crawl past", **check)
    table.owner.post(f"/scenes/{scene}/checks/", **check)
    table.gm.post(f"/scenes/{scene}/checks/", intent=UNSEEN, hidden=True, **check)
    table.gm.patch(f"/characters/{wren}/", markers={"destruction": 2})
    session = f"/sessions/{table.gm.list(f'{table.path}/sessions/')[0]['id']}/"
    assert table.owner.get(session)["draft"] == (
        "The story follows [[Wren]] through “The roof”.\n\n## The roof\n\n"
        "*Wren tries “Crawl past”: a success.*\n\n"
        "## What changed\n\n- Wren has 2 destruction markers and is Wounded."
    )
    assert "- Wren checks Sneak: a success." in recap(table)

    assert "clear_markers" in table.gm.browser.get(f"{session}evening/").text
    assert table.gm.refused(f"{session}end-evening/", xp=1, heroes=[1]) == (422, "wrong_system")
    table.gm.post(f"{session}end-evening/", clear_markers=[wren])
    assert table.gm.get(f"/characters/{wren}/")["conditions"] == []


def test_a_mask_that_is_put_back_on_names_nobody_in_a_saved_summary(table, stage, session):
    page = table.gm.post(f"{table.path}/notes/", title="The Reeve")["id"]
    rider = table.gm.post(f"{stage.path}/narration/", text="Halt.", note=page, mask="A rider")
    table.gm.post(f"/posts/{rider['data']['post']}/unmask/")
    unmasking = table.history()[0]["seq"]
    assert "Reeve" in table.gm.patch(session, summary=f"{table.gm.get(session)['draft']}\n\nFin")["summary"]
    table.gm.post(f"{table.path}/history/{unmasking}/undo/")
    assert "Reeve" not in str(table.other.get(session))


@pytest.mark.parametrize("gm_note", ["", "He lies."])
def test_a_removed_page_leaves_a_saved_summary_whether_or_not_it_held_a_secret(
    table, stage, session, gm_note
):
    page = table.owner.post(f"{table.path}/notes/", title="The Reeve")["id"]
    table.gm.patch(f"/notes/{page}/", gm_note=gm_note)
    table.gm.post(f"{stage.path}/narration/", text="Halt.", note=page)
    assert "Reeve" in table.gm.patch(session, summary=f"{table.gm.get(session)['draft']}\n\nFin")["summary"]
    table.owner.delete(f"/notes/{page}/")
    assert "Reeve" not in table.owner.get(session)["summary"]
