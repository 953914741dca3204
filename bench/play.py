"""What a table waits for."""

import gzip
import re
from collections.abc import Iterator
from itertools import cycle, product
from statistics import median
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from bench.crowds import Streams
from bench.tables import BenchTable, bench_table
from bench.timing import Figure, over_floor, timed
from rulebook import Pool, Throw
from rulebook.odds import pain_ways
from tests.support.browser import FLAGS, Screens
from tests.support.oracle import icepool_odds
from tests.support.panel import open_panel
from tests.support.programs import find

WATCH_FOR_CARD = """intent => { window.seen = new Promise(done => new MutationObserver((_, observer) => {
    if (![...document.querySelectorAll(".roll")].some(card => card.textContent.includes(intent))) return;
    observer.disconnect();
    requestAnimationFrame(() => done(Date.now()));
}).observe(document.body, {childList: true, subtree: true, characterData: true})) }"""


def requests() -> Iterator[Figure]:
    with bench_table() as table:
        wire, rolls = table.player_wire, f"{table.scene}/rolls/"
        yield over_floor("Roll preview, API", 8, wire, lambda: wire.api(f"{rolls}preview/", table.roll))

        table.players[0].patch(f"{table.hero}/draft/", **table.attempt)
        ((kind, row),) = table.attempt["strategy"]["power"].items()
        taps = cycle([{change: f"{kind}:{row}", "intent": "Slip past"} for change in ("drop", "add")])
        yield over_floor(
            "Roll preview, panel", 12, wire, lambda: wire.htmx(f"{table.hero}/panel/", next(taps))
        )
        yield over_floor("Roll, settled and logged, API", 15, wire, lambda: wire.api(rolls, table.roll))
        yield over_floor(
            "Roll, settled and logged, panel",
            20,
            wire,
            lambda: wire.htmx(f"{table.hero}/panel/roll/", {"intent": "Slip past", "settle": "true"}),
            before=lambda: table.players[0].patch(f"{table.hero}/draft/", **table.attempt),
        )
        with Streams(table, 6) as streams:
            yield over_floor("From the roll's request to six streams", 20, wire, streams.roll_and_hear)
        yield over_floor("Play screen", 30, wire, lambda: wire.page(f"{table.path}/play/"))
        yield over_floor("Dashboard", 30, wire, lambda: table.gm_wire.page(f"{table.path}/dashboard/"))
        yield _weight(table)


def _weight(table: BenchTable) -> Figure:
    """As the server sends them, with every module that they import."""
    page = gzip.decompress(table.player_wire.page(f"{table.path}/play/")).decode()
    waiting, sizes = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page), {}
    while waiting:
        if (url := waiting.pop()) not in sizes:
            sent = table.player_wire.page(url)
            sizes[url] = len(sent)
            text = (gzip.decompress(sent) if sent[:2] == b"\x1f\x8b" else sent).decode()
            waiting += [urljoin(url, name) for name in re.findall(r'from "(\.[^"]+)"', text)]
    return Figure(
        "Script and style on the play screen", sum(sizes.values()) / 1000, " KB", 60, f"{len(sizes)} files"
    )


def browser() -> Iterator[Figure]:
    with bench_table() as table, sync_playwright() as playwright:
        screens = Screens(playwright.chromium.launch(executable_path=find("chromium"), args=FLAGS))
        roller, watcher = (screens.phone(player) for player in table.players[:2])
        for page in (roller, watcher):
            page.goto(f"{table.path}/play/")
            page.wait_for_selector("body[data-connected]")
        roller.evaluate("addEventListener('click', () => { window.tapped = Date.now() }, true)")
        times = []
        for number in range(33):
            intent = f"Attempt {number}."
            table.players[0].patch(f"{table.hero}/draft/", **table.attempt | {"intent": intent})
            open_panel(roller)
            roller.wait_for_selector(f"#intent[value='{intent}']")
            watcher.evaluate(WATCH_FOR_CARD, intent)
            roller.wait_for_timeout(400)
            roller.locator("#roll").tap()
            times.append(watcher.evaluate("window.seen") - roller.evaluate("window.tapped"))
            roller.wait_for_timeout(400)
        yield Figure("From the tap to the card on another phone", median(times[3:]), " ms", 100)


def odds() -> Iterator[Figure]:
    """Each question is new to both. Ours forgets its Pain Pools each time, while icepool keeps its caches."""
    ours, theirs = [], []
    for *levels, pain in product((0, 1, 3), (-1, 1, 2), (0, 2), range(3, 13)):
        pain_ways.cache_clear()
        ours.append(timed(lambda: Throw(tuple(map(Pool, (12, 10, 8), levels)), pain).odds()))  # noqa: B023
        theirs.append(timed(lambda: icepool_odds((12, 10, 8), levels, pain)))  # noqa: B023
    note = f"{median(ours):.2f} ms against {median(theirs):.2f} ms"
    yield Figure(
        "Exact odds, times as fast as icepool", median(theirs) / median(ours), "x", 5, note, at_least=True
    )
