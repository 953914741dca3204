"""From what the roll panel's elements post to the arguments of the draft's services."""

from typing import TypedDict, cast

from django.http import QueryDict
from rest_framework import serializers

from campaign.web.fields import Body, Flag, Id, Ids, Number, ShortText, Text
from campaign.web.strict import check_storable, validated
from rulebook.terms import ATTRIBUTES, Attribute, LastingHarm, Risk, RollKind, Scale
from scenes.api import drafts
from scenes.api.fields import Difficulty, Pain, SpareLevels, Word
from scenes.services.rolls.sources import SOURCE_MODELS
from scenes.shapes import DraftRoll, EdgeRequest, Revision, Slot


class SourceKey(serializers.RegexField):
    """`boon:7`, read as a slot."""

    def __init__(self, *, required: bool = True) -> None:
        super().__init__(rf"^({'|'.join(SOURCE_MODELS)}):[0-9]{{1,18}}\Z", required=required)

    def run_validation(self, data: object = serializers.empty) -> Slot:
        kind, _, row_id = super().run_validation(data).partition(":")
        return cast(Slot, {kind: int(row_id)})


class RevisionForm(Body):
    """The fields that go into the draft as they are. An element posts its own, with the typed words."""

    round = Number(0, 2**31 - 1, required=False)
    intent = Text()
    creates = ShortText()
    add = serializers.ListField(child=SourceKey(), required=False, max_length=3)
    drop = serializers.ListField(child=SourceKey(), required=False, max_length=3)
    pick = SourceKey(required=False)
    back = Flag()
    attribute = Word(Attribute, allow_blank=True)
    aim = Word(Attribute)
    kind = Word(RollKind)
    harm = Word(LastingHarm)
    with_favor = Flag()
    hidden = Flag()
    # Blank for what the GM calls aloud.
    challenge = Id(required=False, allow_null=True)
    pain = Pain()
    difficulty = Difficulty()
    scale = Word(Scale)
    risk = Word(Risk, allow_blank=True)
    own_terms = Flag()
    spare_levels = SpareLevels(required=False)
    arrange = Flag()
    ask = Flag()
    clear = Flag()


class TapForm(Body):
    """The fields that have to be worked into the draft's, or that are not the draft's at all."""

    # A saved Strategy.
    load = Id(required=False)
    # The Edges that are on, and one to turn on or off. `amounts` has the dice or the Favor for each.
    edges = Ids()
    edge = Id(required=False)
    amounts = serializers.DictField(child=Number(1, 100), required=False)
    # The attribute whose Boon each Edge doubles, and under `7.power` the dice that Edge 7 takes from Power.
    doubles = serializers.DictField(child=Word(Attribute), required=False)
    trades = serializers.DictField(child=Number(0, 20), required=False)
    waive = Flag()
    # Likewise the helpers.
    helpers = Ids()
    helper = Id(required=False)
    first_to_lose = Word(Attribute, allow_blank=True)


class Tap(TypedDict, total=False):
    load: int
    edges: list[int]
    edge: int
    amounts: dict[str, int]
    doubles: dict[str, str]
    trades: dict[str, int]
    waive: bool
    helpers: list[int]
    helper: int
    first_to_lose: str


class RollForm(drafts.DraftRoll):
    round = Number(0, 2**31 - 1, required=False)


def read_tap(form: QueryDict, dice: dict[str, int]) -> tuple[Tap, Revision]:
    check_storable(form)
    tap = cast(Tap, dict(validated(TapForm(data=form))))
    revision = cast(Revision, dict(validated(RevisionForm(data=form))))
    if revision.get("add"):
        # The slot that was aimed at is filled now.
        revision["aim"] = ""
    if "edge" in tap or "edges" in tap:
        revision["edges"] = _edges(tap)
    if "helper" in tap:
        revision["helpers"] = _toggled(tap.get("helpers", []), tap["helper"])
    if "first_to_lose" in tap:
        first = tap["first_to_lose"]
        order = sorted((name.value for name in ATTRIBUTES), key=lambda name: (name != first, dice[name]))
        revision["disadvantage_order"] = order if first else []
    return tap, revision


def read_roll(form: QueryDict) -> tuple[int | None, DraftRoll]:
    """The round of the draft that the player was looking at, and the roll."""
    check_storable(form)
    fields = dict(validated(RollForm(data=form)))
    return fields.pop("round", None), cast(DraftRoll, fields)


def _toggled(chosen: list[int], tapped: int | None) -> list[int]:
    if tapped is None:
        return chosen
    return [each for each in chosen if each != tapped] if tapped in chosen else [*chosen, tapped]


def _edges(tap: Tap) -> list[EdgeRequest]:
    requests = []
    for edge in _toggled(tap.get("edges", []), tap.get("edge")):
        amount = tap.get("amounts", {}).get(str(edge), 1)
        request: EdgeRequest = {"edge": edge, "dice": amount, "favor": amount}
        if attribute := tap.get("doubles", {}).get(str(edge)):
            request["attribute"] = attribute
        offered = tap.get("trades", {})
        if trades := {
            name.value: offered[key] for name in ATTRIBUTES if (key := f"{edge}.{name}") in offered
        }:
            request["trades"] = trades
        if tap.get("waive"):
            request["waive"] = True
        requests.append(request)
    return requests
