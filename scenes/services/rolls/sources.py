"""Boons, Props and Circumstances as the rulebook sees them, and using them up."""

from dataclasses import dataclass
from functools import cached_property

from campaign.recording.recorder import Action
from heroes.models import Boon, Hero, Prop
from rulebook.house_rules import HouseRules
from rulebook.sources import Source
from rulebook.terms import BoonKind, Modifier
from scenes.models import Circumstance, Scene, Use
from scenes.shapes import Slot, SourceKind, UsedSource

SourceRow = Boon | Prop | Circumstance
SOURCE_MODELS: dict[SourceKind, type[SourceRow]] = {"boon": Boon, "prop": Prop, "circumstance": Circumstance}
MASKED = "a hidden Circumstance"


def slot_kind(slot: Slot) -> SourceKind:
    return next(kind for kind in SOURCE_MODELS if kind in slot)


def slot_key(slot: Slot) -> str:
    """`boon:7` for `{"boon": 7}`, as the row's own key reads."""
    kind = slot_kind(slot)
    return f"{kind}:{slot[kind]}"


def unbacked(slot: Slot) -> Slot:
    plain = slot.copy()
    plain.pop("backed_by", None)
    return plain


def source_kind(row: SourceRow) -> SourceKind:
    return next(kind for kind, model in SOURCE_MODELS.items() if isinstance(row, model))


def slot_for(row: SourceRow) -> Slot:
    slot: Slot = {}
    slot[source_kind(row)] = row.id
    return slot


@dataclass(frozen=True)
class Brought:
    """A source, and the Hero who brings it to a roll."""

    row: SourceRow
    hero: Hero
    source: Source
    # Equal help: the helper's Boon that backs it.
    backer: "Brought | None" = None

    @property
    def kind(self) -> SourceKind:
        return source_kind(self.row)

    @property
    def is_secret(self) -> bool:
        return isinstance(self.row, Circumstance) and self.row.hidden

    @property
    def public_name(self) -> str:
        return MASKED if self.is_secret else self.row.name

    def for_card(self) -> UsedSource:
        used: UsedSource = {"name": self.public_name, "tier": self.source.tier, "hero": self.hero.id}
        if not self.is_secret:
            used[self.kind] = self.row.id
        if self.backer:
            used["backed_by"], used["backer_name"] = self.backer.row.id, self.backer.row.name
            used["backer_hero"] = self.backer.hero.id
        return used


def source_of(
    row: Prop | Circumstance, use: Use, hero: Hero | None, rules: HouseRules, session: int, withheld: str = ""
) -> Source:
    """The row as it stands for this Hero. With no Hero, as it stands for one who has paid nothing for it."""
    paid_by_hero = hero is not None and hero.id in use.activated_for
    # A Prop's activation goes with it from hand to hand.
    paid_for_party = bool(use.activated_for) and (isinstance(row, Prop) or rules.party_activation)
    return Source(
        row.name,
        row.tier,
        modifiers=frozenset(map(Modifier, row.modifiers)),
        free_use_spent=use.free_use_spent,
        activated=paid_by_hero or paid_for_party,
        used_this_session=row.used_in_session == session,
        withheld=withheld,
    )


class Supply:
    """The state of the sources in one scene, or between scenes."""

    def __init__(self, act: Action, scene: Scene | None) -> None:
        self.act, self.scene = act, scene

    @cached_property
    def _uses(self) -> dict[str, Use]:
        """By the key of the Prop or Circumstance that was used."""
        if not self.scene:
            return {}
        uses = {}
        for use in self.act.load(Use, scene=self.scene.id):
            key = f"prop:{use.prop_id}" if use.prop_id else f"circumstance:{use.circumstance_id}"
            uses[key] = use
        return uses

    def use_of(self, row: SourceRow) -> Use | None:
        use = self._uses.get(row.key)
        return self.act.rely(use) if use else None

    def brought(self, row: SourceRow, hero: Hero, struck: str | None = None) -> Brought:
        """The source as it stands for this Hero. `struck` is the GM's reason, which may be blank."""
        withheld = self._withheld(row, hero)
        if struck is not None:
            withheld = f"is struck by the GM: {struck}" if struck else "is struck by the GM"
        if isinstance(row, Boon):
            return Brought(row, hero, Source(row.name, row.tier or 1, is_boon=True, withheld=withheld))
        use = self.use_of(row) or Use()
        source = source_of(row, use, hero, self.act.rules, self.act.session, withheld)
        return Brought(row, hero, source)

    def _withheld(self, row: SourceRow, hero: Hero) -> str:
        """Why this Hero cannot use it, as words that follow its name. Blank if they can."""
        if row.gone:
            return "is gone"
        if isinstance(row, Circumstance):
            if not self.scene or row.scene_id != self.scene.id:
                return "is not in this scene"
            if row.finders and hero.id not in row.finders:
                return "has not been shared by those who found it"
        elif row.hero_id != hero.id:
            return "belongs to a Hero who is not in this roll"
        elif isinstance(row, Boon):
            if not row.available:
                return "is unavailable for now"
            if row.kind == BoonKind.CONTACT and not row.roll_allowed:
                return "is a Contact: no dice unless the GM allows"
        return ""

    def use_up(self, brought: Brought) -> None:
        row = brought.row
        before, after = brought.source, brought.source.after_use()
        if isinstance(row, Boon):
            # The GM allows a Contact for one roll at a time.
            row.roll_allowed = False
            if brought.backer:
                self.use_up(brought.backer)
            return
        if after.used_this_session:
            row.used_in_session = self.act.session
        if after.tier == 0:
            row.gone = True
            self.act.note(f"{brought.public_name} is used up")
        elif after.tier != row.tier:
            row.tier = after.tier
            self.act.note(f"{brought.public_name} burns down to tier {row.tier}")
        if self.scene and after != before:
            use = self.use_of(row) or self._first_use(self.scene, row)
            use.free_use_spent = after.free_use_spent
            if before.cost:
                use.activated_for = [*use.activated_for, brought.hero.id]
            if use.pk is None:
                self.act.add(use)

    def _first_use(self, scene: Scene, row: Prop | Circumstance) -> Use:
        if isinstance(row, Prop):
            return Use(scene=scene, prop=row)
        return Use(scene=scene, circumstance=row)
