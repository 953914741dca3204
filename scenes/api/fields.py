"""The pieces of a roll's body."""

import re
from collections.abc import Iterable, Mapping

from django.utils.datastructures import MultiValueDict
from rest_framework import serializers

from campaign.models import choices
from campaign.web.fields import Body, ClosedBody, Flag, Id, Number
from rulebook.levels import MOST_SPARE_LEVELS_A_ROLL
from rulebook.outcomes import FEWEST_PAIN_DICE, MOST_PAIN_DICE
from rulebook.terms import ATTRIBUTES, Attribute, Term
from scenes import shapes
from scenes.models.challenges import HARDEST
from scenes.services.rolls.sources import SOURCE_MODELS


class Word(serializers.ChoiceField):
    """One of the game's terms. Optional, unless told otherwise."""

    def __init__(
        self,
        terms: Iterable[Term],
        *,
        required: bool = False,
        allow_blank: bool = False,
        help_text: str | None = None,
    ) -> None:
        super().__init__(choices(terms), required=required, allow_blank=allow_blank, help_text=help_text)


class Pain(Number):
    def __init__(self) -> None:
        hint = "The number of Pain dice."
        super().__init__(FEWEST_PAIN_DICE, MOST_PAIN_DICE, required=False, allow_null=True, help_text=hint)


class Difficulty(Number):
    def __init__(self) -> None:
        super().__init__(1, HARDEST, required=False, allow_null=True, help_text="A static difficulty.")


class Numbers(serializers.ListField):
    """A list of whole numbers, or the same as people type it: `8 4`, `8,4`, `8, 4`. A blank is left out."""

    child = serializers.IntegerField()

    def get_value(self, dictionary: Mapping[str, object]) -> object:
        if isinstance(dictionary, MultiValueDict):
            # A form, which sends text.
            return " ".join(dictionary.getlist(self.field_name)).strip() or serializers.empty
        return super().get_value(dictionary)

    def to_internal_value(self, data: str | list[object]) -> list[int]:
        if not isinstance(data, str):
            return super().to_internal_value(data)
        # A phone's number pad may offer only a point to separate them with.
        words = [word for word in re.split(r"[\s,;.+/，、،]+", data) if word]
        if not all(re.fullmatch(r"-?\d{1,9}", word) for word in words):
            raise serializers.ValidationError("Type whole numbers with spaces or commas, such as 8 4.")
        return super().to_internal_value([int(word) for word in words])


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
    backed_by = Id(required=False, help_text="With `equal_help`: a helper's Boon of the same tier.")

    def validate(self, slot: shapes.Slot) -> shapes.Slot:
        if len(slot.keys() & SOURCE_MODELS.keys()) != 1:
            raise serializers.ValidationError("A slot holds one source: a boon, a prop or a circumstance.")
        return slot


class Strategy(ClosedBody):
    power = Slot(required=False, allow_null=True)
    precision = Slot(required=False, allow_null=True)
    possibility = Slot(required=False, allow_null=True)

    def validate(self, strategy: dict[str, shapes.Slot | None]) -> shapes.Strategy:
        return {attribute: slot for attribute, slot in strategy.items() if slot}

    def to_representation(self, strategy: shapes.Strategy) -> shapes.Strategy:
        # As it is stored: DRF would add a null for each empty slot.
        return dict(strategy)


class SpareLevels(ClosedBody):
    power = Number(0, MOST_SPARE_LEVELS_A_ROLL, required=False)
    precision = Number(0, MOST_SPARE_LEVELS_A_ROLL, required=False)
    possibility = Number(0, MOST_SPARE_LEVELS_A_ROLL, required=False)


class TieOrder(serializers.ListField):
    child = Word(Attribute)

    def to_internal_value(self, data: list[object]) -> list[str]:
        order = super().to_internal_value(data)
        if order and sorted(order) != sorted(ATTRIBUTES):
            raise serializers.ValidationError("Name each of the three attributes once.")
        return order


class Trades(ClosedBody):
    power = Number(0, 20, required=False)
    precision = Number(0, 20, required=False)
    possibility = Number(0, 20, required=False)


class EdgeInRoll(Body):
    edge = Id()
    dice = Number(1, 20, required=False, help_text="Blueprint 9: the dice to give up. By default 1.")
    trades = Trades(
        required=False, help_text="Blueprint 9 with `any_pool`: the dice that each pool gives up."
    )
    favor = Number(1, 100, required=False, help_text="Blueprint 14: the Favor to spend. By default 1.")
    attribute = Word(Attribute, help_text="Blueprints 4 and 9 with no Boon of their own: which Boon's slot.")
    to = Id(required=False, help_text="Blueprints 7 and 10 to 12: the Hero whom it serves.")
    waive = Flag(help_text="GM only: it costs no Favor.")
