"""What the pages of one Hero show: the sheet's lists, and what each next step would cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from campaign.models import Member
from heroes.boon_pages import WITH_A_PAGE, page_title_of, pages_of_boons
from heroes.left_notes import list_left_notes
from heroes.models import PROMPTS, Boon, Hero
from heroes.queries import free_picks, load_sheets
from rulebook import boons
from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal
from rulebook.terms import TOP_TIER, BoonKind

GROUPS = (
    ("talent", "Talents", (BoonKind.TALENT,)),
    ("gear", "Gear", (BoonKind.GEAR,)),
    ("location", "Locations", (BoonKind.LOCATION,)),
    ("kith", "Kith", boons.KITH),
)


@dataclass(frozen=True)
class Prices:
    """The prices that one member is shown for one Hero."""

    rules: HouseRules
    waived: bool
    top_tier: int

    def tag(self, xp: int) -> str:
        return f"{xp} xp" if xp and not self.waived else "free"

    def quote(self, price: Callable[[], int]) -> str:
        """Blank for what the rules do not allow."""
        try:
            return self.tag(price())
        except Refusal:
            return ""

    @property
    def edge(self) -> str:
        return self.tag(self.rules.edge_cost)

    @property
    def path(self) -> str:
        return self.tag(self.rules.path_cost)

    @property
    def quest_costs_logos(self) -> bool:
        return self.rules.use_logos and not self.waived

    @property
    def a_tier(self) -> dict[str, str]:
        return {kind.value: self.tag(boons.tier_price(kind, self.rules)) for kind in BoonKind}

    @property
    def tiers(self) -> dict[int, dict[str, str]]:
        """For each tier, the price of each kind that can be bought outright at it."""
        kinds = [kind for kind in BoonKind if kind not in (BoonKind.TALENT, BoonKind.CONTACT)]
        return {
            tier: {kind.value: self.tag(boons.tier_price(kind, self.rules) * tier) for kind in kinds}
            for tier in range(1, TOP_TIER + 1)
        }

    def gear_up_to(self, most: int = TOP_TIER) -> dict[int, str]:
        """The price of Gear at each tier that is open to this Hero."""
        open_tiers = range(1, min(most, self.top_tier) + 1)
        return {tier: self.tiers[tier][BoonKind.GEAR] for tier in open_tiers}


def prices_for(member: Member, hero: Hero) -> Prices:
    top_tier = TOP_TIER if member.is_gm or hero.finished_a_scene else TOP_TIER - 1
    return Prices(member.campaign.rules, member.is_gm and hero.is_being_copied, top_tier)


@dataclass(frozen=True)
class KithStep:
    to: str
    price: str
    is_down: bool
    # What its tier would be, or 0 for none.
    tier: int


@dataclass(frozen=True)
class BoonLine:
    boon: Boon
    depth: int
    has_children: bool
    prices: Prices
    # The id of its page in the wiki.
    page: int | None = None

    @property
    def page_title(self) -> str:
        """For the page that it could have. Blank for a Talent or Gear."""
        return page_title_of(self.boon) if self.boon.kind in WITH_A_PAGE else ""

    @property
    def follows_a_phrase(self) -> str:
        return self.boon.follows_a_phrase(self.boon.hero, self.prices.rules)

    @property
    def can_grow(self) -> bool:
        return self.boon.terms.tier < self.prices.top_tier

    @property
    def raise_price(self) -> str:
        if not self.can_grow:
            return ""
        terms, rules = self.boon.terms, self.prices.rules
        return self.prices.quote(lambda: boons.raise_price(terms, self.has_children, rules))

    @property
    def waits_for_a_scene(self) -> bool:
        """Its next tier is the one that opens when its Hero has finished a scene."""
        return self.boon.tier == self.prices.top_tier and self.boon.tier < self.boon.max_tier

    @property
    def takes_a_child(self) -> bool:
        return self.can_grow and self.boon.kind not in boons.KITH

    @property
    def kith_steps(self) -> list[KithStep]:
        terms, rules = self.boon.terms, self.prices.rules
        others = [kind for kind in boons.KITH if kind != terms.kind and terms.kind in boons.KITH]
        steps = []
        for kind in others:
            tier, price = boons.kith_step(terms, kind, rules)
            is_down = boons.KITH.index(kind) < boons.KITH.index(terms.kind)
            steps.append(KithStep(to=kind.value, price=self.prices.tag(price), tier=tier, is_down=is_down))
        return steps


def boon_lines(hero: Hero, prices: Prices) -> list[BoonLine]:
    """Each Boon, followed by those built on it."""
    children: dict[int | None, list[Boon]] = {}
    for boon in hero.boons:
        children.setdefault(boon.parent_id, []).append(boon)

    def below(parent: int | None, depth: int) -> Iterator[BoonLine]:
        for boon in children.get(parent, []):
            yield BoonLine(boon, depth, boon.id in children, prices)
            yield from below(boon.id, depth + 1)

    return list(below(None, 0))


def sheet_context(member: Member, hero: Hero) -> dict[str, Any]:
    load_sheets(member, [hero])
    prices = prices_for(member, hero)
    pages = pages_of_boons(member, hero.boons)
    lines = [replace(line, page=pages.get(line.boon.id)) for line in boon_lines(hero, prices)]
    mine = member.acts_for(hero.owner_id)
    return {
        "hero": hero,
        "mine": mine,
        "active": mine and not hero.is_retired,
        "waits_for_gm": hero.is_being_copied and not member.is_gm,
        "rules": prices.rules,
        "prices": prices,
        "picks": free_picks(hero, prices.rules),
        "lines": lines,
        "groups": [
            (key, title, [line for line in lines if line.boon.kind in kinds]) for key, title, kinds in GROUPS
        ],
        "left_notes": list_left_notes(member, hero=hero.id),
        "prompts": [(column, question, getattr(hero, column)) for column, question in PROMPTS.items()],
    }
