import re

from tests.posts.cast import everywhere, places_with, post_of, say
from tests.secrecy.looking import WORD, latest, undo
from tests.support.heroes import draft, id_of
from tests.support.live import OpenPages
from tests.world.cast import note


def test_a_whisper_reaches_its_listeners_and_the_gm(table):
    to_gm = say(table, table.owner, "I took it.", to=[table.gm])
    to_player = say(table, table.owner, "Cover me.", to=[table.other])
    assert (to_gm["text"], to_gm["hidden"]) == ("Olive whispers to Greta: “I took it.”", True)

    def heard(person):
        return [post["entry"] for post in person.list(f"{table.path}/posts/")]

    assert heard(table.gm) == heard(table.owner) == [to_gm["seq"], to_player["seq"]]
    assert heard(table.other) == [to_player["seq"]]
    found = everywhere(table, table.owner)
    assert places_with("I took it.", found) == found.keys() - {"recap/"}


def test_nothing_that_another_player_can_read_changes(table, stage):
    inn = table.other.post(f"{table.path}/notes/", title="The inn")["id"]
    table.gm.post(f"{table.path}/calls/", hero=stage.ash)
    pages = OpenPages(table)
    for screen in ("posts", "play", "history"):
        pages.open(table.other, f"{table.path}/{screen}/", all_in_sight=True)

    def view():
        routes = [f"{table.path}/{each}" for each in ("unread/", "calls/", f"search/?q={WORD}", "notes/")]
        routes += [f"/notes/{inn}/appearances/", f"/notes/{inn}/", f"/heroes/{stage.bo}/"]
        screens = [f"/notes/{inn}/said/", f"/notes/{inn}/mentions/", f"/heroes/{stage.ash}/said/"]
        screens += [f"{table.path}/{each}" for each in ("notes/unwritten/", "for-me/", "posts/?whispers")]
        drawn = [re.sub(r'data-csrf="\w+"', "", table.other.browser.get(each).text) for each in screens]
        return everywhere(table, table.other), [table.other.get(each) for each in routes], drawn

    before = view()
    text, ears = f"{WORD} [[The inn]] [[Nowhere]]", [table.owner.member.id, table.gm.member.id]
    table.gm.post(f"{stage.path}/narration/", text=text, to=ears, note=inn)
    reply = table.owner.post(f"{stage.path}/narration/", text=text, to=ears, hero=stage.ash)
    table.owner.patch(post_of(reply), text=f"{text}!")
    undo(table, say(table, table.owner, text, to=[table.gm])["seq"], table.owner)
    assert view() == before
    assert pages.news() == {}
    assert table.other.send("GET", post_of(reply)).status_code == 404
    assert table.other.refused(post_of(reply), "PATCH", text="Mine.")[0] == 404


def test_a_whisper_never_stands_in_the_way_of_another_players_undo(table):
    page, made_page = note(table, by=table.other), latest(table)
    bo, made_hero = id_of(draft(table, table.other, "Bo")), latest(table)
    for speaker in ({"note": page}, {"hero": bo}):
        say(table, table.gm, to=[table.owner], **speaker)
    undo(table, made_hero, table.other)
    undo(table, made_page, table.other)
    assert [post["speaker"] for post in table.owner.list(f"{table.path}/posts/")] == ["Someone", "Bo"]
    assert table.owner.browser.get(f"{table.path}/posts/").status_code == 200


def test_a_reply_is_addressed_to_those_who_were_in_on_it(table):
    whisper = say(table, table.gm, to=[table.owner, table.other])

    def addressed(person, entry):
        return person.browser.get(f"{table.path}/posts/new/?reply={entry['seq']}").context["to"]

    assert addressed(table.owner, whisper) == [table.gm.member.id, table.other.member.id]
    assert addressed(table.other, say(table, table.gm, to=[table.owner])) == []


def test_nobody_hears_what_is_said_in_a_scene_that_has_not_started(table):
    scene = f"/scenes/{table.gm.post(f'{table.path}/scenes/', title='Later')['id']}"
    refusal = table.gm.refused(f"{scene}/narration/", text="Psst.", to=[table.owner.member.id])
    assert refusal == (422, "scene_not_running")
    table.gm.post(f"{scene}/narration/", text="A cue for myself.")
    table.gm.post(f"{scene}/start/")
    assert table.owner.list(f"{table.path}/posts/") == []
    assert table.owner.get(f"{table.path}/unread/")["unread_posts"] == 0
