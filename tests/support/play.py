"""A running Gnosis scene with two Heroes, played through the API."""

from types import SimpleNamespace

from tests.support.audit import unaudited
from tests.support.heroes import id_of, ready
from tests.support.replay import played_once
from tests.support.table import Table


class Stage:
    """`ash` is the owner's Hero and `bo` the other player's. Both are ids, and both start with 3 Favor."""

    def __init__(self, table):
        self.table, self.gm, self.owner, self.other = table, table.gm, table.owner, table.other
        with unaudited():
            in_this_process = isinstance(table, Table)
            self.ash, self.bo, self.id = played_once(self._open) if in_this_process else self._open()

    def _open(self):
        self.ash, self.bo = id_of(ready(self.table)), id_of(ready(self.table, self.other, "Bo"))
        self.start()
        return self.ash, self.bo, self.id

    @property
    def path(self):
        return f"/scenes/{self.id}"

    def start(self, title="The gate"):
        self.id = self.gm.post(f"{self.table.path}/scenes/", title=title, heroes=[self.ash, self.bo])["id"]
        self.gm.post(f"{self.path}/start/")

    def next_scene(self):
        self.gm.post(f"{self.path}/end/")
        self.start("The yard")

    def hero(self, hero=None):
        return self.gm.get(f"/heroes/{hero or self.ash}/")

    def adjust(self, hero=None, **differences):
        self.gm.post(f"/heroes/{hero or self.ash}/adjust/", reason="Setting up", **differences)

    def _give(self, what, hero, **fields):
        return self.gm.post(f"/heroes/{hero or self.ash}/{what}/", **fields)["id"]

    def boon(self, tier=1, hero=None, name="Sabre", kind="gear"):
        return self._give("boons", hero, name=name, kind=kind, tier=tier, gift=True)

    def prop(self, tier=1, hero=None, name="Rope", **fields):
        return self._give("props", hero, name=name, tier=tier, **fields)

    def edge(self, blueprint, hero=None, **fields):
        return self._give("edges", hero, name=f"Edge {blueprint}", blueprint=blueprint, gift=True, **fields)

    def circumstance(self, tier=1, name="Fog", **fields):
        return self.gm.post(f"{self.path}/circumstances/", name=name, tier=tier, **fields)["id"]

    def challenge(self, name="The lock", **fields):
        return self.gm.post(f"{self.path}/challenges/", name=name, **fields)["id"]

    def body(self, **fields):
        opposed = fields.keys() & {"pain", "challenge", "difficulty"}
        return {"hero": self.ash, "intent": "Slip past", **({} if opposed else {"difficulty": 16}), **fields}

    def _player(self, fields):
        return self.other if fields.get("hero") == self.bo else self.owner

    def preview(self, person=None, **fields):
        return (person or self._player(fields)).post(f"{self.path}/rolls/preview/", **self.body(**fields))

    def roll(self, total=None, person=None, **fields):
        """With `total`, real dice that add up to it."""
        if total:
            pools = self.preview(person, **{name: fields[name] for name in fields if name != "faces"})[
                "pools"
            ]
            fields["faces"] = faces_for(pools, total) | fields.get("faces", {})
        return (person or self._player(fields)).post(f"{self.path}/rolls/", **self.body(**fields))

    def refused(self, person=None, **fields):
        return (person or self._player(fields)).refused(f"{self.path}/rolls/", **self.body(**fields))


def staged(server):
    """A stage on the real server."""
    gm, owner, other = map(server.account, ("Greta", "Olive", "Otto"))
    path = f"/campaigns/{server.campaign(gm, owner, other)}"
    return Stage(SimpleNamespace(gm=gm, owner=owner, other=other, path=path))


def faces_for(pools, total):
    faces, left = {}, total - len(pools)
    for name, pool in pools.items():
        more = min(left, pool["die"] - 1)
        faces[name], left = [1 + more] * (abs(pool["level"]) + 1), left - more
    return faces
