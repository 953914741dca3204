from django.db import connection
from django.test.utils import CaptureQueriesContext

from boonkeeper.live.pieces import Piece
from tests.scene_pages.world import give_picture
from tests.support.audit import unaudited
from tests.support.live import OpenPages
from tests.support.play import Stage
from tests.wiki.cast import secret
from tests.world.cast import note


def test_open_pages_are_not_drawn_again_nor_the_wiki_read_when_someone_rolls(table, monkeypatch):
    with unaudited():
        stage = Stage(table)
        guild = note(table, "Guild", text="[[Reeve]]")
        reeve = note(table, "Reeve", text="[[Guild]], [[Ash]] and [[Nobody]]", tags=["npc"], parent=guild)
        secret(table, reeve, to=[table.owner])
        table.gm.post(f"/notes/{reeve}/show/", picture=give_picture(table, reeve))
    pages = OpenPages(table)
    for person in (table.gm, table.owner):
        for url in (f"/notes/{reeve}/", f"{table.path}/notes/"):
            pages.open(person, url)
    pages.news()

    drawn, draw = [], Piece.draw
    monkeypatch.setattr(Piece, "draw", lambda piece, *viewer: drawn.append(piece.url) or draw(piece, *viewer))
    stage.roll(30, settle=True, risk="safe")
    with CaptureQueriesContext(connection) as queries:
        assert pages.news() == {}
    assert drawn == []
    tables = ("wiki_", "world_note", "campaign_picture")
    assert [query["sql"] for query in queries if any(name in query["sql"] for name in tables)] == []

    note(table, "Nobody", text="[[Reeve]]")
    assert len(pages.news()) == 4
