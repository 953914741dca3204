"""A workbench, as the templates want it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.html import format_html

from heroes.models import Boon, Edge, Hero, Prop, Recovery, RecoveryKind
from rulebook.outcomes import CREATION_TOTALS, OPPOSITIONS
from rulebook.sources import Access
from rulebook.terms import ATTRIBUTES, Modifier, Risk, Scale
from rulebook.throw import Pool
from scenes import cards
from scenes.models import SavedStrategy
from scenes.services.rolls.sources import Brought, slot_for, slot_key
from scenes.services.rolls.workbench import Workbench
from scenes.shapes import EdgeRequest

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
    """Drawn here and not in a template, as a panel may hold a hundred and is drawn at every tap."""

    brought: Brought
    attribute: str

    @property
    def key(self) -> str:
        return self.brought.row.key

    @property
    def pick(self) -> str:
        return f"pick.{self.brought.kind}={self.brought.row.id}"

    @property
    def access(self) -> str:
        return self.brought.source.access.value

    @property
    def barred(self) -> bool:
        return bool(self.brought.source.bar)

    def face(self) -> str:
        row, source = self.brought.row, self.brought.source
        if isinstance(row, Boon):
            notes = [row.kind.title()]
        else:
            notes = [STATES.get(source.access, ""), *(Modifier(each).label for each in row.modifiers)]
            notes += [row.condition, "hidden" if self.brought.is_secret else ""]
        note = source.bar.removeprefix("is ") or " · ".join(filter(None, [self.attribute.title(), *notes]))
        return _face(row.name, source.tier, note)

    def tick(self) -> str:
        state = "checked" if self.attribute else "disabled" if self.barred else ""
        return format_html(
            '<label><input type="checkbox" name="sources" value="{}" {}>'
            '<span class="source {} {}">{}</span></label>',
            self.key,
            state,
            self.attribute,
            self.access,
            self.face(),
        )


@lru_cache(maxsize=4096)
def _face(name: str, tier: int, note: str) -> str:
    badge = format_html('<span class="tier"><span class="sr-only">Tier </span>{}</span>', tier)
    return format_html("{} <span><bdi>{}</bdi> <small>{}</small></span>", badge, name, note)


class Panel:
    oppositions, scales, risks = OPPOSITIONS, tuple(Scale), tuple(Risk)

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.hero, self.attempt, self.plan = bench, bench.hero, bench.attempt, bench.plan

    @cached_property
    def slots(self) -> list[SlotView]:
        pools = self.plan.throw.pools if self.plan else (None, None, None)
        return [
            SlotView(name.value, getattr(self.hero, name), self.bench.slots[name], pool)
            for name, pool in zip(ATTRIBUTES, pools, strict=True)
        ]

    @cached_property
    def next_slot(self) -> str:
        return next((slot.name for slot in self.slots if not slot.brought), "")

    @cached_property
    def kind(self) -> str:
        return self.attempt.harm or self.attempt.kind

    @cached_property
    def odds(self) -> dict[str, float] | None:
        return cards.chances(self.plan.throw) if self.plan and not self.plan.throw.takes_out else None

    @property
    def tier_odds(self) -> list[float]:
        totals = self.plan.throw.totals() if self.plan else {}
        return [float(sum(p for total, p in totals.items() if total >= least)) for least in CREATION_TOTALS]

    def groups(self, bringer: Hero | None = None) -> list[tuple[str, list[SourceView]]]:
        """The sources to choose from. With a bringer, only those that this helper could bring."""
        bench = self.bench
        placed = {slot_key(slot): (name, slot) for name, slot in bench.strategy.items()}
        groups: dict[str, list[SourceView]] = {}
        for key, row in bench.rows.items():
            owned = isinstance(row, Boon | Prop)
            if bringer and (row.hero_id != bringer.id if isinstance(row, Boon | Prop) else row.hidden):
                continue
            kind = key.partition(":")[0]
            unplaced = slot_for(row)
            if bringer and not owned:
                unplaced["hero"] = bringer.id
            attribute, slot = placed.get(key, ("", unplaced))
            brought = bench.brought(slot)
            title = (
                f"{kind.title()}s" if brought.hero == self.hero or not owned else f"From {brought.hero.name}"
            )
            groups.setdefault(title, []).append(SourceView(brought, attribute))
        return list(groups.items())

    @property
    def recoveries(self) -> list[Recovery]:
        """One for each kind of harm that there is something to heal of."""
        useful = (
            each for each in self.bench.recoveries if getattr(self.hero, each.harm) and each.healable != 0
        )
        return list(
            {offer.harm: offer for offer in sorted(useful, key=lambda each: each.kind, reverse=True)}.values()
        )

    @property
    def edges(self) -> list[tuple[Edge, EdgeRequest | None]]:
        chosen = {use["edge"]: use for use in self.attempt.edges}
        return [(edge, chosen.get(edge.id)) for edge in self.bench.usable_edges]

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

    @property
    def saved(self) -> list[SavedStrategy]:
        return list(SavedStrategy.seen_by(self.bench.act.member).filter(hero=self.hero.id))

    @property
    def spare_levels(self) -> list[tuple[str, int]]:
        return [(name.value, self.attempt.spare_levels.get(name, 0)) for name in ATTRIBUTES]

    @property
    def gives_up_first_aid(self) -> bool:
        return not self.attempt.harm and any(offer.kind != RecoveryKind.REST for offer in self.recoveries)
