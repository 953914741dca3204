from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from tests.sessions.evening import UNSEEN


def home(table, person):
    page = person.browser.get(f"{table.path}/home/").text.partition("<main")[2]
    return " ".join(unescape(strip_tags(page)).split())


def test_everyone_lands_on_home_unless_a_scene_is_being_played(table):
    def landings():
        return [person.browser.get(f"{table.path}/").url.split("/")[-2] for person in (table.gm, table.owner)]

    assert landings() == ["home", "home"]
    assert "Make your Hero" in home(table, table.owner)
    table.gm.post(f"{table.path}/scenes/", title="The gate", start=True)
    assert landings() == ["dashboard", "play"]
    table.gm.post(f"/sessions/{table.gm.list(f'{table.path}/sessions/')[0]['id']}/end/")
    assert landings() == ["home", "home"]


def test_home_says_where_we_were_and_what_each_can_do(table, stage, evening):
    gm, otto = table.gm, table.other
    gm.post(f"{evening.path}/end-evening/", scenes=[stage.id], title="Two sets of books")
    gm.post(f"{table.path}/scenes/", title=f"{UNSEEN} at dawn")
    gm.post(f"{table.path}/dates/", starts_at="2099-01-01T19:00:00Z")
    fact = otto.post(f"{table.path}/facts/", statement="Salt remembers.")["id"]
    assert "Price 1 Fact" in home(table, gm)
    gm.post(f"/facts/{fact}/price/", price="So do its owners.")

    ottos = home(table, otto)
    for words in (
        "Two sets of books The story follows Ash and Bo through “The gate” and “The counting house”.",
        "We left off in The counting house · Above the salt market Boots on the stair, a great many of them.",
        "Answer 1 date",
        "Accept 1 Fact",
        "Roll First Aid for Bo",
        "Spend Bo’s",
        "Greta reveals The white mule",
        "Bring my sister home",
        "The missing caravan",
        "The army arrives",
    ):
        assert words in ottos
    assert UNSEEN not in ottos
    assert f"For you Greta tells Olive a secret: “{UNSEEN} is his brother.”" in home(table, table.owner)
    for words in ("Reward Ash’s Quest “Find the ledger”", f"{UNSEEN} at dawn", f"{UNSEEN} wakes"):
        assert words in home(table, gm)

    otto.browser.post(f"/do{table.path}/unread/", {"news": table.history(otto)[0]["seq"]})
    assert "New since you last looked" not in home(table, otto)
    table.owner.patch(f"{evening.path}/", summary="We robbed the Reeve.\n\n## How\n\nSlowly.")
    assert "Two sets of books We robbed the Reeve. We left off" in home(table, otto)
    assert "Olive finishes the summary" in home(table, otto)
    gm.post(f"{table.path}/scenes/", title="Letters home", downtime=True, start=True)
    assert "Since then, in downtime: Letters home" in home(table, otto)


def test_last_time_is_not_the_play_session_that_is_under_way(table, stage, session):
    assert "So far" in home(table, table.owner)
    table.gm.patch(session, title="The first night")
    table.gm.post(f"{table.path}/sessions/")
    assert "Last time · Play session 1" in home(table, table.owner)


def test_more_play_sessions_take_no_more_queries(table, stage, session):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in (f"{table.path}/home/", f"{table.path}/sessions/", session):
                assert table.owner.browser.get(path).status_code == 200
        return len(asked)

    def play(count):
        for _ in range(count):
            table.gm.post(f"{table.path}/sessions/")
            table.gm.post(f"{stage.path}/narration/", text="Rain falls on [[Ash]].")

    play(2)
    queries()
    few = queries()
    play(6)
    assert queries() == few
