"""Importing a vault of 3,000 pages, against one of 300 on another server, and rolling meanwhile."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

from bench.pages import FEW, MANY
from bench.tables import BenchTable, bench_table
from bench.timing import Figure, process_status, timed

PROSE = "The tide leaves salt on the lower steps, and nobody who pays the toll asks where it goes. " * 5
# In seconds.
BETWEEN_ROLLS = 0.25


def vault(count: int, edition: int = 1) -> bytes:
    """Pages of about 2,000 characters, 30 to a folder, with five links. A third have a secret."""
    chance = random.Random(14)
    titles = [f"Warden {number}" for number in range(count)]
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for number, title in enumerate(titles):
            served, *linked = chance.sample(titles, 5)
            tags = ", ".join(f"tag-{tag}" for tag in chance.sample(range(84), 2))
            parts = [
                f'---\ntags: [{tags}]\ndescription: Owes a favour\nServes: "[[{served}]]"\n---',
                f"## Edition {edition}",
                *(f"{PROSE}See [[{other}]]." for other in linked),
                *([f"%%Is paid by [[{served}]].%%"] if number % 3 == 0 else []),
            ]
            archive.writestr(f"Vault/Ward {number // 30}/{title}.md", "\n\n".join(parts))
    return content.getvalue()


def _import(table: BenchTable, content: bytes) -> None:
    files = {"file": ("Vault.zip", content)}
    table.gm.api.post(f"{table.path}/notes/import/", files=files, timeout=600).raise_for_status()


def _undo_import(table: BenchTable) -> None:
    imports = table.gm.list(f"{table.path}/history/", kind="notes_imported")
    seq = next(entry["seq"] for entry in imports if not entry["undone"])
    table.gm.api.post(f"{table.path}/history/{seq}/undo/", timeout=600).raise_for_status()


def _alone(count: int) -> tuple[float, float]:
    """Seconds, and the server's peak MB."""
    with bench_table(boons=1) as table:
        seconds = timed(partial(_import, table, vault(count))) / 1000
        return seconds, process_status(table.server.process.pid, "VmHWM") * 1024 / 1e6


def _rolls_during(table: BenchTable, work: Callable[[], None]) -> list[float]:
    """In milliseconds."""
    roll = partial(table.player_wire.api, f"{table.scene}/rolls/", table.roll)
    times: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not times or not working.done():
            time.sleep(BETWEEN_ROLLS)
            times.append(timed(roll))
        working.result()
    return times


def moving() -> Iterator[Figure]:
    (short, _), (long, peak) = _alone(FEW), _alone(MANY)
    yield Figure(
        "Import of 3,000 pages against 300", long / short, "x", 12, f"{long:.1f} s against {short:.1f} s"
    )
    yield Figure("Import of 3,000 pages: peak memory", peak, " MB", 400)
    with bench_table() as table:
        usual = median(_rolls_during(table, partial(time.sleep, 5)))
        works = {
            "that import": partial(_import, table, vault(MANY)),
            "an update of every page": partial(_import, table, vault(MANY, edition=2)),
            "the update's undo": partial(_undo_import, table),
            "the import's undo": partial(_undo_import, table),
        }
        for name, work in works.items():
            times = _rolls_during(table, work)
            note = f"of {len(times)}; median {median(times):.0f} ms, and otherwise {usual:.0f} ms"
            yield Figure(f"The slowest roll during {name}", max(times) / 1000, " s", 2, note)
