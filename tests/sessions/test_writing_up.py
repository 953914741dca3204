from pathlib import Path

import pytest


def undo_latest(table, person):
    person.post(f"{table.path}/history/{table.history(person)[0]['seq']}/undo/")


def test_anyone_writes_the_title_and_summary_and_the_rest_is_the_gms(table, session):
    version = table.owner.get(session)["version"]
    table.gm.patch(session, gm_note="Zorblat returns.", played_on="2026-03-14", version=version)
    written = table.owner.patch(session, title="Rain", summary="We met [[Bo]].", version=version)
    assert (written["title"], written["played_on"], "gm_note" in written) == ("Rain", "2026-03-14", False)
    assert table.other.refused(session, "PATCH", summary="Mine", version=version) == (409, "stale_version")
    for theirs in ({"played_on": "2026-01-01"}, {"gm_note": "Hm"}, {"absent": []}, {"number": 9}):
        assert table.owner.refused(session, "PATCH", **theirs) == (403, "forbidden")
    assert table.gm.refused(session, "PATCH", played_on="14 March")[0] == 400
    assert [entry["text"] for entry in table.history(table.other)[:2]] == [
        "Olive finishes the summary of play session 1, “Rain”.",
        "Play session 1: Greta edits its date.",
    ]
    undo_latest(table, table.owner)
    assert table.other.get(session)["summary"] == ""
    assert table.gm.patch(session, played_on=None)["played_on"] is None


def test_the_gms_note_changes_nothing_that_a_player_reads(table, session):
    before = table.owner.get(session), table.history(table.owner)
    table.gm.patch(session, gm_note="Zorblat returns.")
    assert (table.owner.get(session), table.history(table.owner)) == before
    saved = table.gm.patch(session, summary="We won. %%Or so Zorblat lets them think.%%")
    assert (saved["summary"], saved["gm_note"]) == (
        "We won.",
        "Zorblat returns.\n\nOr so Zorblat lets them think.",
    )
    found = [
        len(person.get(f"{table.path}/search/", q="zorblat")["sessions"])
        for person in (table.gm, table.owner)
    ]
    assert found == [1, 0]


def test_past_play_sessions_join_the_story_and_start_nothing(table):
    past = f"{table.path}/sessions/past/"
    table.gm.post(past, number=2, title="The ford", summary="# The crossing\n\nWe met [[Old Tom|Tom]].")
    table.gm.post(past, number=1, played_on="2024-05-03")
    assert table.gm.get(f"{table.path}/")["session"] == 0
    assert table.gm.refused(past, number=2) == (422, "session_number_used")
    assert table.gm.refused(f"{table.path}/sessions/", number=2) == (422, "session_number_used")
    assert "Start play session 3" in table.gm.browser.get(f"{table.path}/dashboard/").text

    table.gm.post(f"{table.path}/scenes/", title="The gate", start=True)
    assert table.gm.refused(past, number=4)[0] == 400
    assert (
        "give play session 3 a higher number" in table.gm.send("POST", past, {"number": 4}).json()["detail"]
    )
    story = table.owner.send("GET", f"{table.path}/story/").text
    assert story.startswith(
        "# The Salt Road\n\n## Play session 1\n\n*3 May 2024*\n\nNothing was written of it.\n\n"
        "## Play session 2: The ford\n\n## The crossing\n\nWe met Tom.\n\n## Play session 3\n"
    )
    assert story.endswith("### The gate\n")


def test_a_renumbered_play_session_keeps_its_play_when_its_old_number_is_written_in(table, session):
    table.gm.patch(session, number=12)
    first = table.gm.post(f"{table.path}/sessions/past/", number=1)["id"]
    assert table.gm.get(f"/sessions/{first}/")["draft"] == ""
    assert "The gate" in table.gm.get(session)["draft"]
    table.gm.post(f"{table.path}/sessions/")
    assert [each["open"] for each in table.gm.list(f"{table.path}/sessions/")] == [False, False, True]


def test_play_sessions_and_pages_link_both_ways_and_are_found(table, stage, session):
    page = table.gm.post(
        f"{table.path}/notes/", title="Élodie", text="Met in [[Session 1]], [[The long rain]]."
    )["id"]
    table.gm.post(f"{table.path}/notes/", title="Zorblat", text="Watched [[Session 1]].", hidden=True)
    table.owner.patch(session, title="The long rain", summary="[[Ash]] met [[élodie]] at the well.")
    browser = table.other.browser
    assert browser.get(f"/notes/{page}/body/").text.count(f'href="{session}" class="game-link"') == 2
    assert f'href="{session}"' in browser.get(f"/notes/{page}/mentions/").text
    assert f'href="{session}"' in browser.get(f"/heroes/{stage.ash}/").text
    assert f'href="{session}"' in browser.get(f"{stage.path}/").text
    drawn = browser.get(session).text
    assert (drawn.count(f'href="/notes/{page}/"'), "Zorblat" in drawn) == (2, False)
    (hit,) = table.other.get(f"{table.path}/search/", q="elodie rain")["sessions"]
    assert (hit["number"], hit["excerpt"]) == (1, "Ash met élodie at the well.")


def test_who_came_leaves_out_the_absent_and_whoever_joined_later(table, session):
    table.gm.patch(session, absent=[table.other.member.id])
    table.gm.post(f"{session}end/")
    table.outsider.post(f"/invites/{table.gm.post(f'{table.path}/invites/')['code']}/accept/")
    context = table.outsider.browser.get(session).context
    assert [[seat.name for seat in context[which]] for which in ("came", "away")] == [
        ["Greta", "Olive"],
        ["Otto"],
    ]


def test_an_award_is_one_entry_and_can_be_put_right_after_it_is_partly_spent(table, stage):
    awards, party = f"{table.path}/awards/", [stage.ash, stage.bo]
    before = stage.hero()["xp"]
    response = table.gm.send("POST", awards, {"heroes": party, "xp": 4, "reason": "the ford"})
    entry = response.json()
    assert (response.status_code, entry["text"]) == (201, "Ash and Bo each gain 4 xp (the ford).")
    assert [stage.hero(hero)["xp"] for hero in party] == [before + 4] * 2
    stage.adjust(xp=-before - 1)
    table.gm.post(f"{table.path}/history/{entry['seq']}/mend/")
    assert [stage.hero(hero)["xp"] for hero in party] == [0, before]
    assert "the ford" not in table.gm.send("GET", f"{table.path}/story/").text
    for bad in ({"heroes": [], "xp": 1}, {"heroes": party, "xp": 0}, {"heroes": [stage.ash, 999], "xp": 1}):
        assert table.gm.refused(awards, **bad)[0] == 400


@pytest.mark.parametrize(
    "slip",
    [{"next_date": {"starts_at": "2099-01-01T19:00:00"}}, {"quests": [999]}, {"heroes": []}, {"version": 0}],
)
def test_a_slip_in_ending_the_evening_changes_nothing(table, stage, session, slip):
    table.owner.patch(session, title="Sun")
    whole = {"scenes": [stage.id], "heroes": [stage.ash], "xp": 2, "title": "Rain"}
    assert table.gm.refused(f"{session}end-evening/", **whole | slip)[0] in (400, 409)


def test_the_evenings_rewards_join_an_edited_draft_and_each_can_be_undone(table, stage, session):
    summary = f"A wet night.\n\n{table.gm.get(session)['draft']}"
    date = {"starts_at": "2099-01-01T19:00:00+01:00", "confirmed": True}
    body = {"heroes": [stage.ash], "xp": 2, "summary": summary, "next_date": date}
    ended = table.gm.post(f"{session}end-evening/", **body)
    assert ended["summary"] == f"{summary}\n\n## What changed\n\n- Ash gains 2 xp (Play session 1)."
    entries = table.history()[:4]
    kinds = [entry["kind"] for entry in entries]
    assert kinds == ["date_confirmed", "summary_finished", "session_ended", "xp_awarded"]
    assert table.gm.refused(f"{session}end-evening/", **body) == (409, "session_ended")
    table.gm.post(f"{table.path}/history/{entries[3]['seq']}/undo/")
    assert "2 xp" not in table.gm.get(session)["summary"]
    table.gm.post(f"{table.path}/history/{entries[2]['seq']}/undo/")
    assert table.gm.get(session)["open"]


def test_the_feed_folds_bookkeeping_but_not_the_newest(table, stage):
    table.gm.post(f"{stage.path}/narration/", text="Rain falls.")
    for _ in range(5):
        stage.adjust(xp=1)
    runs = table.gm.browser.get(f"{table.path}/feed/").context["runs"]
    assert [(run.folded, len(run.lines)) for run in runs[:3]] == [(False, 3), (True, 2), (False, 2)]


@pytest.mark.parametrize("game", ["gnosis", "frameworks"])
def test_a_campaign_from_format_1_has_its_story_drafted(table, game):
    file = (Path(__file__).parents[1] / "fixtures" / "format-1" / f"{game}.json").read_bytes()
    path = (
        f"/campaigns/{table.gm.api.post('/api/v1/campaigns/import/', file, 'application/json').json()['id']}"
    )
    first = table.gm.list(f"{path}/sessions/")[0]
    assert table.gm.get(f"/sessions/{first['id']}/")["draft"].startswith("The story follows [[")
    assert table.gm.get(f"{path}/search/", q=f"session {first['number']}")["sessions"]
    for page in (f"{path}/home/", f"{path}/story/?all", f"{path}/recap/?session=&bookkeeping=true"):
        assert table.gm.browser.get(page).status_code == 200
