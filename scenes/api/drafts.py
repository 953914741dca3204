"""Strategies: as they are built, and saved by name."""

from rest_framework import serializers

from campaign.models import System
from campaign.web.fields import Body, Flag, Name, Number, Reply, ShortText, Text
from campaign.web.routes import children, create, delete, get, patch, post, read
from heroes.models import Hero
from rulebook.terms import Attribute, LastingHarm, RollKind
from scenes.api.fields import Slot, Strategy, Word
from scenes.api.rolls import FirstLanding, PreviewOut, RollOut, SceneAttempt
from scenes.models import Draft, Offer, SavedStrategy, Scene
from scenes.services.rolls import drafts, strategies
from scenes.shapes import AttemptRequest


class DraftOut(serializers.Serializer):
    id = serializers.IntegerField(source="draft.id", allow_null=True)
    hero = serializers.IntegerField(source="hero.id")
    round = serializers.IntegerField(source="draft.round")
    seen = serializers.CharField(help_text="Send it with the roll, to roll only what you looked at.")
    kind = serializers.CharField(source="attempt.kind")
    intent = serializers.CharField(source="attempt.intent", allow_blank=True)
    challenge = serializers.IntegerField(source="attempt.challenge", allow_null=True)
    helpers = serializers.ListField(child=serializers.IntegerField(), source="attempt.helpers")
    strategy = Strategy(source="attempt.strategy")
    preview = PreviewOut(source="plan", allow_null=True)
    problem = serializers.CharField(allow_blank=True, help_text="Why it cannot be rolled as it stands.")
    struck = serializers.DictField(child=serializers.CharField(allow_blank=True), source="draft.struck")
    approval = serializers.ChoiceField(["not_needed", "needed", "asked", "given"])


class DraftsOut(serializers.Serializer):
    results = DraftOut(many=True, source="*")


class Pick(Body):
    pick = Slot(help_text="A source to put in, or to take out if it is in.")
    attribute = Word(Attribute, help_text="Where it goes. By default, the first empty slot.")
    back = Flag(help_text="With `equal_help`: the pick backs the Boon on `attribute`, or stops backing it.")


class DraftChange(SceneAttempt, Pick):
    round = Number(0, 2**31 - 1, required=False, help_text="If it has been rolled since, nothing changes.")
    kind = Word(RollKind)
    harm = Word(LastingHarm)
    pick = Slot(required=False, help_text="A source to put in, or to take out if it is in.")
    add = serializers.ListField(child=Slot(), required=False, max_length=3, help_text="Sources to put in.")
    drop = serializers.ListField(child=Slot(), required=False, max_length=3, help_text="Sources to take out.")
    arrange = Flag(help_text="Arrange its sources for the best odds.")
    ask = Flag(help_text="Ask the GM to approve it.")
    clear = Flag(help_text="Start afresh.")

    def validate(self, change: AttemptRequest) -> AttemptRequest:
        if change.get("pain") or change.get("difficulty"):
            # What the GM calls aloud takes the place of the challenge that was chosen.
            change.setdefault("challenge", None)
        return change


class Seen(Body):
    seen = Text(max_length=40)


class DraftRoll(FirstLanding, Seen):
    intent = Text()
    creates = ShortText()


class Strike(Body):
    attribute = Word(Attribute, required=True)
    reason = ShortText()
    backer = Flag(help_text="Strike only the Boon that backs it.")


class NewStrategy(Body):
    name = Name()
    intent = Text()
    strategy = Strategy(required=False)


class SavedStrategyOut(Reply):
    strategy = Strategy()

    class Meta:
        model = SavedStrategy
        fields = ["id", "hero", "name", "intent", "strategy"]


ROUTES = [
    get("heroes/<int:id>/draft/", drafts.read_draft, on=Hero, reply=DraftOut),
    patch("heroes/<int:id>/draft/", drafts.revise_draft, on=Hero, body=DraftChange, reply=DraftOut),
    create("heroes/<int:id>/draft/roll/", drafts.roll_draft, on=Hero, body=DraftRoll, reply=RollOut),
    get(
        "scenes/<int:id>/drafts/", drafts.drafts_in, on=Scene, reply=DraftsOut, gm=True, system=System.GNOSIS
    ),
    get("offers/<int:id>/draft/", drafts.helped_draft, on=Offer, reply=DraftOut),
    post("offers/<int:id>/lend/", drafts.lend_source, on=Offer, body=Pick, reply=DraftOut),
    post("drafts/<int:id>/strike/", drafts.strike_source, body=Strike, on=Draft, reply=DraftOut),
    post("drafts/<int:id>/lift-strikes/", drafts.lift_strikes, on=Draft, reply=DraftOut),
    post("drafts/<int:id>/approve/", drafts.approve_draft, body=Seen, on=Draft, reply=DraftOut),
    children("heroes/<int:id>/strategies/", SavedStrategy, on=Hero, reply=SavedStrategyOut),
    create(
        "heroes/<int:id>/strategies/",
        strategies.save_strategy,
        body=NewStrategy,
        on=Hero,
        reply=SavedStrategyOut,
    ),
    read("strategies/<int:id>/", on=SavedStrategy, reply=SavedStrategyOut),
    delete("strategies/<int:id>/", strategies.forget_strategy, on=SavedStrategy),
    post("strategies/<int:id>/load/", strategies.load_strategy, on=SavedStrategy, reply=DraftOut),
]
