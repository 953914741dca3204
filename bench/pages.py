"""A wiki of 3,000 pages, against one of 300 on another server."""

from collections.abc import Callable, Iterator
from functools import partial

from bench.tables import BenchTable, bench_table
from bench.timing import Figure, medians, over_floor

FEW, MANY = 300, 3_000

# Run in the server's database. One page in ten is a place, and half of all are filed under one. Four in
# five have a summary, one in seven is hidden, and each has two of 84 tags and four links, of which one in
# twenty leads nowhere. The first page has as many neighbours in a wiki of any size. It gives that page's id.
WRITE_PAGES = """
import random
from campaign.models import Member
from campaign.recording.deriving import derive_missing
from wiki.models import Note
chance = random.Random(13)
gm = Member.objects.get(campaign=id, role="gm")
firsts = "Amber Brine Cinder Drowned Élder Fallow Gull Hollow Iron Jet Kelp Lamp Moth Nettle Ochre".split()
lasts = "Gate Warden Stair Pact Bell Ferry Widow Ledger Oath Fair Heron Key Tide Chapel Debt Loom".split()
titles = [f"{firsts[n % 15]} {lasts[n % 16]} {n // 240 + 1}".removesuffix(" 1") for n in range(count)]
prose = "The tide leaves salt on the lower steps, and nobody who pays the toll asks where it goes. " * 4
def write(n, parents):
    near = n <= 100 and n % 10 == 0
    linked = titles[1:5] if n == 0 else chance.sample(titles[1:], 4)
    linked = [f"Rumour {chance.randrange(count // 10)}" if n and chance.random() < 0.05 else t
              for t in linked]
    kinds = ["person", "person", "person", "faction", "item", "lore", "thread", "other"]
    return Note(
        campaign_id=id,
        author=gm,
        title=titles[n],
        kind="place" if n % 10 == 0 else chance.choice(kinds),
        summary=f"Owes {linked[0]} a favour, and would rather it were forgotten" if n % 5 != 4 else "",
        text="\\n\\n".join(f"{prose}See [[{title}]]." for title in linked + ([titles[0]] if near else [])),
        tags=[f"{firsts[tag % 15]}-{tag}".lower() for tag in chance.sample(range(84), 2)],
        properties=[{"name": "Serves", "value": f"[[{linked[1]}]]"}] if n % 3 == 0 else [],
        parent=(parents[0] if n < 20 else chance.choice(parents[1:])) if parents and n % 2 else None,
        hidden=n % 7 == 6,
    )
places = Note.objects.bulk_create(write(n, []) for n in range(0, count, 10))
Note.objects.bulk_create(write(n, places) for n in range(count) if n % 10)
derive_missing(id)
result = places[0].id
"""


def wiki() -> Iterator[Figure]:
    with bench_table(boons=1) as small, bench_table(boons=1) as large:
        first = {
            table: f"/notes/{table.server.python(WRITE_PAGES, id=table.id, count=count)}"
            for table, count in ((small, FEW), (large, MANY))
        }
        steps: dict[str, Callable[[BenchTable], object]] = {
            "a page, for the GM": lambda table: table.gm_wire.page(f"{first[table]}/"),
            "a page, for a player": lambda table: table.player_wire.page(f"{first[table]}/"),
            "the editor": lambda table: table.gm_wire.page(f"{first[table]}/edit/"),
            "backlinks": lambda table: table.player_wire.api(f"{first[table]}/backlinks/"),
            "the index, for the GM": lambda table: table.gm_wire.page(f"{table.path}/notes/"),
            "the index, for a player": lambda table: table.player_wire.page(f"{table.path}/notes/"),
        }
        for name, step in steps.items():
            short, long = medians(partial(step, small), partial(step, large), rounds=40)
            note = f"{long:.1f} ms against {short:.1f} ms"
            yield Figure(f"3,000 pages against 300: {name}", long / short, "x", 1.5, note)
        # A single letter is in most titles, so nearly every name must be ranked.
        for who, wire in (("the GM", large.gm_wire), ("a player", large.player_wire)):
            for letters in ("eld", "e"):
                find = partial(wire.page, f"{large.path}/find/?q={letters}")
                yield over_floor(
                    f"3,000 pages: quick find of “{letters}”, for {who}", 20, wire, find, rounds=40
                )
