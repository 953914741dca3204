from rest_framework import serializers

from campaign.api.history import EntryOut
from campaign.models import Campaign, Member, choices
from campaign.web.fields import Body, Flag, Ids, Name, Number, Text
from campaign.web.routes import children, create, post, read
from heroes.api.replies import DisadvantageOut, HeroOut, LogosOut, RecoveryOut
from heroes.models import Disadvantage, Hero, Recovery
from heroes.services import condition
from heroes.services.awards import MOST_AWARDED, award_xp
from heroes.services.logos import adjust_logos
from heroes.services.pushing import push_hero
from heroes.services.xp import MOST_XP
from rulebook.terms import Harm, LastingHarm


class Difference(Number):
    def __init__(self, required: bool = False) -> None:
        super().__init__(-MOST_XP, MOST_XP, required=required)


class Adjustment(Body):
    reason = Text(required=True)
    xp = Difference()
    favor = Difference()
    favor_reserve = Difference()
    stress = Difference()
    blood = Difference()
    wounds = Difference()
    trauma = Difference()


class Award(Body):
    heroes = Ids(required=True)
    xp = Number(1, MOST_AWARDED, help_text="For each of them.")
    reason = Text()


class LogosAdjustment(Body):
    reason = Text(required=True)
    amount = Difference(required=True)


class HarmInflicted(Body):
    kind = serializers.ChoiceField(choices(Harm))
    amount = Number(1, 100, required=False)
    reason = Text()


class FavorAward(Body):
    amount = Number(1, 1000, required=False)
    reason = Text()


class FavorClaim(FavorAward):
    reason = Text(required=True)


class Push(Body):
    harm = serializers.ChoiceField(choices(LastingHarm), help_text="What lands as the scene ends.")


class NewDisadvantage(Body):
    name = Name()
    amount = Number(1, 12, required=False)


class TakingOut(Body):
    chosen = Flag(help_text="True, the default, when it is the player's choice.")


class Rest(Body):
    kind = serializers.ChoiceField(
        list(condition.RESTS),
        required=False,
        help_text="Sleep heals both kinds, care Wounds, comfort Trauma.",
    )


class PartyRest(Rest):
    heroes = Ids()


class RestOut(serializers.Serializer):
    recoveries = RecoveryOut(many=True)


ROUTES = [
    create("campaigns/<int:id>/awards/", award_xp, on=Campaign, body=Award, reply=EntryOut),
    post("heroes/<int:id>/adjust/", condition.adjust_hero, on=Hero, body=Adjustment, reply=HeroOut),
    post("heroes/<int:id>/harm/", condition.harm_hero, on=Hero, body=HarmInflicted, reply=HeroOut),
    post("heroes/<int:id>/favor/", condition.award_favor, on=Hero, body=FavorAward, reply=HeroOut),
    post("heroes/<int:id>/claim-favor/", condition.claim_favor, on=Hero, body=FavorClaim, reply=HeroOut),
    post("heroes/<int:id>/push/", push_hero, on=Hero, body=Push, reply=HeroOut),
    post("heroes/<int:id>/take-out/", condition.take_out_hero, on=Hero, body=TakingOut, reply=HeroOut),
    post("heroes/<int:id>/bring-back/", condition.bring_back_hero, on=Hero, reply=HeroOut),
    children("heroes/<int:id>/disadvantages/", Disadvantage, on=Hero, reply=DisadvantageOut),
    create(
        "heroes/<int:id>/disadvantages/",
        condition.place_disadvantage,
        on=Hero,
        body=NewDisadvantage,
        reply=DisadvantageOut,
    ),
    read("disadvantages/<int:id>/", on=Disadvantage, reply=DisadvantageOut),
    post("disadvantages/<int:id>/lift/", condition.lift_disadvantage, on=Disadvantage, reply=DisadvantageOut),
    post("heroes/<int:id>/rest/", condition.grant_rest, on=Hero, body=Rest, reply=HeroOut),
    create(
        "campaigns/<int:id>/rests/", condition.grant_party_rest, on=Campaign, body=PartyRest, reply=RestOut
    ),
    children("heroes/<int:id>/recoveries/", Recovery, on=Hero, reply=RecoveryOut),
    post("members/<int:id>/logos/", adjust_logos, on=Member, body=LogosAdjustment, reply=LogosOut),
]
