"""Strategies: as they are built, and saved by name."""

from typing import Any

from rest_framework import serializers

from campaign.models import System
from campaign.web.fields import Body, Flag, Name, Number, Reply, Text
from campaign.web.routes import children, create, delete, get, patch, post, read
from heroes.models import Hero
from rulebook.terms import Attribute, LastingHarm, RollKind
from scenes.api.fields import Slot, Strategy, Word
from scenes.api.rolls import FirstLanding, PreviewOut, RollOut, SceneAttempt
from scenes.models import Draft, Offer, SavedStrategy, Scene
from scenes.services.rolls import drafts, strategies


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

    def validate(self, change: dict[str, Any]) -> dict[str, Any]:
        called = change.get("pain") or change.get("difficulty")
        return {"challenge": None} | change if called else change


class Seen(Body):
    seen = Text(max_length=40)


class DraftRoll(FirstLanding, Seen):
    intent = Text()
    creates = Text(max_length=200)


class Strike(Body):
    attribute = Word(Attribute, required=True)
    reason = Text(max_length=200)


class NewStrategy(Body):
    name = Name()
    intent = Text()
    strategy = Strategy(required=False)


class SavedStrategyOut(Reply):
    strategy = Strategy()

    class Meta:
        model = SavedStrategy
        fields = ["id", "hero", "name", "intent", "strategy"]


ON_DRAFT: dict[str, Any] = {"on": Draft, "reply": DraftOut}
SAVED: dict[str, Any] = {"on": Hero, "reply": SavedStrategyOut}

ROUTES = [
    get("heroes/<int:id>/draft/", drafts.read_draft, on=Hero, reply=DraftOut),
    patch("heroes/<int:id>/draft/", drafts.revise_draft, on=Hero, body=DraftChange, reply=DraftOut),
    create("heroes/<int:id>/draft/roll/", drafts.roll_draft, on=Hero, body=DraftRoll, reply=RollOut),
    get(
        "scenes/<int:id>/drafts/", drafts.drafts_in, on=Scene, reply=DraftsOut, gm=True, system=System.GNOSIS
    ),
    get("offers/<int:id>/draft/", drafts.helped_draft, on=Offer, reply=DraftOut),
    post("offers/<int:id>/lend/", drafts.lend_source, on=Offer, body=Pick, reply=DraftOut),
    post("drafts/<int:id>/strike/", drafts.strike_source, body=Strike, **ON_DRAFT),
    post("drafts/<int:id>/lift-strikes/", drafts.lift_strikes, **ON_DRAFT),
    post("drafts/<int:id>/approve/", drafts.approve_draft, body=Seen, **ON_DRAFT),
    children("heroes/<int:id>/strategies/", SavedStrategy, **SAVED),
    create("heroes/<int:id>/strategies/", strategies.save_strategy, body=NewStrategy, **SAVED),
    read("strategies/<int:id>/", on=SavedStrategy, reply=SavedStrategyOut),
    delete("strategies/<int:id>/", strategies.forget_strategy, on=SavedStrategy),
    post("strategies/<int:id>/load/", strategies.load_strategy, on=SavedStrategy, reply=DraftOut),
]
