"""`scenes.shapes.Card` with its limits: for the schema, and to check a card that an import brings."""

from rest_framework import serializers

from campaign.web.fields import Id, Number
from rulebook.blueprints import Blueprint
from rulebook.outcomes import FEWEST_PAIN_DICE, MOST_PAIN_DICE
from rulebook.terms import ATTRIBUTE_DICE, OUTCOMES, TOP_TIER, LastingHarm, Risk, RollKind, Scale
from scenes.api.fields import Word
from scenes.cards import TAKEN_OUT
from scenes.models import RollStatus


def _words() -> serializers.CharField:
    return serializers.CharField(allow_blank=True, trim_whitespace=False)


def _amount(*, allow_null: bool = False, help_text: str | None = None) -> Number:
    return Number(0, 10**9, allow_null=allow_null, help_text=help_text)


class OutcomeOdds(serializers.Serializer):
    critical_failure = serializers.FloatField(min_value=0, max_value=1)
    failure = serializers.FloatField(min_value=0, max_value=1)
    tie = serializers.FloatField(min_value=0, max_value=1)
    success = serializers.FloatField(min_value=0, max_value=1)
    critical_success = serializers.FloatField(min_value=0, max_value=1)


class PlannedPool(serializers.Serializer):
    die = serializers.ChoiceField(ATTRIBUTE_DICE)
    level = Number(-1000, 1000)


class LandedPool(PlannedPool):
    faces = serializers.ListField(child=Number(1, 12))
    kept = Number(1, 12, allow_null=True, help_text="What the pool scores, after any Edge.")
    kept_at = _amount(allow_null=True, help_text="The place of the kept die in `faces`, from 0.")
    bonus = _amount()
    floored = serializers.BooleanField()


class LandedPools(serializers.Serializer):
    power = LandedPool()
    precision = LandedPool()
    possibility = LandedPool()


class UsedSource(serializers.Serializer):
    name = _words()
    tier = Number(1, TOP_TIER)
    hero = Id()
    boon = Id(required=False)
    prop = Id(required=False)
    circumstance = Id(required=False)
    backed_by = Id(required=False, help_text="The helper's Boon that backed it.")
    backer_name = serializers.CharField(required=False, trim_whitespace=False)
    backer_hero = Id(required=False)


class UsedStrategy(serializers.Serializer):
    power = UsedSource(required=False)
    precision = UsedSource(required=False)
    possibility = UsedSource(required=False)


class UsedEdge(serializers.Serializer):
    edge = Id()
    name = _words()
    blueprint = Number(min(Blueprint).value, max(Blueprint).value, allow_null=True)
    hero = Id(help_text="The Hero whom it served.")


class RollCard(serializers.Serializer):
    status = serializers.ChoiceField(RollStatus.choices)
    kind = Word(RollKind, required=True)
    hero = Id()
    hero_name = _words()
    helper_names = serializers.ListField(child=_words())
    intent = _words()
    challenge_name = _words()
    own_terms = serializers.BooleanField(
        required=False, help_text="Its scale or risk is not the challenge's."
    )
    creates = _words()
    with_favor = serializers.BooleanField()
    harm = Word(LastingHarm, required=True, allow_blank=True)
    strategy = UsedStrategy()
    edges = UsedEdge(many=True)
    spare_levels = _amount()
    disadvantage = _amount()
    pools = LandedPools()
    pain = Number(FEWEST_PAIN_DICE, MOST_PAIN_DICE, allow_null=True)
    pain_faces = serializers.ListField(child=Number(1, 10))
    pain_cut = _amount()
    difficulty = _amount(allow_null=True)
    scale = Word(Scale, required=True)
    risk = Word(Risk, required=True)
    critical_margin = _amount()
    odds = OutcomeOdds(help_text="As they stood before the dice.")
    total = _amount(allow_null=True)
    against = serializers.IntegerField(allow_null=True)
    margin = serializers.IntegerField(allow_null=True)
    outcome = serializers.ChoiceField([*(outcome.value for outcome in OUTCOMES), TAKEN_OUT])
    effect = _amount()
    at_a_cost = serializers.BooleanField()
    consequences = _amount()
    tier = Number(0, TOP_TIER, help_text="Of what a Maneuver or Assess creates.")
    dominant = serializers.ListField(child=_words())
    favor_spent = _amount()
    typed = serializers.BooleanField()
    rerolled = serializers.BooleanField()
    notes = serializers.ListField(child=_words(), help_text="What it cost and what followed, in words.")
    narration = _words()
