"""Rules that span columns or rows. They must hold now, and in each state that undo can bring back."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import Model, Record, name_of, self_links
from boonkeeper.transfer.limits import LONGEST_CHAIN
from rulebook.blueprints import blueprint_terms
from rulebook.terms import ATTRIBUTE_DICE, ATTRIBUTES, BoonKind
from scenes.cards import TAKEN_OUT


@dataclass(frozen=True)
class Rule:
    columns: tuple[str, ...]
    test: Callable[..., bool]
    complaint: str

    def holds(self, row: Record) -> bool:
        return self.test(*[row[column] for column in self.columns])


def _gist(card: Record) -> tuple[bool, bool]:
    """Whether its dice landed, and whether it creates something. Every roll's is in memory at once."""
    return card["outcome"] != TAKEN_OUT, bool(card["tier"] or card["creates"])


def _one_of(first: object, second: object) -> bool:
    return (first is None) != (second is None)


def _has_its_needs(blueprint: int | None, attribute: str, harm: str) -> bool:
    # The GM can lift the need for a Boon.
    given = {"boon": True, "attribute": attribute, "harm": harm}
    return all(given[need] for need in blueprint_terms(blueprint).needs)


def _can_be_settled(status: str, scene: int | None, card: tuple[bool, bool]) -> bool:
    landed, creates = card
    return (landed or status != "open") and (scene is not None or not creates)


RULES: dict[str, list[Rule]] = {
    "hero": [
        Rule(
            tuple(attribute.value for attribute in ATTRIBUTES),
            lambda *dice: sorted(dice) == sorted(ATTRIBUTE_DICE),
            "must have one d12, one d10 and one d8",
        )
    ],
    "boon": [
        Rule(
            ("kind", "tier"),
            lambda kind, tier: (kind == BoonKind.CONTACT) == (tier is None),
            "must have a tier, unless it is a Contact",
        )
    ],
    "edge": [Rule(("blueprint", "attribute", "harm"), _has_its_needs, "lacks what its blueprint needs")],
    "clock": [Rule(("filled", "wedges"), lambda filled, wedges: filled <= wedges, "is more than full")],
    "challenge": [Rule(("pain", "difficulty"), _one_of, "must have either a Pain Pool or a difficulty")],
    "herocall": [Rule(("hero_id", "character_id"), _one_of, "must be on either a Hero or a character")],
    "use": [Rule(("prop_id", "circumstance_id"), _one_of, "must be of either a Prop or a Circumstance")],
    "roll": [Rule(("status", "scene_id", "card"), _can_be_settled, "does not agree with its card")],
}


class Consistency:
    """Keeps only the columns that a rule looks at, under the file's own ids."""

    def __init__(self) -> None:
        self._rows: dict[Model, dict[int, Record]] = defaultdict(dict)
        self._undos: list[tuple[Model, int, Record, int]] = []
        self._columns: dict[Model, set[str]] = {}

    def holding(self, model: Model, row: Record) -> None:
        if watched := self._watched(model, row):
            self._rows[model][row["id"]] = watched

    def undoing(self, model: Model, row_id: int, before: Record, seq: int) -> None:
        if watched := self._watched(model, before):
            self._undos.append((model, row_id, watched, seq))

    def check(self) -> None:
        for model, rows in self._rows.items():
            for row_id in rows:
                self._check(model, row_id, "")
        for model, row_id, before, seq in reversed(self._undos):
            self._rows[model][row_id] |= before
            self._check(model, row_id, f", as it was before entry {seq},")

    def _watched(self, model: Model, values: Record) -> Record:
        if model not in self._columns:
            ruled = (column for rule in RULES.get(name_of(model), ()) for column in rule.columns)
            self._columns[model] = {*ruled, *self_links(model)}
        watched = {column: values[column] for column in self._columns[model] if column in values}
        if "card" in watched:
            watched["card"] = _gist(watched["card"])
        return watched

    def _check(self, model: Model, row_id: int, when: str) -> None:
        rows = self._rows[model]
        complaints = [
            rule.complaint for rule in RULES.get(name_of(model), ()) if not rule.holds(rows[row_id])
        ]
        if any(_circles(rows, row_id, column) for column in self_links(model)):
            complaints.append(f"leads round in a circle, or through more than {LONGEST_CHAIN} others")
        if complaints:
            raise Misfit(complaints[0]).in_record(f"{model._meta.verbose_name} {row_id}{when}")


def _circles(rows: dict[int, Record], row_id: int, column: str) -> bool:
    for _ in range(LONGEST_CHAIN + 1):
        row_id = rows[row_id][column]
        if row_id not in rows:
            return False
    return True
