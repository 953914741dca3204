"""Mends two faults that format 1 stored. A migration does it for databases, and `upgrades` for files.

Its import took a card's `disadvantage` for an id, and renumbered it. And a Maneuver or Assess that was paid
with Favor was told as "pays True Favor". The rules are written out here as format 1 had them, so that the
repair stays the same when `rulebook` changes.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import Any

from boonkeeper.transfer.steps import Step

Card = dict[str, Any]

ATTRIBUTES = ("power", "precision", "possibility")
# The blueprints that add levels. Neither adds more than 3.
ALL_LEVELS, DOUBLE_TIER = 1, 4
MOST_LEVELS_AN_EDGE = 3
MOST_SPARE_LEVELS = 2
# More disadvantage than this lowered no level.
MOST_DISADVANTAGE = 60
# No table stacks more, and the ways to place them would take long to try.
MOST_DOUBLINGS = 20

FALSE_PRICE, TRUE_PRICE = " pays True Favor for a free ", " pays 1 Favor for a free "


class Repair(Step):
    """Nothing marks a campaign as imported, so every card is tested, and a true one is left as it is."""

    needs_history = True

    def __init__(self) -> None:
        # How many values it has changed.
        self.mended = 0
        self._heroes: dict[int, dict[str, int | None]] = {}
        self._level_edges = 0
        # By roll: the levels that momentum gave each attribute, and the most that unlisted Edges gave in all.
        self._momentum: dict[int, int] = {}
        self._unlisted: dict[int, int] = {}
        self._paid_entries: set[int] = set()

    def study(self, entry: dict[str, Any]) -> None:
        """A card does not show every level that its roll had. The history has the rest."""
        if entry["kind"] == "roll":
            self._study_roll(entry)
        for change in entry["changes"]:
            model, row_id = change["row"].split(":")
            after = change["after"] or {}
            if model == "hero":
                for column in after.keys() & {"momentum", "momentum_challenge"}:
                    self._heroes.setdefault(int(row_id), {})[column] = after[column]
            elif model == "edge" and after.get("blueprint") in (ALL_LEVELS, DOUBLE_TIER):
                self._level_edges += 1

    def _study_roll(self, entry: dict[str, Any]) -> None:
        roll_id, card = entry["data"]["roll"], entry["data"]["card"]
        if card["with_favor"]:
            self._paid_entries.add(entry["seq"])
        if card["outcome"] == "taken_out":
            # Such a card lists no Edge, though its levels count those that were asked for.
            self._unlisted[roll_id] = self._level_edges * MOST_LEVELS_AN_EDGE
        hero = self._heroes.get(card["hero"], {})
        made = {change["row"]: change["after"] for change in entry["changes"]}[f"roll:{roll_id}"]
        if made["challenge_id"] and made["challenge_id"] == hero.get("momentum_challenge"):
            self._momentum[roll_id] = hero["momentum"] or 0

    def row(self, model: str, row_id: int, values: dict[str, Any]) -> None:
        if model == "roll" and "card" in values:
            self._mend_card(row_id, values["card"])

    def entry(self, entry: dict[str, Any]) -> None:
        data = entry["data"]
        # An undo repeats the sentence of the first entry that it reverses.
        told = data["undoes"][0] if entry["kind"] == "undo" else entry["seq"]
        if told in self._paid_entries:
            self._set(entry, "text", _replace_last(entry["text"], FALSE_PRICE, TRUE_PRICE))
            self._set(entry, "words", _replace_last(entry["words"], FALSE_PRICE.lower(), TRUE_PRICE.lower()))
        if "card" in data:
            self._mend_card(data["roll"], data["card"])

    def _mend_card(self, roll_id: int, card: Card) -> None:
        if card["with_favor"]:
            self._set(card, "notes", [_replace_last(note, FALSE_PRICE, TRUE_PRICE) for note in card["notes"]])
        stored, unlisted = card["disadvantage"], self._unlisted.get(roll_id, 0)
        figures = set(_possible_figures(card, self._momentum.get(roll_id, 0)))
        if not any(figure <= min(stored, MOST_DISADVANTAGE) <= figure + unlisted for figure in figures):
            self._set(card, "disadvantage", figures.pop() if len(figures) == 1 else 0)

    def _set(self, holder: dict[str, Any], key: str, value: object) -> None:
        if holder[key] != value:
            holder[key] = value
            self.mended += 1


def _replace_last(text: str, old: str, new: str) -> str:
    """What a player typed comes earlier in the sentence, and stays as it is."""
    return new.join(text.rsplit(old, 1))


def _possible_figures(card: Card, momentum: int) -> Iterator[int]:
    """Each disadvantage that could have led to the card's levels. One point lowers the highest level by 1."""
    levels = {name: card["pools"][name]["level"] for name in ATTRIBUTES}
    highest = max(levels.values())
    for before in _levels_before_disadvantage(card, momentum):
        lowered = [name for name in ATTRIBUTES if levels[name] != before[name]]
        if all(highest - 1 <= levels[name] < before[name] for name in lowered):
            yield sum(before[name] - levels[name] for name in lowered)


def _levels_before_disadvantage(card: Card, momentum: int) -> Iterator[dict[str, int]]:
    """A card does not say which Boon an Edge doubled, or where spare levels went, so this gives each way."""
    blueprints = [use["blueprint"] for use in card["edges"]]
    doublings, spares = blueprints.count(DOUBLE_TIER), card["spare_levels"]
    if doublings > MOST_DOUBLINGS or spares > MOST_SPARE_LEVELS:
        return
    tiers = {name: card["strategy"].get(name, {}).get("tier", 0) for name in ATTRIBUTES}
    boons = [name for name in ATTRIBUTES if "boon" in card["strategy"].get(name, {})]
    on_each = momentum + blueprints.count(ALL_LEVELS)
    # A pool's bonus is the number of dice that it gave up.
    known = {name: tiers[name] + on_each - card["pools"][name]["bonus"] for name in ATTRIBUTES}
    for doubled, spared in product(
        combinations_with_replacement(boons, doublings), combinations_with_replacement(ATTRIBUTES, spares)
    ):
        yield {name: known[name] + tiers[name] * doubled.count(name) + spared.count(name) for name in known}
