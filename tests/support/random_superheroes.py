"""A random game under the superhero rules, which its GM also turns off and on as it goes."""

from heroes.models import Boon, Edge, Grant, Hero
from tests.support.random_game import ATTRIBUTES, DECK, MOVES, RandomGame

SWITCHES = ("push_for_favor", "equal_help", "use_facts", "trouble_talent", "edge_terms")


class RandomSuperheroGame(RandomGame):
    def set_up(self):
        self.table.gm.post(f"{self.table.path}/house-rules/superhero/")
        super().set_up()
        for hero in (self.stage.ash, self.stage.bo):
            self.stage.edge(None, hero, banks_reroll=True)
            self.stage.adjust(hero, favor=-3)

    def request_for(self, move):
        path, body = (HOUSE_MOVES.get(move) or MOVES[move])(self)
        if move in ("roll", "reroll", "edge after", "backed roll") and self.random.random() < 0.6:
            body["push"] = self.harm()
        return path, body

    def harm(self):
        return self.one("wounds", "trauma")

    def backed_roll(self):
        path, body = self.attempt()
        hero = body["hero"]
        others = Hero.objects.filter(scene=path.split("/")[2]).exclude(pk=hero).order_by("id")
        helper = others.values_list("id", flat=True).first() or hero
        tier, attribute = self.one(1, 2), self.one(*ATTRIBUTES)
        slot = {
            "boon": self.any(Boon, hero=hero, tier=tier),
            "backed_by": self.any(Boon, hero=helper, tier=tier),
        }
        doubling = {"edge": self.any(Edge, hero=hero, blueprint=4), "attribute": attribute}
        trading = {"edge": self.any(Edge, hero=hero, any_pool=True), "trades": {attribute: self.number(1, 2)}}
        edges = self.one([], [doubling], [trading], [doubling, trading])
        return path, body | {
            "helpers": [helper],
            "strategy": {attribute: slot},
            "edges": edges,
            "max_favor": 9,
        }

    def rule(self):
        switch = {self.one(*SWITCHES): self.one(True, True, False)}
        cap = {self.one("favor_reserve_cap", "quest_cap"): self.number(0, 3)}
        return f"{self.table.path}/", {"house_rules": self.one(switch, cap)}


HOUSE_MOVES = {
    "backed roll": RandomSuperheroGame.backed_roll,
    "push": lambda g: (f"{g.hero()}/push/", {"harm": g.harm()}),
    "edit house rule": RandomSuperheroGame.rule,
    "adjust reserves": lambda g: (
        f"{g.hero()}/adjust/",
        {"reason": "Oops", "favor_reserve": g.number(-2, 2)},
    ),
    "next scene": lambda g: (
        f"{g.table.path}/scenes/",
        {"title": "Next", "heroes": [g.stage.ash, g.stage.bo], "start": True},
    ),
    "preset": lambda g: (f"{g.table.path}/house-rules/superhero/", {}),
    "grant": lambda g: (
        f"{g.table.path}/grants/",
        {"kind": g.one("talent", "edge"), "name": f"Gift {g.number(1, 4)}", "blueprint": g.one(1, 4, 9)},
    ),
    "edit grant": lambda g: (f"/grants/{g.any(Grant)}/", {"name": f"Gift {g.number(1, 4)}"}),
    "give grants": lambda g: (f"{g.table.path}/grants/give/", {}),
}
SUPERHERO_DECK = [
    *DECK,
    *HOUSE_MOVES,
    *["backed roll"] * 10,
    *["push", "reroll", "edit house rule", "quest", "next scene"] * 4,
]
