"""The campaign that is measured: five Heroes with 30 Boons each, in a running scene."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bench.timing import Wire
from tests.support.server import Server

DICE = {"power": 12, "precision": 10, "possibility": 8}

# Run in the server's database. It repeats the latest roll and narration, in turns of three to one.
# Half go into ended scenes of 200 entries, and half into the running scene.
GROW = """
from django.db import transaction
with transaction.atomic():
    campaign = Campaign.objects.get(pk=id)
    models = [Entry.objects.filter(campaign=id, kind=kind).latest("seq") for kind in ("roll", "narration")]
    roll = Roll.objects.get(pk=models[0].data["roll"])
    while campaign.seq < size:
        scene = roll.scene_id
        if campaign.seq < size / 2:
            past = {"title": "Long ago", "status": "ended", "started": campaign.seq}
            scene = Scene.objects.create(campaign=campaign, **past).id
        numbers = range(campaign.seq + 1, min(size, campaign.seq + 200) + 1)
        campaign.seq = numbers[-1]
        state = roll.state() | {"campaign": campaign, "scene_id": scene}
        rolls = [Roll(**state | {"entry": number}) for number in numbers if number % 4]
        rolls = {each.entry: each for each in Roll.objects.bulk_create(rolls)}
        entries = []
        for number in numbers:
            model = models[number not in rolls]
            columns = {f.attname: getattr(model, f.attname) for f in Entry._meta.concrete_fields}
            entries.append(entry := Entry(**columns | {"id": None, "seq": number, "scene": scene}))
            if each := rolls.get(number):
                entry.data = model.data | {"roll": each.id}
                entry.touched = model.touched.replace(f" {roll.key} ", f" {each.key} ")
                entry.changes = [{"row": each.key, "before": None, "after": each.state()}]
        Entry.objects.bulk_create(entries)
    Campaign.objects.filter(pk=id).update(seq=campaign.seq)
result = campaign.seq
"""


class BenchTable:
    def __init__(self, server: Any, boons: int) -> None:
        self.server = server
        self.gm, self.players = server.account("GM"), [server.account(f"Player {n}") for n in range(5)]
        self.id = server.campaign(self.gm, *self.players)
        self.path = f"/campaigns/{self.id}"
        self.heroes = [self._hero(player, boons) for player in self.players]
        cast = [hero["id"] for hero in self.heroes]
        self.scene = (
            f"/scenes/{self.gm.post(f'{self.path}/scenes/', title='Gate', heroes=cast, start=True)['id']}"
        )
        places = [self.gm.post(f"{self.scene}/circumstances/", name=f"Cover {n}", tier=2) for n in range(4)]
        self.gm.post(f"{self.scene}/challenges/", name="The guards", pain=6, wedges=8, countdown_wedges=6)
        first = self.heroes[0]
        self.hero = f"/heroes/{first['id']}"
        strategy = {
            "power": {"boon": first["boons"][0]["id"]},
            "precision": {"prop": first["props"][0]["id"]},
            "possibility": {"circumstance": places[0]["id"]},
        }
        # Safe, so that the Hero can go on rolling.
        self.attempt = {"intent": "Slip past the gate", "strategy": strategy, "pain": 5, "risk": "safe"}
        self.roll = self.attempt | {"hero": first["id"], "max_favor": 2, "settle": True}
        for _ in range(4):
            self.players[0].post(f"{self.scene}/rolls/", **self.roll)
        self.gm.post(f"{self.scene}/narration/", text="Rain comes in from the sea, and the lamps gutter out.")
        self.player_wire, self.gm_wire = Wire(server.port, self.players[0]), Wire(server.port, self.gm)

    def _hero(self, player: Any, boons: int) -> dict[str, Any]:
        path = f"/heroes/{player.post(f'{self.path}/heroes/', name=player.name, dice=DICE)['id']}"
        for number in range(boons):
            self.gm.post(f"{path}/boons/", name=f"Boon {number}", kind="gear", tier=1 + number % 3, gift=True)
        player.post(f"{path}/edges/", name="Surge", blueprint=1, serves="self")
        player.post(f"{path}/paths/", name="Mercy")
        player.post(f"{path}/ready/")
        for name in ("Rope", "Lantern"):
            player.post(f"{path}/props/", name=name, tier=2)
        return dict(player.get(f"{path}/"))

    def grow(self, entries: int) -> None:
        self.server.python(GROW, id=self.id, size=entries)


@contextmanager
def bench_table(boons: int = 30) -> Iterator[BenchTable]:
    """On a server of its own, with SQLite. Its data is beside the checkout's, as /tmp may be in memory."""
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as folder:
        server = Server(Path(folder), env={"BOONKEEPER_RATE_LIMIT": "0"}, postgres=None)
        try:
            yield BenchTable(server.start(), boons)
        finally:
            server.close()
