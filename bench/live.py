"""What keeping the table's screens up to date costs, and how soon news gets through a tunnel."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect, sync_playwright

from bench.tables import BenchTable, bench_table
from bench.timing import Figure
from tests.support.browser import FLAGS, Screens
from tests.support.programs import find
from tests.support.tunnel import HOLDS, tunnel

ROUNDS, WARM_UP, FLOORS = 15, 3, 30
# The server has finished once SETTLING milliseconds cost it less than IDLE floors. It never quite rests.
SETTLING, IDLE = 400, 4

COUNT_MESSAGES = """
window.messages = 0;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => (window.messages += 1));
  }
};
"""


@contextmanager
def _screens() -> Iterator[Screens]:
    with sync_playwright() as playwright:
        yield Screens(playwright.chromium.launch(executable_path=find("chromium"), args=FLAGS))


def _open(page: Page, url: str) -> Page:
    page.add_init_script(COUNT_MESSAGES)
    page.goto(url)
    page.wait_for_selector("body[data-connected]")
    return page


def _server_time(table: BenchTable, step: Callable[[], object]) -> float:
    """The milliseconds of processor time that all the server's threads use during this step."""

    def used() -> int:
        threads = Path(f"/proc/{table.server.process.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads)

    before = used()
    step()
    return (used() - before) / 1e6


def table() -> Iterator[Figure]:
    """A dashboard and five phones, of which one rolls."""
    with bench_table() as table, _screens() as screens:
        phones = [_open(screens.phone(player), f"{table.path}/play/") for player in table.players]
        dashboard = _open(screens.laptop(table.gm), f"{table.path}/dashboard/")
        roller, bystanders = phones[0], phones[1:]
        requests: list[Page] = []
        for page in (*phones, dashboard):
            page.on("request", lambda _, page=page: requests.append(page))

        def time_floors() -> list[float]:
            return [_server_time(table, table.player_wire.floor) for _ in range(FLOORS)]

        def settle() -> None:
            while _server_time(table, lambda: roller.wait_for_timeout(SETTLING)) > IDLE * median(floors):
                pass

        def tap(selector: str) -> None:
            roller.locator(selector).first.tap()
            settle()

        def roll() -> None:
            roller.locator("#roll").tap()
            roller.locator("#roll").wait_for(state="hidden")
            settle()

        def troubles() -> int:
            return sum(page.evaluate("messages") + requests.count(page) for page in bystanders)

        floors, rolls, counts, troubled = time_floors(), [], [], 0
        for _ in range(WARM_UP + ROUNDS):
            tap("#open-panel")
            before = troubles()
            tap("#roll-panel .source:enabled")
            troubled += troubles() - before
            table.players[0].patch(f"{table.hero}/draft/", **table.attempt)
            settle()
            floors += time_floors()
            requests.clear()
            rolls.append(_server_time(table, roll))
            counts.append(len(requests))
        floor, taken = median(floors), median(rolls[WARM_UP:])
        yield Figure("A roll with six screens: requests", max(counts[WARM_UP:]), "", 8)
        note = f"{taken:.1f} ms; floor {floor:.2f} ms"
        yield Figure("A roll with six screens: processor time", taken / floor, "x", 60, note)
        yield Figure("A tap on a source: requests and news for others", troubled, "", 0)


def tunnels() -> Iterator[Figure]:
    with bench_table() as table, _screens() as screens:
        link = urlsplit(table.gm.post(f"{table.path}/display-link/")["url"]).path
        for holds in HOLDS:
            with tunnel(table.server, holds) as url:
                phone, tv = screens.phone(table.players[1], base_url=url), screens.laptop(base_url=url)
                # The worst case: the page has yet to find out that its stream is held back.
                phone.goto(f"{table.path}/play/")
                first = _pause(table, [phone])
                _open(tv, link)
                pauses = [_pause(table, [phone, tv]) for _ in range(5)]
                rolls = [_roll(table, [phone, tv], f"Past the {holds}, try {n}") for n in range(5)]
                screens.close()
            yield Figure(f"Tunnel that holds the {holds}: Pause as a page opens", first, " s", 2)
            yield Figure(f"Tunnel that holds the {holds}: slowest Pause", max(pauses), " s", 2)
            yield Figure(f"Tunnel that holds the {holds}: slowest roll", max(rolls), " s", 2)


def _until_shown(pages: list[Page], words: str, step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    for page in pages:
        page.wait_for_function("words => document.body.textContent.includes(words)", arg=words)
    return time.perf_counter() - start


def _pause(table: BenchTable, pages: list[Page]) -> float:
    taken = _until_shown(pages, "The game is paused", lambda: table.gm.post(f"{table.path}/pause/"))
    table.gm.post(f"{table.path}/resume/")
    for page in pages:
        expect(page.get_by_text("The game is paused")).to_have_count(0)
    return taken


def _roll(table: BenchTable, pages: list[Page], intent: str) -> float:
    body = table.roll | {"intent": intent}
    return _until_shown(pages, intent, lambda: table.players[0].post(f"{table.scene}/rolls/", **body))
