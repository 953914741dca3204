from typing import Any

from django.http import HttpResponse
from rest_framework import serializers

from boonkeeper.screens.chronicle.luck import luck_of_heroes
from boonkeeper.screens.chronicle.recap import write_recap
from campaign.models import Campaign, Member, System
from campaign.web.fields import LARGEST_ID, Body, Flag, Id, Number
from campaign.web.routes import get


class Span(Body):
    session = Number(0, LARGEST_ID, required=False, help_text="A play session's number.")
    scene = Id(required=False)


class RecapQuery(Span):
    bookkeeping = Flag(
        help_text="Also list the dice, the Favor, the purchases and the rest. False by default."
    )


class ThrowOut(serializers.Serializer):
    entry = serializers.IntegerField()
    chance = serializers.FloatField(help_text="Of a tie or better, before the dice.")
    outcome = serializers.CharField()


class LuckOut(serializers.Serializer):
    hero = serializers.IntegerField()
    name = serializers.CharField()
    rolls = serializers.IntegerField()
    expected = serializers.DictField(child=serializers.FloatField(), help_text="Each outcome's odds, summed.")
    actual = serializers.DictField(child=serializers.IntegerField(), help_text="How often each came up.")
    recent = ThrowOut(many=True)


class PartyLuckOut(serializers.Serializer):
    results = LuckOut(many=True)


def read_recap(member: Member, **span: Any) -> HttpResponse:
    """The story in Markdown, as it was played. It is safe for players, whoever asks."""
    return HttpResponse(write_recap(member.campaign, **span), content_type="text/markdown; charset=utf-8")


def read_luck(member: Member, **span: Any) -> dict[str, Any]:
    """Each Hero's rolls, as they first fell, against their odds."""
    return {"results": luck_of_heroes(member, **span)}


ROUTES = [
    get("campaigns/<int:id>/recap/", read_recap, on=Campaign, body=RecapQuery, media="text/markdown"),
    get(
        "campaigns/<int:id>/luck/",
        read_luck,
        on=Campaign,
        body=Span,
        reply=PartyLuckOut,
        system=System.GNOSIS,
    ),
]
