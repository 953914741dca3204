"""Mends two faults that format 1 stored. A migration does it for databases, and `upgrades` for files.

Its import took a card's `disadvantage` for an id, and renumbered it. And a Maneuver or Assess that was paid
with Favor was told as "pays True Favor". The rules are written out here as format 1 had them, so that the
repair stays the same when `rulebook` changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations_with_replacement, product

from boonkeeper.transfer.steps import Step, Values

ATTRIBUTES = ("power", "precision", "possibility")
HARMS = ("wounds", "trauma")
OF_A_HERO = (*HARMS, "ignores_wounds", "ignores_trauma", "momentum", "momentum_challenge")
# The blueprints that add levels.
ALL_LEVELS, DOUBLE_TIER = 1, 4
MOST_SPARE_LEVELS = 2
# More disadvantage than this lowered no level.
MOST_DISADVANTAGE = 60
# No campaign has had more Heroes and placed disadvantages, and each is kept in memory.
MOST_STUDIED = 200_000
# No table stacks more, and the ways to place them would take long to try.
MOST_DOUBLINGS = 20


class Repair(Step):
    """Nothing marks a campaign as imported, so every card is tested, and a true one is left as it is."""

    needs_history = True

    def __init__(self) -> None:
        super().__init__()
        # Heroes and placed disadvantages as the history has left them so far, and what is on each Hero.
        self._heroes: dict[int, dict[str, int]] = defaultdict(dict)
        self._placed: dict[int, dict[str, int]] = {}
        self._placed_on: Counter[int] = Counter()
        # By roll: the levels that momentum gave each attribute.
        self._momentum: dict[int, int] = {}
        # By roll whose levels may leave a doubt: each disadvantage that its Hero's sheet allows.
        self._by_the_sheet: dict[int, set[int]] = {}
        # By entry that says "True Favor": the kind of its roll.
        self._false_prices: dict[int, str] = {}

    def study(self, entry: Values) -> None:
        """A card does not show every level that its roll had. The history has the rest."""
        if entry["kind"] == "roll":
            self._study_roll(entry)
        for change in entry["changes"]:
            model, row_id = change["row"].split(":")
            if len(self._heroes) + len(self._placed) > MOST_STUDIED:
                return
            after = change["after"] or {"gone": True}
            if model == "hero":
                self._heroes[int(row_id)] |= _numbers(after, OF_A_HERO)
            elif model == "disadvantage":
                self._study_placed(int(row_id), _numbers(after, ("hero_id", "amount", "gone")))

    def _study_placed(self, row_id: int, after: dict[str, int]) -> None:
        was = self._placed.get(row_id, {"gone": True})
        now = self._placed[row_id] = was | after
        if not was["gone"]:
            self._placed_on[was["hero_id"]] -= was["amount"]
        if not now["gone"]:
            self._placed_on[now["hero_id"]] += now["amount"]

    def _study_roll(self, entry: Values) -> None:
        roll_id, card = entry["data"]["roll"], entry["data"]["card"]
        hero = self._heroes.get(card["hero"], {})
        made = {change["row"]: change["after"] for change in entry["changes"]}[f"roll:{roll_id}"]
        if card["hero_name"] + _price("True", card["kind"]) in card["notes"]:
            self._false_prices[entry["seq"]] = card["kind"]
        if made["challenge_id"] and made["challenge_id"] == hero.get("momentum_challenge"):
            self._momentum[roll_id] = hero["momentum"]
        if card["outcome"] == "taken_out" or any(use["blueprint"] == DOUBLE_TIER for use in card["edges"]):
            # An Edge may have let them ignore either harm.
            wounds, trauma = (0 if hero.get(f"ignores_{harm}") else hero.get(harm, 0) for harm in HARMS)
            placed = self._placed_on[card["hero"]]
            self._by_the_sheet[roll_id] = {placed + harm for harm in (0, wounds, trauma, wounds + trauma)}

    def row(self, model: str, row_id: int, values: Values) -> None:
        if model == "roll" and "card" in values:
            self._mend_card(row_id, values["card"])

    def entry(self, entry: Values) -> None:
        data = entry["data"]
        # An undo repeats the sentence of the first entry that it reverses.
        told = data["undoes"][0] if entry["kind"] == "undo" else entry["seq"]
        if kind := self._false_prices.get(told):
            false, true = _price("True", kind), _price("1", kind)
            self._set(entry, "text", _replace_last(entry["text"], false, true))
            self._set(entry, "words", _replace_last(entry["words"], false.lower(), true.lower()))
        if "card" in data:
            self._mend_card(data["roll"], data["card"])

    def _mend_card(self, roll_id: int, card: Values) -> None:
        false, true = (card["hero_name"] + _price(amount, card["kind"]) for amount in ("True", "1"))
        self._set(card, "notes", [true if note == false else note for note in card["notes"]])
        self._set(card, "disadvantage", self._true_figure(roll_id, card))

    def _true_figure(self, roll_id: int, card: Values) -> int:
        stored = card["disadvantage"]
        figures = set(_possible_figures(card, self._momentum.get(roll_id, 0)))
        by_the_sheet = self._by_the_sheet.get(roll_id, set())
        if card["outcome"] == "taken_out":
            # Such a card lists no Edge, though its levels count those that were asked for.
            by_the_sheet = {figure for figure in by_the_sheet if figure >= min(figures, default=0)}
            if stored in by_the_sheet:
                return stored
            figures = (figures & by_the_sheet) or by_the_sheet or figures
        elif len(figures) > 1:
            figures = (figures & by_the_sheet) or figures
        if min(stored, MOST_DISADVANTAGE) in figures:
            return stored
        return figures.pop() if len(figures) == 1 else 0


def _numbers(values: Values, columns: tuple[str, ...]) -> dict[str, int]:
    return {column: int(values[column] or 0) for column in columns if column in values}


def _price(amount: str, kind: str) -> str:
    return f" pays {amount} Favor for a free {kind.title()}"


def _replace_last(text: str, old: str, new: str) -> str:
    """What a player typed comes earlier in the sentence, and stays as it is."""
    return new.join(text.rsplit(old, 1))


def _possible_figures(card: Values, momentum: int) -> Iterator[int]:
    """Each disadvantage that could have led to the card's levels. One point lowers the highest level by 1."""
    levels = {name: card["pools"][name]["level"] for name in ATTRIBUTES}
    highest = max(levels.values())
    for before in _levels_before_disadvantage(card, momentum):
        lowered = [name for name in ATTRIBUTES if levels[name] != before[name]]
        if all(highest - 1 <= levels[name] < before[name] for name in lowered):
            yield sum(before[name] - levels[name] for name in lowered)


def _levels_before_disadvantage(card: Values, momentum: int) -> Iterator[dict[str, int]]:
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
