"""A workbench, as the templates want it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.urls import reverse

from heroes.models import Boon, Hero, Prop, Recovery, RecoveryKind
from heroes.services.pushing import may_push
from rulebook.favor import pay_favor
from rulebook.outcomes import CREATION_TOTALS, OPPOSITIONS, created_tier
from rulebook.refusal import Refusal
from rulebook.sources import Access
from rulebook.terms import ATTRIBUTES, Modifier, Risk, RollKind, Scale
from rulebook.throw import Pool
from scenes import cards
from scenes.models import SavedStrategy
from scenes.services.rolls.sources import Brought, slot_for, slot_key
from scenes.services.rolls.workbench import USUAL_PAIN, Workbench
from scenes.shapes import Slot
from scenes.views.panel_edges import EdgeView, edge_views

USUAL_DIFFICULTY = 20
STATES = {Access.FREE: "free use", Access.ACTIVE: "active", Access.ACTIVATE: "1 Favor"}


@dataclass(frozen=True)
class SlotView:
    name: str
    die: int
    brought: Brought | None
    pool: Pool | None

    @property
    def dice(self) -> str:
        """`3d12`, or `2d8, keep lowest`."""
        if not self.pool:
            return f"d{self.die}"
        bonus = f" +{self.pool.bonus}" if self.pool.bonus else ""
        return f"{self.pool.size}d{self.die}{bonus}{', lowest' if self.pool.level < 0 else ''}"


@dataclass(frozen=True)
class SourceView:
    key: str
    name: str
    tier: int
    # The attribute that it is on. Blank if it is not in the Strategy.
    attribute: str
    access: str
    note: str
    disabled: bool

    @classmethod
    def of(cls, brought: Brought, attribute: str) -> Self:
        row, source = brought.row, brought.source
        if isinstance(row, Boon):
            notes = [row.kind.title()]
        else:
            notes = [STATES.get(source.access, ""), *(Modifier(each).label for each in row.modifiers)]
            notes += [row.condition, "hidden" if brought.is_secret else ""]
        note = source.bar.removeprefix("is ") or " · ".join(filter(None, notes))
        # One that is barred can still be taken out.
        disabled = bool(source.bar) and not attribute
        return cls(row.key, row.name, source.tier, attribute, source.access.value, note, disabled)

    @property
    def element_id(self) -> str:
        return self.key.replace(":", "-")

    @property
    def pick(self) -> str:
        """`pick.boon=7`, for the route by which a helper lends it."""
        return f"pick.{self.key.replace(':', '=')}"


@dataclass(frozen=True)
class BackingView:
    """A Boon in the Strategy, with the helper's Boon that backs it, or those that could."""

    attribute: str
    name: str
    backers: list[SourceView]


@dataclass(frozen=True)
class Lent:
    """What a roll will take from one helper."""

    helper: Hero
    names: list[str]
    favor: int


def useful_recoveries(hero: Hero, offers: list[Recovery]) -> list[Recovery]:
    """One for each kind of harm that there is something to heal of."""
    useful = [offer for offer in offers if getattr(hero, offer.harm) and offer.healable != 0]
    by_harm = {offer.harm: offer for offer in sorted(useful, key=lambda offer: offer.kind, reverse=True)}
    return list(by_harm.values())


class Panel:
    oppositions, scales, risks = OPPOSITIONS, tuple(Scale), tuple(Risk)
    kinds = (
        (RollKind.CHALLENGE, "Act"),
        (RollKind.MANEUVER, "Maneuver"),
        (RollKind.ASSESS, "Assess"),
        (RollKind.PLANNING, "Plan"),
    )

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.hero, self.attempt, self.plan = bench, bench.hero, bench.attempt, bench.plan
        self.aim = bench.body.get("aim", "")

    @cached_property
    def url(self) -> str:
        return reverse("roll_panel", args=[self.hero.id])

    @cached_property
    def slots(self) -> list[SlotView]:
        pools = self.plan.throw.pools if self.plan else (None, None, None)
        return [
            SlotView(name.value, getattr(self.hero, name), self.bench.slots[name], pool)
            for name, pool in zip(ATTRIBUTES, pools, strict=True)
        ]

    @cached_property
    def next_slot(self) -> str:
        return self.aim or next((slot.name for slot in self.slots if not slot.brought), "")

    @cached_property
    def kind(self) -> str:
        return self.attempt.harm or self.attempt.kind

    @cached_property
    def odds(self) -> dict[str, float] | None:
        return cards.chances(self.plan.throw) if self.plan and not self.plan.throw.takes_out else None

    @property
    def tier_odds(self) -> list[float]:
        """The chance of creating nothing, then of each tier."""
        odds = [0.0] * (len(CREATION_TOTALS) + 1)
        for total, chance in self.plan.throw.totals().items() if self.plan else ():
            odds[created_tier(total)] += float(chance)
        return odds

    @property
    def creates(self) -> bool:
        return self.kind in (RollKind.MANEUVER, RollKind.ASSESS)

    @property
    def only_recovers(self) -> bool:
        """The Hero is taken out, and has not chosen a recovery roll."""
        return self.hero.taken_out and not self.attempt.harm

    @property
    def usual_pain(self) -> int:
        return self.bench.body.get("last_pain", USUAL_PAIN)

    @property
    def usual_difficulty(self) -> int:
        return self.bench.body.get("last_difficulty", USUAL_DIFFICULTY)

    @cached_property
    def pushes(self) -> int:
        """The Favor that the roller lacks, where they can push for it."""
        if not (self.plan and may_push(self.hero, self.bench.act.rules)):
            return 0
        return max(0, self.plan.favor_costs.get(self.hero, 0) - self.hero.purse.total)

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be rolled as it stands. Blank if it can."""
        if not self.plan:
            return self.bench.problem
        try:
            for hero, cost in self.plan.favor_costs.items():
                if not (hero == self.hero and self.pushes):
                    pay_favor(hero.name, hero.purse, cost)
        except Refusal as refusal:
            return refusal.detail
        return ""

    @cached_property
    def _placed(self) -> dict[str, tuple[str, Slot]]:
        return {slot_key(slot): (name, slot) for name, slot in self.bench.strategy.items()}

    def sources_among(self, keys: set[str]) -> list[SourceView]:
        """Those with these keys, and those in the Strategy."""
        views = []
        for key, row in self.bench.rows.items():
            if key in keys or key in self._placed:
                attribute, slot = self._placed.get(key, ("", slot_for(row)))
                views.append(SourceView.of(self.bench.brought(slot), attribute))
        return views

    def groups(self, bringer: Hero | None = None) -> list[tuple[str, list[SourceView]]]:
        """The sources to choose from. With a bringer, only those that this helper could bring."""
        groups: dict[str, list[SourceView]] = {}
        for key, row in self.bench.rows.items():
            owned = isinstance(row, Boon | Prop)
            if bringer and (row.hero_id != bringer.id if isinstance(row, Boon | Prop) else row.hidden):
                continue
            unplaced = slot_for(row)
            if bringer and not owned:
                unplaced["hero"] = bringer.id
            attribute, slot = self._placed.get(key, ("", unplaced))
            brought = self.bench.brought(slot)
            title = "Boons" if isinstance(row, Boon) else "Props and Circumstances"
            if owned and brought.hero != self.hero:
                title = f"From {brought.hero.name}"
            view = SourceView.of(brought, attribute)
            if any(backer.row == row for backer in self.backers):
                view = replace(view, note="is backing")
            if bringer and brought.hero != bringer:
                # Someone else has brought it already.
                view = replace(view, disabled=True)
            groups.setdefault(title, []).append(view)
        # A helper's come last, so that their joining moves nothing under the roller's finger.
        return sorted(groups.items(), key=lambda group: group[0].startswith("From "))

    def backings(self, bringer: Hero | None = None) -> list[BackingView]:
        """Equal help. With a bringer, only what this helper could do."""
        bench = self.bench
        if len(bench.team) == 1 or not bench.act.rules.equal_help:
            return []
        lenders = {hero.id for hero in ([bringer] if bringer else bench.team[1:])}
        taken = self._placed.keys() | {backer.row.key for backer in self.backers}
        free = [
            bench.brought(slot_for(row))
            for key, row in bench.rows.items()
            if isinstance(row, Boon) and row.hero_id in lenders and key not in taken
        ]
        views = []
        for name, backed in bench.slots.items():
            if not (backed and backed.source.is_boon):
                continue
            if backed.backer:
                backers = [SourceView.of(backed.backer, name)] if backed.backer.hero.id in lenders else []
            else:
                equals = [each for each in free if each.source.tier == backed.source.tier]
                backers = [SourceView.of(each, "") for each in equals if not each.source.bar]
            if backers:
                views.append(BackingView(name, backed.row.name, backers))
        return views

    @property
    def backers(self) -> list[Brought]:
        return [brought.backer for brought in self.bench.slots.values() if brought and brought.backer]

    def lent_by(self, helper: Hero) -> Lent | None:
        if not self.plan:
            return None
        names = [
            brought.row.name
            for brought in [*self.plan.slots.values(), *self.backers]
            if brought.hero == helper
        ]
        names += [claim.edge.name for claim in self.plan.claims if claim.owner == helper]
        return Lent(helper, names, self.plan.favor_costs.get(helper, 0)) if names else None

    @property
    def paid_by_helpers(self) -> list[Lent]:
        lent = (self.lent_by(helper) for helper in self.bench.team[1:])
        return [each for each in lent if each and each.favor]

    @cached_property
    def recoveries(self) -> list[Recovery]:
        is_hurt = self.hero.wounds or self.hero.trauma
        return useful_recoveries(self.hero, self.bench.recoveries) if is_hurt else []

    @cached_property
    def edges(self) -> list[EdgeView]:
        return edge_views(self.bench)

    @property
    def boon_slots(self) -> list[SlotView]:
        return [slot for slot in self.slots if slot.brought and slot.brought.source.is_boon]

    @property
    def has_edges(self) -> bool:
        """Whether any might come to apply, so that their row keeps its place."""
        return any(edge.terms.before and not edge.terms.any_time for edge in self.bench.edges)

    @property
    def waived(self) -> bool:
        return any(use.get("waive") for use in self.attempt.edges)

    @property
    def possible_helpers(self) -> list[Hero]:
        """Those who join by a tick: Heroes of one's own, and on a hidden roll those who offered."""
        member = self.bench.act.member
        offered = {offer.hero_id for offer in self.bench.offers if offer.to_id == self.hero.id}
        if self.attempt.hidden:
            return [
                hero for hero in self.bench.company if hero.id in offered or member.acts_for(hero.owner_id)
            ]
        return [
            hero for hero in self.bench.company if hero.id not in offered and member.acts_for(hero.owner_id)
        ]

    @cached_property
    def saved(self) -> list[SavedStrategy]:
        return SavedStrategy.list_for(self.bench.act.member, hero=self.hero.id)

    @property
    def spare_levels(self) -> list[tuple[str, int]]:
        return [(name.value, self.attempt.spare_levels.get(name, 0)) for name in ATTRIBUTES]

    @property
    def gives_up_first_aid(self) -> bool:
        return not self.attempt.harm and any(offer.kind != RecoveryKind.REST for offer in self.recoveries)
