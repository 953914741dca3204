"""A campaign of 100,000 entries, against a small one on another server."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPConnection

from bench.tables import BenchTable, bench_table
from bench.timing import Figure, medians, over_floor, process_status, timed

LONG = 100_000
ADD_FACTS = """
from campaign.models import Member
from world.models import Fact
player = Member.objects.filter(campaign=id, role="player").first()
terms = {"campaign_id": id, "creator": player, "status": "accepted", "price": "And it is paid in salt."}
Fact.objects.bulk_create(Fact(statement=f"Law {number} holds.", **terms) for number in range(count))
result = count
"""


def history() -> Iterator[Figure]:
    with bench_table() as young, bench_table() as old:
        # Making the Heroes takes about 200 entries. The earliest go, so that the young history has just 100.
        young.grow(400)
        young.server.python("result = Entry.objects.filter(seq__lte=300).delete()[0]")
        old.grow(LONG)
        middle = {young: 370, old: LONG // 3}
        steps: dict[str, Callable[[BenchTable], object]] = {
            "play screen": lambda table: table.player_wire.page(f"{table.path}/play/"),
            "dashboard": lambda table: table.gm_wire.page(f"{table.path}/dashboard/"),
            "old history": lambda t: t.player_wire.page(f"{t.path}/history/stretch/?before={middle[t]}"),
            "luck, once counted": lambda table: table.player_wire.page(f"{table.path}/luck/"),
            "roll": lambda table: table.player_wire.api(f"{table.scene}/rolls/", table.roll),
        }
        for name, step in steps.items():
            short, long = medians(partial(step, young), partial(step, old), rounds=80)
            note = f"{long:.1f} ms against {short:.1f} ms"
            yield Figure(f"100,000 entries against 100: {name}", long / short, "x", 1.3, note)
        wire = old.player_wire
        # A word that is nowhere, so that every entry is looked at.
        search = partial(wire.page, f"{old.path}/search/?q=quokka")
        yield over_floor("100,000 entries: search", 100, wire, search, rounds=20)


def facts() -> Iterator[Figure]:
    with bench_table(boons=1) as few, bench_table(boons=1) as many:
        steps = []
        for table, count in ((few, 200), (many, 2_000)):
            table.server.python(ADD_FACTS, id=table.id, count=count)
            steps.append(partial(table.player_wire.page, f"{table.path}/facts/"))
        short, long = medians(*steps, rounds=40)
        note = f"{long:.1f} ms against {short:.1f} ms"
        yield Figure("2,000 Facts against 200: their page", long / short, "x", 1.3, note)


def _there_and_back(entries: int) -> tuple[float, float, float, float]:
    """Seconds to export and to import, the file's MB, and the server's peak MB."""
    with bench_table() as table:
        table.grow(entries)
        file, wire = table.server.data.parent / "export.json", table.gm_wire

        def export() -> None:
            connection = HTTPConnection("127.0.0.1", wire.port, timeout=600)
            connection.request("GET", f"/api/v1{table.path}/export/", headers=wire.token)
            with file.open("wb") as saved:
                shutil.copyfileobj(connection.getresponse(), saved)

        def bring_in() -> None:
            headers = {"Content-Type": "application/json", "Content-Length": str(file.stat().st_size)}
            with file.open("rb") as saved:
                wire.send("POST", "/api/v1/campaigns/import/", saved, wire.token | headers)

        out, back = timed(export) / 1000, timed(bring_in) / 1000
        return (
            out,
            back,
            file.stat().st_size / 1e6,
            process_status(table.server.process.pid, "VmHWM") * 1024 / 1e6,
        )


def transfer() -> Iterator[Figure]:
    short, long = _there_and_back(LONG // 10), _there_and_back(LONG)
    for place, name in enumerate(("Export", "Import")):
        note = f"{long[place]:.1f} s against {short[place]:.1f} s"
        yield Figure(f"{name} of 100,000 entries against 10,000", long[place] / short[place], "x", 12, note)
    yield Figure("Export and import: peak memory", long[3], " MB", 500, f"a file of {long[2]:.0f} MB")
