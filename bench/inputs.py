"""The costliest notes and pictures that a user can send, against the real server."""

import base64
import json
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from PIL import Image

from bench.tables import BenchTable, bench_table
from bench.timing import Figure, process_status
from tests.wiki.heavy_pictures import blank_png, blank_webp, progressive_jpeg
from tests.wiki.long_notes import COSTLY, LONGEST, ORDINARY
from tests.wiki.pictures import saved

MOST_MB = 600


def _processor_seconds(pid: int) -> float:
    """Used so far by this process, and by the children that it has waited for."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _cost(table: BenchTable, step: Callable[[], bytes]) -> tuple[float, bytes]:
    before = _processor_seconds(table.server.process.pid)
    reply = step()
    return _processor_seconds(table.server.process.pid) - before, reply


def notes() -> Iterator[Figure]:
    """Each text is both a page's text and its GM's part, and the GM opens the page."""
    with bench_table(boons=1) as table:
        wire, saving = table.gm_wire, {}
        wire.page(f"/notes/{table.gm.post(f'{table.path}/notes/', title='Warm', text='[[Up]]')['id']}/")
        for name, text in (ORDINARY | COSTLY).items():
            body = {"title": name, "text": text[:LONGEST]}
            saving[name], reply = _cost(table, partial(wire.api, f"{table.path}/notes/", body))
            path = f"/notes/{json.loads(reply)['id']}/"
            table.gm.patch(path, gm_note=body["text"])
            seconds, page = _cost(table, partial(wire.send, "GET", path, None, wire.session))
            plain = page.count(b"shown as it was typed")
            yield Figure(f"Note: {name}", seconds, " s", 1, f"{plain} of 2 parts as typed")
        slowest = max(saving, key=saving.__getitem__)
        yield Figure("Notes: the slowest to save", saving[slowest], " s", 1, slowest)
        seconds, _ = _cost(table, partial(wire.page, f"{table.path}/search/?q=swell"))
        yield Figure("Notes: a search that finds those that swell", seconds, " s", 1)
        peak = process_status(table.server.process.pid, "VmHWM") * 1024 / 1e6
        yield Figure("Notes: peak memory", peak, " MB", MOST_MB)
        heaviest = partial(_upload, table, json.loads(reply)["id"], blank_webp(6250, 4000))
        yield _peak(table, "the heaviest, after all those notes", [heaviest], {200})


def _photo(size: tuple[int, int], kind: str, mode: str = "RGB", **options: object) -> bytes:
    return saved(Image.linear_gradient("L").resize(size).convert(mode), kind, **options)


def _upload(table: BenchTable, note: int, picture: bytes) -> int:
    head = b'--cut\r\nContent-Disposition: form-data; name="picture"; filename="a"\r\n\r\n'
    body = head + picture + b"\r\n--cut--\r\n"
    return _status(table, f"/notes/{note}/image/", body, "multipart/form-data; boundary=cut")


def _status(table: BenchTable, path: str, body: bytes, media: str) -> int:
    connection = HTTPConnection("127.0.0.1", table.server.port, timeout=600)
    connection.request("POST", f"/api/v1{path}", body, table.gm_wire.token | {"Content-Type": media})
    return connection.getresponse().status


def _memory_mb(pid: int) -> float:
    """The server's memory now, and the most that its present decoder has had."""
    kilobytes = process_status(pid, "VmRSS")
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        # A decoder can end at any moment. Until it has started, it shows the server's memory as its own.
        with suppress(OSError, StopIteration):
            for child in children.read_text().split():
                if b"image_decoder" in Path(f"/proc/{child}/cmdline").read_bytes():
                    kilobytes += process_status(int(child), "VmHWM")
    return kilobytes * 1024 / 1e6


def _peak(table: BenchTable, name: str, sends: list[Callable[[], int]], allowed: set[int]) -> Figure:
    pid = table.server.process.pid
    before, peak = _processor_seconds(pid), 0.0
    together = threading.Barrier(len(sends))

    def send(step: Callable[[], int]) -> int:
        together.wait()
        return step()

    with ThreadPoolExecutor(len(sends)) as pool:
        sent = [pool.submit(send, step) for step in sends]
        while not all(one.done() for one in sent):
            peak = max(peak, _memory_mb(pid))
            time.sleep(0.01)
    statuses = sorted(one.result() for one in sent)
    if not set(statuses) <= allowed:
        raise RuntimeError(f"{name}: the server answered {statuses}")
    note = f"{_processor_seconds(pid) - before:.1f} s; answered {' '.join(map(str, statuses))}"
    return Figure(f"Picture: {name}", peak, " MB", MOST_MB, note)


def pictures() -> Iterator[Figure]:
    sideways = Image.Exif()
    sideways[0x0112] = 6
    phone = {"tile_size": 512, "enc_params": {"preset": "ultrafast"}, "exif": sideways.tobytes()}
    heaviest = blank_webp(6250, 4000)
    taken = {
        "12 MP JPEG": _photo((4032, 3024), "JPEG"),
        "50 MP JPEG": _photo((8160, 6144), "JPEG"),
        "50 MP progressive JPEG": _photo((8160, 6144), "JPEG", progressive=True, subsampling=0),
        "50 MP HEIC, taken sideways": _photo((8160, 6144), "HEIF", **phone),
        "6000 x 4000 PNG": _photo((6000, 4000), "PNG", "RGBA", compress_level=1),
        "6000 x 4000 WebP": _photo((6000, 4000), "WEBP", method=0),
        "36 MP AVIF": _photo((7200, 5000), "AVIF", speed=10),
        "64 MP PNG": _photo((8000, 8000), "PNG", "RGBA", compress_level=1),
        "25 MP lossless WebP": heaviest,
    }
    refused = {
        "8000 x 8000 WebP": blank_webp(8000, 8000),
        "13000 x 13000 progressive JPEG": progressive_jpeg(13_000, 13_000),
        "1 x 64,000,000 PNG": blank_png(1, 64_000_000),
        "64 MP progressive CMYK JPEG": progressive_jpeg(8000, 8000, "CMYK"),
    }
    with bench_table(boons=1) as table:
        note = table.gm.post(f"{table.path}/notes/", title="Map")["id"]
        upload = partial(_upload, table, note)
        for name, picture in taken.items():
            yield _peak(table, name, [partial(upload, picture)], {200})
        for name, picture in refused.items():
            yield _peak(table, name, [partial(upload, picture)], {400})

        export = json.loads(table.gm_wire.api(f"{table.path}/export/"))

        def importing(picture: bytes) -> Callable[[], int]:
            export["picture"][0]["content"] = base64.b64encode(picture).decode()
            return partial(
                _status, table, "/campaigns/import/", json.dumps(export).encode(), "application/json"
            )

        yield _peak(table, "8000 x 8000 WebP in an import", [importing(blank_webp(8000, 8000))], {400})
        # Bytes past a file's end are ignored, and make it as large as an upload may be.
        padded = heaviest.ljust(10 * 2**20, b"\0")
        crowd = [partial(upload, padded)] * 4 + [partial(upload, heaviest)] * 4 + [importing(heaviest)] * 2
        yield _peak(table, "eight uploads and two imports at once", crowd, {200, 201, 429})
