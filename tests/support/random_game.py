"""A table that plays at random, legally or not, and what must hold whatever it does."""

from collections import Counter

from boonkeeper.mending.services import MENDABLE
from campaign.models import Campaign, Entry, Member, PlaySession, UndoRight
from campaign.recording.undo import preview_undo, undo
from heroes.models import Boon, Edge, FavorLine, Hero, Kit, Path, Prop, Quest, Recovery, Reserve, XpLine
from heroes.models import Disadvantage as Hindrance
from rulebook import Attribute, Modifier, Risk, Scale
from rulebook.terms import BoonKind
from scenes.models import Challenge, Circumstance, Clock, Offer, Part, Roll, Scene
from tests.support.audit import replayed, snapshot
from tests.support.play import Stage
from tests.support.table import DICE, Table
from world.models import Fact

ATTRIBUTES = [attribute.value for attribute in Attribute]


class RandomGame:
    system = "gnosis"

    def __init__(self):
        self.table = Table(self.system)
        self.start, self.first = snapshot(), self.seq + 1
        self.set_up()
        self.state = snapshot()
        # How often each move was accepted.
        self.accepted = Counter()

    def set_up(self):
        self.stage = stage = Stage(self.table)
        for hero in (stage.ash, stage.bo):
            stage.adjust(hero, xp=100)
            stage.boon(2, hero)
            stage.prop(2, hero)

    def request_for(self, move):
        return MOVES[move](self)

    @property
    def seq(self):
        return Campaign.objects.values_list("seq", flat=True).get(pk=self.table.campaign.id)

    def play(self, name, random):
        """Make one move. It must be recorded exactly, or refused with nothing changed."""
        self.random, seq = random, self.seq
        path, body = self.request_for(name)
        person = random.choice([self.table.gm] * 6 + [self.table.owner] * 2 + [self.table.other])
        send = person.api.patch if name.startswith("edit") else person.api.post
        response = send(f"/api/v1{path}", body, "application/json")
        assert response.status_code < 500
        entries = list(Entry.objects.filter(campaign=self.table.campaign, seq__gt=seq).order_by("seq"))
        if response.status_code >= 400:
            assert (entries, bool(response.json()["detail"])) == ([], True)
        self.accepted[name] += bool(entries)
        self.state = replayed(self.state, entries)
        assert self.state == snapshot()

    def in_force(self):
        """The entries of the game that could still be undone, newest first."""
        played = Entry.objects.filter(campaign=self.table.campaign, seq__gte=self.first, undone=False)
        return played.exclude(undo_right=UndoRight.NOBODY).order_by("-seq")

    def rewind(self):
        for seq in self.in_force().values_list("seq", flat=True):
            undo(self.table.gm.member, seq)
        assert snapshot() == self.start

    def rewind_out_of_order(self, random):
        """Undo whatever is not blocked, in any order. Gives how many undos had later entries in force."""
        gm, out_of_order = self.table.gm.member, 0
        while left := list(self.in_force().values_list("seq", flat=True)):
            tried = [*random.sample(left, min(3, len(left))), left[0]]
            seq = next(seq for seq in tried if preview_undo(gm, seq).possible)
            undo(gm, seq)
            self.check()
            out_of_order += seq != left[0]
        assert snapshot() == self.start
        return out_of_order

    def mend(self):
        slips = self.in_force().filter(kind__in=MENDABLE).values_list("seq", flat=True)[:5]
        return f"{self.table.path}/history/{self.one(self.seq, *slips)}/mend/", {}

    def undo_chain(self):
        seq = self.one(*self.in_force().values_list("seq", flat=True)[:8], self.seq)
        chain = [link.seq for link in preview_undo(self.table.gm.member, seq).chain]
        return f"{self.table.path}/history/{seq}/undo-chain/", {"chain": chain}

    def any(self, model, **wanted):
        """The id of such a row. Now and then it is one that will not do."""
        wanted = {"gone": False, **wanted} if self.random.random() < 0.93 else {}
        ids = model.objects.filter(**wanted).order_by("id").values_list("id", flat=True)
        return self.random.choice(list(ids) or [10**6])

    def one(self, *options):
        return self.random.choice(options)

    def some(self, options, chance=0.25):
        return [str(option) for option in options if self.random.random() < chance]

    def number(self, least, most):
        return self.random.randint(least, most)

    def hero(self):
        return f"/heroes/{self.any(Hero, status='ready')}"

    def scene(self):
        return f"/scenes/{self.any(Scene, status='running')}"

    def open_roll(self):
        return f"/rolls/{self.any(Roll, status='open')}"

    def attempt(self):
        scene = self.any(Scene, status="running")
        hero = self.any(Hero, scene=scene, taken_out=False)
        held = {"boon": Boon, "prop": Prop}
        sources = [{kind: row} for kind, model in held.items() for row in _ids(model, hero=hero)]
        sources += [{"circumstance": row} for row in _ids(Circumstance, scene=scene)]
        self.random.shuffle(sources)
        called = {"scale": self.one(*Scale).value, self.one("pain", "difficulty"): self.number(3, 12)}
        challenges = [{"challenge": row} for row in _ids(Challenge, scene=scene)]
        body = {
            "hero": hero,
            "kind": self.one(*["challenge"] * 6, "maneuver", "assess", "planning"),
            "creates": "Smoke",
            "with_favor": self.one(True, False),
            "risk": self.one(*Risk).value,
            "strategy": dict(zip(ATTRIBUTES, sources[: self.number(0, 3)], strict=False)),
            "helpers": [row for row in _ids(Hero, scene=scene) if row != hero and self.random.random() < 0.2],
            "edges": [{"edge": int(row)} for row in self.some(_ids(Edge, hero=hero), 0.1)],
            "max_favor": self.one(0, 9, 9, 9),
            "hidden": self.random.random() < 0.1,
            "own_terms": self.random.random() < 0.2,
            self.one("settle", "settle_if_decided", "settle_if_decided"): self.one(True, False),
        }
        return f"/scenes/{scene}/rolls/", body | self.one(called, *challenges)

    def recovery(self):
        offer = Recovery.objects.filter(pk=self.any(Recovery)).first() or Recovery(hero_id=1, harm="wounds")
        return f"/heroes/{offer.hero_id}/recoveries/", {"harm": offer.harm, "settle": self.one(True, False)}

    def edge(self):
        hero = self.any(Hero)
        fixed = {"attribute": self.one(*ATTRIBUTES), "harm": self.one("wounds", "trauma")}
        blueprint = self.one(None, *range(1, 15))
        needed = {2: ["attribute"], 8: ["harm"], 12: ["harm"]}.get(blueprint, [])
        boon = {"boon": self.any(Boon, hero=hero)} if blueprint in range(4, 10) else {}
        terms = {name: fixed[name] for name in needed} | boon
        return f"/heroes/{hero}/edges/", {"name": "Knack", "blueprint": blueprint, **terms}

    def check(self):
        rules = Campaign.objects.get(pk=self.table.campaign.id).rules
        assert all(0 <= member.logos <= rules.logos_cap for member in Member.objects.all())
        running = set(_ids(Scene, status="running"))
        for hero in Hero.objects.all():
            assert 0 <= hero.favor <= rules.favor_cap
            assert hero.favor == sum(FavorLine.objects.filter(hero=hero).values_list("amount", flat=True))
            assert hero.xp == sum(XpLine.objects.filter(hero=hero).values_list("amount", flat=True))
            assert hero.restricted_favor == _total(FavorLine.objects.filter(hero=hero), "restricted")
            assert hero.favor_reserve == _total(FavorLine.objects.filter(hero=hero), "reserve")
            assert hero.favor_reserve <= rules.favor_reserve_cap
            assert hero.scene or not (hero.pushed_wounds or hero.pushed_trauma or hero.banked_reroll)
            reserves = Reserve.objects.filter(hero=hero, gone=False)
            assert _total(reserves, "amount") == _total(XpLine.objects.filter(hero=hero), "reserved")
            assert hero.scene is None or not hero.is_retired
            assert max(hero.stress, hero.blood) <= 3
            parts = Part.objects.filter(hero=hero, gone=False, scene__in=running)
            assert list(parts.values_list("scene", flat=True)) == ([hero.scene] if hero.scene else [])
        assert len(_ids(PlaySession, open=True)) <= 1
        rolling = Counter(hero for roll in Roll.objects.filter(status="open") for hero in roll.team)
        assert set(rolling.values()) <= {1}
        for roll in Roll.objects.filter(status="open", recovery=None):
            assert {Hero.objects.get(pk=hero).scene for hero in roll.team} == {roll.scene_id}
        for offer in Offer.objects.filter(gone=False).select_related("hero", "to"):
            assert offer.hero.scene == offer.to.scene
            assert offer.to.scene in (offer.scene_id, None)
        assert not Edge.objects.filter(gone=False, boon__gone=True).exists()
        assert all(0 <= clock.filled <= clock.wedges for clock in Clock.objects.all())
        for boon in Boon.objects.filter(gone=False, parent__isnull=False).select_related("parent"):
            assert (boon.parent.gone, boon.parent.tier, boon.parent.kind) == (False, boon.tier - 1, boon.kind)
        for model in (Prop, Circumstance):
            assert set(model.objects.values_list("tier", flat=True)) <= {1, 2, 3}


def _ids(model, **wanted):
    return list(model.objects.filter(gone=False, **wanted).order_by("id").values_list("id", flat=True))


def _total(rows, column):
    return sum(rows.values_list(column, flat=True))


def _on(model, path, **body):
    """A move on any row of a model. A value of the body may be a function of the game."""

    def move(game):
        drawn = {name: value(game) if callable(value) else value for name, value in body.items()}
        return path.format(game.any(model)), drawn

    return move


def _tier(game):
    return game.number(1, 3)


def _hero(game):
    return game.any(Hero)


def _modifiers(game):
    return game.some(Modifier)


def _harm(game):
    return game.one("stress", "blood")


MOVES = {
    "roll": RandomGame.attempt,
    "reroll": lambda g: (f"{g.open_roll()}/reroll/", {}),
    "edge after": lambda g: (f"{g.open_roll()}/edges/", {"edge": g.any(Edge)}),
    "pledge": lambda g: (f"{g.open_roll()}/pledge/", {"prop": g.any(Prop)}),
    "settle": lambda g: (f"{g.open_roll()}/settle/", {"sacrifice": g.one([], [], [g.any(Prop)])}),
    "narrate": _on(Roll, "/rolls/{}/narration/", text="So it goes."),
    "recover": RandomGame.recovery,
    "rest": _on(Hero, "/heroes/{}/rest/", kind="sleep"),
    "use edge": _on(Edge, "/edges/{}/use/"),
    "buy edge": RandomGame.edge,
    "new hero": lambda g: (f"{g.table.path}/heroes/", {"name": "Cy", "dice": DICE, "high_concept": "Spy"}),
    "ready": lambda g: (f"/heroes/{g.any(Hero, status='draft')}/ready/", {}),
    "retire": lambda g: (f"/heroes/{g.any(Hero)}/{g.one('retire', 'restore', 'restore')}/", {}),
    "hand over": _on(Hero, "/heroes/{}/hand-over/", to=lambda g: g.any(Member)),
    "buy boon": _on(Hero, "/heroes/{}/boons/", name="Thing", kind=lambda g: g.one(*BoonKind).value),
    "buy child": lambda g: (f"{g.hero()}/boons/", {"name": "More", "kind": "gear", "parent": g.any(Boon)}),
    "raise": _on(Boon, "/boons/{}/raise/"),
    "refund": _on(Boon, "/boons/{}/remove/", reason="Rethought", refund=True),
    "reserve": _on(Hero, "/heroes/{}/reserves/", amount=5, reason="Training", name="Thing"),
    "prop": _on(Hero, "/heroes/{}/props/", name="Rope", tier=_tier, modifiers=_modifiers),
    "give": _on(Prop, "/props/{}/give/", to=_hero),
    "sacrifice": _on(Prop, "/props/{}/sacrifice/", harm=_harm),
    "convert": lambda g: (f"/props/{g.any(Prop)}/convert/", g.one({"to": "kit"}, {"to": "gear", "tier": 1})),
    "kit": _on(Kit, "/kit/{}/convert/", to="prop", tier=_tier),
    "harm": _on(Hero, "/heroes/{}/harm/", kind=_harm, amount=_tier),
    "favor": _on(Hero, "/heroes/{}/favor/", amount=_tier),
    "adjust": lambda g: (
        f"{g.hero()}/adjust/",
        {"reason": "Oops", g.one("xp", "favor", "blood"): g.number(-3, 9)},
    ),
    "hinder": _on(Hero, "/heroes/{}/disadvantages/", name="Smoke"),
    "lift": _on(Hindrance, "/disadvantages/{}/lift/"),
    "take out": lambda g: (f"{g.hero()}/{g.one('take-out', 'bring-back', 'bring-back')}/", {}),
    "path": _on(Hero, "/heroes/{}/paths/", name="Mercy"),
    "walk": lambda g: (f"/paths/{g.any(Path)}/{g.one('walk', 'walk', 'step-off', 'complete')}/", {}),
    "quest": _on(Hero, "/heroes/{}/quests/", name="Home", goal="Get there"),
    "pursue": lambda g: (f"/quests/{g.any(Quest)}/{g.one('pursue', 'abandon')}/", {}),
    "reward": _on(Quest, "/quests/{}/complete/", heroes=lambda g: [g.any(Hero)], xp=5, favor=1),
    "fact": lambda g: (f"{g.table.path}/facts/", {"statement": "Iron sings."}),
    "fact step": lambda g: (
        f"/facts/{g.any(Fact)}/{g.one('price', 'accept', 'use', 'use', 'disown')}/",
        {"price": "It is heard."},
    ),
    "session": lambda g: (f"{g.table.path}/sessions/", {}),
    "edit rules": lambda g: (
        f"{g.table.path}/",
        {"house_rules": {g.one("favor_cap", "logos_cap", "gear_cost", "critical_margin"): g.number(1, 6)}},
    ),
    "prepare": lambda g: (f"{g.table.path}/scenes/", {"title": "Next", "heroes": _ids(Hero)}),
    "start": lambda g: (
        f"/scenes/{g.any(Scene, status='prepared')}/start/",
        {"move": g.one(True, True, False)},
    ),
    "end": lambda g: (f"{g.scene()}/end/", {"carry": g.one([], [g.any(Circumstance)])}),
    "cast": lambda g: (f"{g.scene()}/{g.one('join', 'join', 'move', 'leave')}/", {"hero": _hero(g)}),
    "open a scene": lambda g: (f"{g.hero()}/draft/roll/", {}),
    "place": lambda g: (
        f"{g.scene()}/circumstances/",
        {"name": "Fog", "tier": _tier(g), "modifiers": _modifiers(g)},
    ),
    "circumstance": lambda g: (
        f"/circumstances/{g.any(Circumstance)}/{g.one('share', 'reveal', 'remove')}/",
        {},
    ),
    "challenge": lambda g: (
        f"{g.scene()}/challenges/",
        {
            "name": "Ogre",
            "pain": g.number(3, 7),
            "wedges": g.one(None, 2, 6),
            "countdown_wedges": g.one(None, 3),
        },
    ),
    "fill": _on(Clock, "/clocks/{}/fill/", amount=lambda g: g.number(-2, 4)),
    "edit clock": _on(
        Clock, "/clocks/{}/", wedges=lambda g: g.number(2, 6), runs_into=lambda g: g.any(Clock)
    ),
    "offer": lambda g: (f"{g.scene()}/offers/", {"hero": _hero(g), "to": _hero(g)}),
    "care": lambda g: (f"/scenes/{g.any(Scene)}/offers/", {"hero": _hero(g), "to": _hero(g)}),
    "withdraw": _on(Offer, "/offers/{}/withdraw/"),
    "flashback": _on(Hero, "/heroes/{}/flashbacks/", text="Earlier."),
    "edit hero": lambda g: (f"{g.hero()}/", {g.one("name", "trouble", "notes"): f"Text {g.number(1, 99)}"}),
    "edit scene": lambda g: (f"{g.scene()}/", {g.one("title", "place"): f"Text {g.number(1, 99)}"}),
    "mend": RandomGame.mend,
    "undo chain": RandomGame.undo_chain,
    "undo": lambda g: (f"{g.table.path}/history/{max(g.first, g.seq - g.number(0, 12))}/undo/", {}),
}
# As at a real table, most of what happens is rolling. Undo gets its share, as it has the most to break.
DECK = [*MOVES, *["roll"] * 14, *["undo"] * 12, *["settle", "reroll", "edge after", "buy edge", "favor"] * 2]
DECK += ["mend", "harm", "edit hero"] * 2
