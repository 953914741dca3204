from rest_framework import serializers

from campaign.models import System
from campaign.web.fields import Body, Flag, Id, IdList, Ids, Number, ShortText, Text
from campaign.web.routes import children, create, get, post, read
from heroes.api.replies import EdgeOut, PropOut
from heroes.models import Edge, Hero, Prop
from rulebook.terms import ATTRIBUTES, LastingHarm, Risk, RollKind, Scale
from scenes import cards
from scenes.api.board import CircumstanceOut
from scenes.api.cards import OutcomeOdds, PlannedPool, RollCard
from scenes.api.fields import Difficulty, EdgeInRoll, Pain, SpareLevels, Strategy, TieOrder, TypedFaces, Word
from scenes.api.scenes import Narration
from scenes.models import Circumstance, Roll, Scene
from scenes.services.rolls import after_dice, choices, edges, pledges, rolling, settling
from scenes.services.rolls.planning import Plan
from scenes.shapes import Shares


class RollOut(RollCard):
    id = serializers.IntegerField()
    entry = serializers.IntegerField(help_text="Its number in the history.")
    scene = serializers.IntegerField(allow_null=True)
    helpers = IdList()
    challenge = serializers.IntegerField(allow_null=True)
    hidden = serializers.BooleanField()
    pledged = IdList()
    shares = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The Consequences that fall on the roller, then on each helper.",
    )
    created = CircumstanceOut(allow_null=True)

    class Meta:
        model = Roll

    def to_representation(self, roll: Roll) -> dict[str, object]:
        # The card is plain data already, and a roll has to be quick.
        return {
            "id": roll.id,
            "entry": roll.entry,
            "scene": roll.scene_id,
            "helpers": roll.helpers,
            "challenge": roll.challenge_id,
            "hidden": roll.hidden,
            "pledged": roll.pledged,
            "shares": settling.shares_of(roll),
            "own_terms": False,
            **roll.card,
            "created": self._created(roll),
        }

    def _created(self, roll: Roll) -> dict[str, object] | None:
        """The Circumstance that it made, if this member may know of it."""
        if roll.created_id is None:
            return None
        known = Circumstance.seen_by(self.context["member"], even_gone=True)
        if not known.filter(pk=roll.created_id).exists():
            return None
        return CircumstanceOut(context=self.context).to_representation(roll.created)


class PlannedPools(serializers.Serializer):
    power = PlannedPool()
    precision = PlannedPool()
    possibility = PlannedPool()


class PreviewOut(serializers.Serializer):
    pools = PlannedPools()
    disadvantage = serializers.IntegerField()
    favor_cost = serializers.IntegerField()
    odds = OutcomeOdds(help_text="All 0 if the Hero would be taken out.")
    would_be_taken_out = serializers.BooleanField()
    gives_up_first_aid = serializers.BooleanField()

    def to_representation(self, plan: Plan) -> dict[str, object]:
        pools = zip(ATTRIBUTES, plan.throw.pools, strict=True)
        return {
            "pools": {name.value: {"die": pool.die, "level": pool.level} for name, pool in pools},
            "disadvantage": plan.throw.disadvantage,
            "favor_cost": plan.favor_cost,
            "odds": cards.chances(plan.throw),
            "would_be_taken_out": plan.throw.takes_out,
            "gives_up_first_aid": bool(plan.lapsing),
        }


class ChoiceOut(serializers.Serializer):
    kind = serializers.ChoiceField(["reroll", "edge", "spare_level"])
    name = serializers.CharField()
    hero = serializers.IntegerField(source="hero.id", help_text="Who would pay.")
    cost = serializers.IntegerField()
    pushes = serializers.IntegerField(help_text="How much of the cost the Hero would have to `push` for.")
    edge = serializers.IntegerField(allow_null=True)
    attribute = serializers.CharField(allow_null=True)
    odds = OutcomeOdds()
    effect = serializers.CharField()


class ChoicesOut(serializers.Serializer):
    improvements = ChoiceOut(many=True)
    props = serializers.PrimaryKeyRelatedField[Prop](
        many=True, read_only=True, help_text="Those that could soak."
    )
    share = serializers.BooleanField(help_text="Whether an odd Consequence has to go to someone.")


class Landing(Body):
    faces = TypedFaces(required=False, help_text="Real dice. The server rolls any pool left out.")
    push = Word(LastingHarm, help_text="With `push_for_favor`: the harm that buys any Favor you lack.")
    settle_if_decided = Flag(help_text="Settle it at once if nothing is left to choose.")


class FirstLanding(Landing):
    max_favor = Number(0, 10**9, required=False, help_text="The most Favor to pay, in all. By default 0.")
    settle = Flag(help_text="Settle it at once, with the defaults.")


class AnyAttempt(Body):
    intent = Text()
    strategy = Strategy(required=False)
    helpers = Ids()
    edges = serializers.ListField(child=EdgeInRoll(), required=False, max_length=50)
    spare_levels = SpareLevels(required=False, help_text="From blueprint 11.")
    disadvantage_order = TieOrder(required=False)
    hidden = Flag()


class SceneAttempt(AnyAttempt):
    kind = Word([kind for kind in RollKind if kind != RollKind.RECOVERY])
    challenge = Id(required=False, allow_null=True)
    pain = Pain()
    difficulty = Difficulty()
    scale = Word(Scale)
    risk = Word(Risk)
    own_terms = Flag(help_text="Its `scale` and `risk` replace the challenge's. Without it they are ignored.")
    creates = ShortText()
    with_favor = Flag()


class NewRoll(SceneAttempt, FirstLanding):
    hero = Id()


class NewRecovery(AnyAttempt, FirstLanding):
    harm = Word(LastingHarm, required=True)


class EdgeAfterDice(EdgeInRoll, Landing):
    pass


class LevelsAfterDice(Landing):
    levels = SpareLevels()


class EdgeWithoutRoll(Body):
    to = Id(required=False, help_text="The Hero whom it serves. By default, its own.")
    waive = Flag(help_text="GM only: it costs no Favor.")


class Pledge(Body):
    prop = Id()
    pledged = Flag()


class PropGift(Body):
    to = Id(help_text="A Hero.")


class Sharing(Body):
    consequences = serializers.DictField(child=Number(0, 100), help_text="Hero id to count.")

    def validate_consequences(self, shares: dict[str, int]) -> Shares:
        if not all(hero.isascii() and hero.isdecimal() and len(hero) < 19 for hero in shares):
            raise serializers.ValidationError("Each key is a Hero's id.")
        return {int(hero): share for hero, share in shares.items()}


class Settlement(Sharing):
    consequences = serializers.DictField(child=Number(0, 100), required=False, help_text="Hero id to count.")
    sacrifice = Ids(help_text="Props of your own.")
    narration = Text()


ROUTES = [
    post(
        "scenes/<int:id>/rolls/preview/",
        rolling.preview_roll,
        on=Scene,
        body=NewRoll,
        reply=PreviewOut,
        writes=False,
        system=System.GNOSIS,
    ),
    children("scenes/<int:id>/rolls/", Roll, on=Scene, reply=RollOut, system=System.GNOSIS),
    create("scenes/<int:id>/rolls/", rolling.make_roll, on=Scene, body=NewRoll, reply=RollOut),
    create("heroes/<int:id>/recoveries/", rolling.roll_recovery, on=Hero, body=NewRecovery, reply=RollOut),
    read("rolls/<int:id>/", on=Roll, reply=RollOut),
    get("rolls/<int:id>/choices/", choices.list_choices, on=Roll, reply=ChoicesOut),
    post("rolls/<int:id>/reroll/", after_dice.reroll, body=Landing, on=Roll, reply=RollOut),
    post("rolls/<int:id>/edges/", after_dice.use_edge_on_roll, body=EdgeAfterDice, on=Roll, reply=RollOut),
    post(
        "rolls/<int:id>/spare-levels/",
        after_dice.spend_spare_levels,
        body=LevelsAfterDice,
        on=Roll,
        reply=RollOut,
    ),
    post("rolls/<int:id>/shares/", pledges.share_roll, body=Sharing, on=Roll, reply=RollOut),
    post("rolls/<int:id>/pledge/", pledges.pledge_prop, body=Pledge, on=Roll, reply=RollOut),
    post("rolls/<int:id>/settle/", settling.settle_roll, body=Settlement, on=Roll, reply=RollOut),
    post("rolls/<int:id>/narration/", settling.narrate_roll, body=Narration, on=Roll, reply=RollOut),
    post("rolls/<int:id>/reveal/", after_dice.reveal_roll, on=Roll, reply=RollOut),
    post("edges/<int:id>/use/", edges.use_edge, on=Edge, body=EdgeWithoutRoll, reply=EdgeOut),
    post("props/<int:id>/give/", pledges.give_prop, on=Prop, body=PropGift, reply=PropOut),
]
