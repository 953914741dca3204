"""Who is sent what, after which change."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from boonkeeper.live.pieces import Piece
from boonkeeper.live.views import MOST_PIECES
from boonkeeper.screens.dashboard import overview
from heroes.models import Hero
from tests.support.audit import unaudited
from tests.support.heroes import ready
from tests.support.live import display_link
from tests.support.table import Table


@pytest.fixture
def drawn(monkeypatch):
    """The URL of each piece that is drawn."""
    urls, draw = [], Piece.draw

    def noted(piece, *arguments, **options):
        urls.append(piece.url)
        return draw(piece, *arguments, **options)

    monkeypatch.setattr(Piece, "draw", noted)
    return urls


def player_pages(table, stage, pages):
    """All that Otto might have open, the TV, and the GM's view as Otto."""
    names = ("play", "history", "heroes", "notes", "facts", "table", "display")
    urls = [*(f"{table.path}/{name}/" for name in names), f"/heroes/{stage.bo}/", f"/heroes/{stage.ash}/"]
    link = display_link(table)
    return [
        *(pages.open(table.other, url, all_in_sight=True) for url in urls),
        pages.open(None, link),
        pages.open(table.gm, f"{table.path}/play/?as={table.other.member.id}", all_in_sight=True),
    ]


def test_nothing_at_all_reaches_a_player_of_what_the_gm_does_in_secret(table, stage, pages):
    gm, prop = table.gm, stage.prop(hero=stage.bo)
    player_pages(table, stage, pages)
    dashboard = pages.open(gm, f"{table.path}/dashboard/")
    secrets = {
        "circumstance": lambda: stage.circumstance(name="Trap", hidden=True),
        "clock": lambda: gm.post(f"{table.path}/clocks/", scene=stage.id, name="Doom", wedges=4, hidden=True),
        "page": lambda: gm.post(f"{table.path}/notes/", title="The traitor", hidden=True),
        "prepared scene": lambda: gm.post(f"{table.path}/scenes/", title="Ambush", heroes=[stage.bo]),
        "note on a scene": lambda: gm.patch(f"{stage.path}/", gm_note="It is a trap"),
        "note on a Hero": lambda: gm.patch(f"/heroes/{stage.bo}/", gm_note="A changeling"),
        "note on a Prop": lambda: gm.patch(f"/props/{prop}/", gm_note="Cursed"),
        "roll": lambda: stage.roll(30, gm, hidden=True, risk="safe"),
        "undo": lambda: gm.post(f"{table.path}/history/{table.history()[0]['seq']}/undo/"),
    }
    told = {}
    for name, act in secrets.items():
        act()
        news = pages.news()
        assert news.pop(dashboard), name
        told |= {(name, page.url): list(sent) for page, sent in news.items()}
    assert told == {}


def test_what_turns_secret_leaves_every_screen(table, stage, pages):
    fog = stage.circumstance(name="Witchfog")
    showing = [page for page in player_pages(table, stage, pages) if "Witchfog" in page.text]
    assert len(showing) >= 4
    table.gm.post(f"/circumstances/{fog}/hide/")
    pages.news()
    assert [page.url for page in showing if "Witchfog" in page.text] == []


def test_a_page_that_turns_secret_is_gone_like_one_that_was_removed(table, pages):
    notes = [table.gm.post(f"{table.path}/notes/", title=title)["id"] for title in ("Old Inn", "Mill")]
    inn, mill = (pages.open(table.owner, f"/notes/{note}/") for note in notes)
    table.gm.patch(f"/notes/{notes[0]}/", hidden=True)
    table.gm.delete(f"/notes/{notes[1]}/")
    news = pages.news()
    assert set(news[inn].values()) == set(news[mill].values()) == {None}
    assert "Old Inn" not in inn.text


def test_a_tap_on_a_source_troubles_only_the_gm_and_the_helpers(table, stage, pages, drawn):
    first, second = stage.boon(), stage.boon(name="Pike")
    phone = pages.open(table.other, f"{table.path}/play/", all_in_sight=True)
    dashboard = pages.open(table.gm, f"{table.path}/dashboard/")
    drawn.clear()
    table.owner.patch(f"/heroes/{stage.ash}/draft/", strategy={"power": {"boon": first}})
    assert list(pages.news()) == [dashboard]
    assert drawn == [f"{stage.path}/drafts/"]

    table.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    pages.news()
    table.owner.patch(f"/heroes/{stage.ash}/draft/", strategy={"power": {"boon": second}})
    assert list(pages.news()) == [phone, dashboard]
    assert "Pike" in phone.text


def test_an_open_wiki_page_is_not_drawn_when_someone_rolls(table, stage, pages, drawn):
    note = table.gm.post(f"{table.path}/notes/", title="The inn", text="Warm.")["id"]
    pages.open(table.other, f"/notes/{note}/")
    drawn.clear()
    stage.roll(30, settle=True)
    assert (pages.news(), drawn) == ({}, [])


def test_a_shared_piece_is_drawn_once_for_all_players(table, pages, drawn):
    phones = [pages.open(player, f"{table.path}/notes/") for player in (table.owner, table.other)]
    drawn.clear()
    table.owner.post(f"{table.path}/pause/")
    pages.news()
    assert all("The game is paused" in phone.shown[f"{table.path}/pause/"] for phone in phones)
    assert drawn.count(f"{table.path}/pause/") == 1


def test_a_screen_loses_its_right_with_its_sign_in_its_password_or_its_link(table, stage, pages):
    signed_out, new_password, kept = (
        pages.open(person, f"{table.path}/play/") for person in (table.owner, table.other, table.gm)
    )
    tv = pages.open(None, display_link(table))
    Session.objects.filter(pk=table.owner.browser.session.session_key).delete()
    table.other.user.set_password("a longer new password")
    table.other.user.save()
    table.gm.delete(f"{table.path}/display-link/")
    table.gm.post(f"{stage.path}/narration/", text="Rain.")
    assert list(pages.news()) == [kept]
    assert (signed_out.gone, new_password.gone, tv.gone, kept.gone) == (True, True, True, False)


def test_a_screen_loses_its_right_when_its_sign_in_runs_out(table, stage, pages, monkeypatch):
    now = timezone.now()
    session = Session.objects.filter(pk=table.owner.browser.session.session_key)
    session.update(expire_date=now + timedelta(hours=1))
    expired, kept = (pages.open(person, f"{table.path}/play/") for person in (table.owner, table.other))
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(hours=2))
    table.gm.post(f"{stage.path}/narration/", text="Rain.")
    assert list(pages.news()) == [kept]
    assert (expired.gone, kept.gone) == (True, False)


def test_a_screen_keeps_its_right_when_its_sign_in_is_renewed(table, stage, pages, monkeypatch):
    now = timezone.now()
    session = Session.objects.filter(pk=table.owner.browser.session.session_key)
    session.update(expire_date=now + timedelta(hours=1))
    page = pages.open(table.owner, f"{table.path}/play/")
    session.update(expire_date=now + timedelta(hours=3))
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(hours=2))
    table.gm.post(f"{stage.path}/narration/", text="Rain.")
    assert list(pages.news()) == [page]


@pytest.mark.parametrize(
    "heroes", [overview.MOST_CONDITIONS_APART, overview.MOST_CONDITIONS_APART + 1, Hero.most]
)
def test_the_dashboard_follows_the_last_hero_of_any_party(table, stage, pages, heroes):
    columns = Hero.objects.values().get(pk=stage.bo) | {"id": None}
    with unaudited():
        Hero.objects.bulk_create(Hero(**columns) for _ in range(heroes - Hero.objects.count() - 1))
    last = ready(table, name="Zed")
    dashboard = pages.open(table.gm, f"{table.path}/dashboard/", all_in_sight=True)
    assert dashboard.text.count('class="gauges"') == heroes
    table.owner.post(f"{last}/props/", name="Grapnel", tier=2)
    pages.news()
    assert "Take Grapnel" in dashboard.text


def test_a_page_with_too_many_pieces_is_refused_and_not_followed_in_part(table):
    def ask(count):
        urls = [f"{table.path}/pause/?{number}" for number in range(count)]
        return table.owner.browser.get(f"{table.path}/live/", {"piece": urls, "poll": "now"})

    assert len(ask(MOST_PIECES).json()["pieces"]) == MOST_PIECES
    refused = ask(MOST_PIECES + 1)
    assert refused.status_code == 400
    assert f"at most {MOST_PIECES} pieces" in refused.text


def test_a_gm_who_becomes_a_player_is_sent_the_pages_of_a_player(table, stage, pages):
    table.gm.patch(f"/members/{table.other.member.id}/", role="gm")
    stage.circumstance(name="Pitfall", hidden=True)
    page = pages.open(table.other, f"{table.path}/history/", all_in_sight=True)
    assert "Pitfall" in page.text
    table.gm.patch(f"/members/{table.other.member.id}/", role="player")
    pages.news()
    assert "Pitfall" not in page.text


def test_a_screen_is_sent_no_piece_that_is_not_its_own(table, stage):
    elsewhere = Table(prefix="Far ")
    link = display_link(table)

    def pieces(client, stream, *urls):
        reply = client.get(stream, {"piece": urls, "poll": "now"}).json()["pieces"]
        return [reply[url]["html"] is not None for url in urls]

    refused = [f"{table.path}/dashboard/", f"{elsewhere.path}/table/", "/account/", "/nowhere/", "", "/é?é\0"]
    feed = f"{table.path}/table/"
    assert pieces(table.owner.browser, f"{table.path}/live/", feed, *refused) == [True] + [False] * 6
    assert pieces(table.gm.browser, f"{link}live/", link, feed, f"{table.path}/pause/") == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("view", ["note_preview", "live"])
def test_a_view_with_a_further_guard_is_no_piece(table, view, caplog):
    url = reverse(view, args=[table.campaign.id])
    reply = table.owner.browser.get(f"{table.path}/live/", {"piece": url, "poll": "now"})
    assert reply.json()["pieces"][url]["html"] is None
    assert "could not be drawn" not in caplog.text


def test_no_file_is_made_for_a_screen_that_names_it_as_a_piece(table, monkeypatch):
    made = []
    monkeypatch.setattr("boonkeeper.transfer.views.export_history", made.append)
    url = reverse("history_file", args=[table.campaign.id])
    reply = table.owner.browser.get(f"{table.path}/live/", {"piece": url, "poll": "now"})
    assert (reply.json()["pieces"][url]["html"], made) == (None, [])


def test_rows_that_are_long_unused_are_dropped_and_the_screen_stays_live(table, stage, pages, monkeypatch):
    phone = pages.open(table.other, f"{table.path}/play/")
    pages.room.forget_unwanted()
    assert pages.room.steady_rows
    monkeypatch.setattr("boonkeeper.live.screens.STEADY_SECONDS", -1)
    pages.room.forget_unwanted()
    assert not pages.room.steady_rows
    table.gm.post(f"{stage.path}/narration/", text="Sleet falls.")
    pages.news()
    assert "Sleet falls." in phone.text


def test_a_broken_piece_does_not_keep_the_pause_from_the_screen(table, pages, monkeypatch, caplog):
    page = pages.open(table.owner, f"{table.path}/table/")
    monkeypatch.setattr("campaign.views.table.open_session", lambda member: 1 / 0)
    table.other.post(f"{table.path}/pause/")
    assert list(pages.news()[page]) == [f"{table.path}/pause/"]
    assert "ZeroDivisionError" in caplog.text
