"""A map with 300 pins and a web of 100 pages, in a wiki of 3,000, as Chromium draws them on a phone."""

from collections.abc import Iterator
from io import BytesIO
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

from bench.pages import MANY, WRITE_PAGES
from bench.tables import BenchTable, bench_table
from bench.timing import Figure
from tests.support.browser import FLAGS, Screens
from tests.support.programs import find

PINS, NODES, SERVANTS = 300, 100, 500
SIZE = (8_000, 5_333)
LOADS = 7

# Run in the server's database. It pins pages that the table knows, and has others serve the page of the map.
PIN_AND_TIE = """
import random
from campaign.recording.deriving import derive_missing
from wiki.models import Note, Pin
chance = random.Random(18)
hub = Note.objects.get(pk=hub)
known = list(Note.objects.filter(campaign=id, hidden=False).exclude(pk=hub.id).order_by("id"))
Pin.objects.bulk_create(
    Pin(campaign_id=id, map=hub, note=note, x=chance.random(), y=chance.random()) for note in known[:pins]
)
for note in known[:servants]:
    note.properties, note.sort_key = [*note.properties, {"name": "Owes", "value": f"[[{hub.title}]]"}], ""
Note.objects.bulk_update(known[:servants], ["properties", "sort_key"])
derive_missing(id)
result = None
"""
DEMO_MAP = """
from boonkeeper.demo.coast import draw_the_coast
result = draw_the_coast().hex()
"""
# From the start of the navigation until the frame after the last marker and the map's picture are in.
TIME_THE_DRAWING = """
window.drawn = new Promise((resolve) => {
    const look = () => {
        const pictures = [...document.querySelectorAll(".leaflet-image-layer")];
        if (document.querySelector("[data-drawn]") && pictures.every((each) => each.naturalWidth))
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
        else requestAnimationFrame(look);
    };
    look();
});
"""


def fill(table: BenchTable) -> int:
    """Gives the id of the page that is both the map and the hub."""
    hub: int = table.server.python(WRITE_PAGES, id=table.id, count=MANY)
    file = BytesIO()
    Image.open(BytesIO(bytes.fromhex(table.server.python(DEMO_MAP)))).resize(SIZE).save(file, "JPEG")
    picture = {"picture": ("map.jpg", file.getvalue())}
    table.gm.api.post(f"/notes/{hub}/image/", files=picture, timeout=120).raise_for_status()
    table.server.python(PIN_AND_TIE, id=table.id, hub=hub, pins=PINS, servants=SERVANTS)
    return hub


def atlas() -> Iterator[Figure]:
    with bench_table(boons=1) as table, sync_playwright() as playwright:
        hub = fill(table)
        screens = Screens(playwright.chromium.launch(executable_path=find("chromium"), args=FLAGS))
        views = {
            f"A map of {PINS} pins": ("map", ".pin", PINS),
            f"A web of {NODES} pages": ("web", ".knot", NODES),
        }
        for name, (view, marker, count) in views.items():
            for who, account in (("the GM", table.gm), ("a player", table.players[0])):
                times = []
                for _ in range(LOADS):
                    # A new one each time, so that nothing is in its cache.
                    phone = screens.phone(account)
                    phone.add_init_script(TIME_THE_DRAWING)
                    phone.goto(f"/notes/{hub}/{view}/")
                    times.append(phone.evaluate("window.drawn"))
                    if (drawn := phone.locator(marker).count()) != count:
                        raise RuntimeError(f"{name}: {drawn} were drawn")
                    phone.context.close()
                note = f"{min(times):.0f} to {max(times):.0f} ms"
                yield Figure(f"{name}, for {who}", median(times), " ms", 1000, note)
