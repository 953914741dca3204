"""What one roll costs the server, with a dashboard and five phones open. The benchmark has its time."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from boonkeeper.live.pieces import Piece
from campaign.models import Member
from tests.support.audit import unaudited
from tests.support.heroes import id_of, ready
from tests.support.table import Person


def test_a_roll_redraws_little_besides_the_story(table, stage, pages, monkeypatch):
    players = [table.owner, table.other]
    with unaudited():
        for name in ("Pia", "Quin", "Rae"):
            players.append(player := Person(name))
            player.member = Member.objects.create(campaign=table.campaign, user=player.user, name=name)
            stage.gm.post(f"{stage.path}/join/", hero=id_of(ready(table, player, name)))
    phones = [pages.open(player, f"{table.path}/play/") for player in players]
    dashboard = pages.open(table.gm, f"{table.path}/dashboard/")
    stage.roll(30, settle=True, risk="safe")
    pages.news()

    drawn, draw = [], Piece.draw
    monkeypatch.setattr(Piece, "draw", lambda piece, *viewer: drawn.append(piece.url) or draw(piece, *viewer))
    stage.roll(30, settle=True, risk="safe")
    with CaptureQueriesContext(connection) as queries:
        news = pages.news()
    assert list(news) == [*phones, dashboard]
    assert {url.split("/")[-2] for url in drawn} == {"story", "cue", "feed", "party", "opposition"}
    assert len(drawn) == 13
    # Most are plain SQL, asked again to see that a piece still holds. One a screen finds its read mark.
    assert len(queries) <= 126
