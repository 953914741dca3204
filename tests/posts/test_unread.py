from boonkeeper.posts.models import ReadMark
from boonkeeper.posts.unread import news_for
from tests.posts.cast import post_of, say
from tests.secrecy.looking import undo
from tests.support.audit import unchanged
from tests.support.live import OpenPages
from tests.transfer.files import exported, imported


def unread(table, person):
    return person.get(f"{table.path}/unread/")["unread_posts"]


def test_others_posts_are_unread_until_a_mark_passes_them(table):
    first, second = say(table, table.gm), say(table, table.other)
    say(table, table.owner)
    assert [unread(table, each) for each in (table.gm, table.owner, table.other)] == [2, 2, 2]
    with unchanged():
        assert table.owner.post(f"{table.path}/unread/", posts=first["seq"])["unread_posts"] == 1
        table.owner.post(f"{table.path}/unread/", posts=second["seq"])
        # A tab that was left open on another device.
        assert table.owner.post(f"{table.path}/unread/", posts=first["seq"])["posts"] == second["seq"]
    table.gm.patch(post_of(first), text="Sleet.")
    undo(table, say(table, table.gm)["seq"])
    assert [unread(table, each) for each in (table.owner, table.other)] == [0, 2]


def test_reading_on_one_device_clears_the_other_and_shows_nowhere_else(table):
    entry = say(table, table.gm)
    pages = OpenPages(table)
    laptop, _, _ = (pages.open(each, f"{table.path}/notes/") for each in (table.owner, table.other, table.gm))
    assert "<title>(1) " in table.owner.browser.get(f"{table.path}/notes/").text
    table.owner.post(f"{table.path}/unread/", posts=entry["seq"])
    [(page, sent)] = pages.news().items()
    assert page is laptop
    assert 'data-title=""' in sent[f"{table.path}/for-me/"]


def test_a_mark_stops_at_what_the_member_can_see(table):
    public = say(table, table.gm)
    say(table, table.gm, to=[table.other])
    marks = table.owner.post(f"{table.path}/unread/", posts=10**6, news=10**6)
    assert marks == {"posts": public["seq"], "news": public["seq"], "unread_posts": 0}
    say(table, table.gm)
    assert unread(table, table.owner) == 1


def test_reading_the_posts_leaves_the_other_news(table):
    table.gm.post(f"{table.path}/notes/", title="The inn")
    last = say(table, table.gm)["seq"]
    table.owner.post(f"{table.path}/unread/", posts=last)
    assert "note_written" in {entry.kind for entry in news_for(table.owner.member)}
    table.owner.post(f"{table.path}/unread/", news=last)
    assert not news_for(table.owner.member)


def test_what_was_posted_before_someone_joined_is_not_unread(table):
    say(table, table.gm)
    table.outsider.post(f"/invites/{table.gm.post(f'{table.path}/invites/')['code']}/accept/")
    say(table, table.gm)
    assert unread(table, table.outsider) == 1


def test_nothing_in_an_import_is_unread_and_marks_go_with_their_campaign(table):
    say(table, table.owner)
    copy = imported(table.gm, exported(table.gm, table.path))
    assert (unread(table, table.gm), table.gm.get(f"{copy}/unread/")["unread_posts"]) == (1, 0)
    table.gm.post(f"{copy}/delete/", confirm="The Salt Road")
    assert not ReadMark.objects.exists()


def test_a_gm_who_views_as_a_player_sees_their_count(table):
    say(table, table.gm)
    assert "<title>(1) " in table.gm.browser.get(f"{table.path}/posts/?as={table.owner.member.id}").text
    assert "<title>Table display" in table.owner.browser.get(f"{table.path}/display/").text
