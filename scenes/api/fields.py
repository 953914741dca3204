"""The pieces of a roll's body."""

import re
from typing import Any

from rest_framework import serializers

from campaign.models import choices
from campaign.web.fields import Body, ClosedBody, Flag, Id, Number
from rulebook.levels import MOST_SPARE_LEVELS_A_ROLL
from rulebook.outcomes import FEWEST_PAIN_DICE, MOST_PAIN_DICE
from rulebook.terms import ATTRIBUTES, Attribute
from scenes.models.challenges import HARDEST
from scenes.services.rolls.sources import SOURCE_MODELS


class Word(serializers.ChoiceField):
    """One of the game's terms. Optional, unless told otherwise."""

    def __init__(self, terms: Any, **options: Any) -> None:
        super().__init__(choices(terms), **{"required": False, **options})


class Pain(Number):
    def __init__(self, **options: Any) -> None:
        hint = "The number of Pain dice."
        super().__init__(FEWEST_PAIN_DICE, MOST_PAIN_DICE, required=False, allow_null=True, help_text=hint)


class Difficulty(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(1, HARDEST, required=False, allow_null=True, help_text="A static difficulty.")


class Numbers(serializers.ListField):
    """A list of whole numbers, or the same as people type it: `8 4`, `8,4`, `8, 4`. A blank is left out."""

    child = serializers.IntegerField()

    def get_value(self, dictionary: Any) -> Any:
        if hasattr(dictionary, "getlist"):
            return " ".join(dictionary.getlist(self.field_name)).strip() or serializers.empty
        return super().get_value(dictionary)

    def to_internal_value(self, data: Any) -> list[int]:
        if isinstance(data, str):
            # A phone's number pad may offer only a point to separate them with.
            data = [word for word in re.split(r"[\s,;.+/，、،]+", data) if word]
            if not all(re.fullmatch(r"-?\d{1,9}", word) for word in data):
                raise serializers.ValidationError("Type whole numbers with spaces or commas, such as 8 4.")
            data = [int(word) for word in data]
        return super().to_internal_value(data)


class TypedFaces(ClosedBody):
    power = Numbers(required=False, max_length=100)
    precision = Numbers(required=False, max_length=100)
    possibility = Numbers(required=False, max_length=100)
    pain = Numbers(required=False, max_length=100)


class Slot(ClosedBody):
    boon = Id(required=False)
    prop = Id(required=False)
    circumstance = Id(required=False)
    hero = Id(required=False, help_text="Who brings a Circumstance. By default, the roller.")

    def validate(self, slot: dict[str, int]) -> dict[str, int]:
        if len(slot.keys() & SOURCE_MODELS.keys()) != 1:
            raise serializers.ValidationError("A slot holds one source: a boon, a prop or a circumstance.")
        return slot


class Strategy(ClosedBody):
    power = Slot(required=False, allow_null=True)
    precision = Slot(required=False, allow_null=True)
    possibility = Slot(required=False, allow_null=True)

    def validate(self, strategy: dict[str, Any]) -> dict[str, Any]:
        return {attribute: slot for attribute, slot in strategy.items() if slot}

    def to_representation(self, strategy: Any) -> dict[str, Any]:
        return dict(strategy)


class SpareLevels(ClosedBody):
    power = Number(0, MOST_SPARE_LEVELS_A_ROLL, required=False)
    precision = Number(0, MOST_SPARE_LEVELS_A_ROLL, required=False)
    possibility = Number(0, MOST_SPARE_LEVELS_A_ROLL, required=False)


class TieOrder(serializers.ListField):
    child = Word(Attribute)

    def to_internal_value(self, data: Any) -> list[str]:
        order = super().to_internal_value(data)
        if order and sorted(order) != sorted(ATTRIBUTES):
            raise serializers.ValidationError("Name each of the three attributes once.")
        return order


class EdgeInRoll(Body):
    edge = Id()
    dice = Number(1, 20, required=False, help_text="Blueprint 9: the dice to give up. By default 1.")
    favor = Number(1, 100, required=False, help_text="Blueprint 14: the Favor to spend. By default 1.")
    attribute = Word(Attribute, help_text="Blueprints 4 and 9 with no Boon of their own: which Boon's slot.")
    to = Id(required=False, help_text="Blueprints 7 and 10 to 12: the Hero whom it serves.")
    waive = Flag(help_text="GM only: it costs no Favor.")
