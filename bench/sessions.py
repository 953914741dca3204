"""Home and the play sessions' pages after 200 evenings, against 20 on another server."""

from collections.abc import Iterator
from functools import partial

from bench.tables import BenchTable, bench_table
from bench.timing import Figure, medians

FEW, MANY = 20, 200
# Run in the server's database, through the services. Every other summary is an edited draft, with links
# to a play session and to a page that nobody has written, which are the costliest to look up.
PLAY_AN_EVENING = """
from django.db import transaction
from boonkeeper.posts.services import narrate
from boonkeeper.screens.sessions.draft import draft_of
from boonkeeper.screens.sessions.ending import end_evening
from scenes.services.rolls.rolling import make_roll
from scenes.services.stage.preparing import prepare_scene
from scenes.services.stage.running import end_scene
from wiki.services.notes import write_note
with transaction.atomic():
    gm, player = Member.objects.filter(campaign=id).select_related("campaign").order_by("id")[:2]
    for running in Scene.objects.filter(campaign=id, status="running"):
        end_scene(gm, running.id)
    place = write_note(gm, title=f"Harbour {number}", kind="place").id
    for part in range(3):
        words = {"title": f"Evening {number}, part {part}", "description": "Rain comes in from the sea."}
        scene = prepare_scene(gm, **words, place_note=place, heroes=heroes, start=True).id
        for _ in range(3):
            narrate(gm, scene, text=f"The lamps of [[Harbour {number}]] gutter out, one after another.")
            make_roll(player, scene, hero=heroes[0], intent="Slip past", pain=5, risk="safe", settle=True)
        end_scene(gm, scene)
    session = PlaySession.objects.get(campaign=id, open=True)
    opening = f"After [[Session {number - 1}]] we went looking for [[The unwritten pilot]]."
    summary = {} if number % 2 else {"summary": f"{opening}\\n\\n{draft_of(session).text}"}
    end_evening(gm, session.id, title=f"Evening {number}", heroes=heroes, xp=1, **summary)
result = session.id
"""


def _play(table: BenchTable, evenings: int) -> dict[str, str]:
    """Gives the pages to time."""
    heroes = [hero["id"] for hero in table.heroes]
    ids = [
        table.server.python(PLAY_AN_EVENING, id=table.id, heroes=heroes, number=number)
        for number in range(1, evenings + 1)
    ]
    return {
        "Home": f"{table.path}/home/",
        "a written summary": f"/sessions/{ids[-1]}/",
        "an old draft": f"/sessions/{ids[4]}/",
        "the list": f"{table.path}/sessions/",
        "the story": f"{table.path}/story/?after=5",
    }


def sessions() -> Iterator[Figure]:
    with bench_table(boons=1) as young, bench_table(boons=1) as old:
        few, many = _play(young, FEW), _play(old, MANY)
        steps = {
            name: (partial(young.player_wire.page, few[name]), partial(old.player_wire.page, many[name]))
            for name in few
        }
        steps["the GM's Home"] = (
            partial(young.gm_wire.page, few["Home"]),
            partial(old.gm_wire.page, many["Home"]),
        )
        for name, both in steps.items():
            short, long = medians(*both, rounds=40)
            note = f"{long:.1f} ms against {short:.1f} ms"
            yield Figure(f"{MANY} play sessions against {FEW}: {name}", long / short, "x", 1.3, note)
