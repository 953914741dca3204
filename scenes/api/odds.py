from rest_framework import serializers

from campaign.models import Campaign, System
from campaign.web.fields import Body, Number
from campaign.web.routes import get
from rulebook.terms import ATTRIBUTE_DICE
from rulebook.throw import Throw
from scenes.api.cards import OutcomeOdds
from scenes.api.fields import Difficulty, Numbers, Pain
from scenes.queries.odds import party_odds, work_out_odds


class Opposition(Body):
    pain = Pain()
    difficulty = Difficulty()

    def validate(self, asked: dict[str, object]) -> dict[str, object]:
        if (asked.get("pain") is None) == (asked.get("difficulty") is None):
            raise serializers.ValidationError({"pain": "Give either a Pain Pool or a difficulty."})
        return asked


class OddsQuestion(Opposition):
    dice = Numbers(
        child=serializers.ChoiceField(ATTRIBUTE_DICE), min_length=3, max_length=3, help_text="12,10,8"
    )
    levels = Numbers(child=Number(-6, 12), min_length=3, max_length=3, help_text="2,1,1")


class OddsOut(serializers.Serializer):
    mean = serializers.FloatField()
    totals = serializers.DictField(child=serializers.FloatField())
    odds = OutcomeOdds()

    def to_representation(self, throw: Throw) -> dict[str, object]:
        return {
            "mean": float(throw.mean()),
            "totals": {str(total): float(chance) for total, chance in throw.totals().items()},
            "odds": {outcome.value: float(chance) for outcome, chance in throw.odds().items()},
        }


class HeroOddsOut(serializers.Serializer):
    hero = serializers.IntegerField(source="hero.id")
    bare = OutcomeOdds(help_text="With no sources.")
    best = OutcomeOdds(help_text="With their best three Boons and Props.")
    sources = serializers.ListField(child=serializers.CharField())


class PartyOddsOut(serializers.Serializer):
    results = HeroOddsOut(many=True, source="*")


ROUTES = [
    get("odds/", work_out_odds, body=OddsQuestion, reply=OddsOut, needs="any"),
    get(
        "campaigns/<int:id>/odds/",
        party_odds,
        on=Campaign,
        body=Opposition,
        reply=PartyOddsOut,
        system=System.GNOSIS,
    ),
]
