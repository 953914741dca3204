"""From the roll panel's form to the fields of a draft."""

from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from campaign.web.fields import Body, Flag, Id, Ids, Number, ShortText, Text
from campaign.web.strict import check_storable, validated
from rulebook.terms import ATTRIBUTES, Attribute, LastingHarm, Risk, RollKind, Scale
from scenes.api.fields import Difficulty, Pain, SpareLevels, Word

_SOURCE = r"^(boon|prop|circumstance):[0-9]{1,18}\Z"


class PanelForm(Body):
    round = Number(0, 2**31 - 1, required=False)
    # A recovery roll is chosen by its harm.
    kind = Word([*(kind for kind in RollKind if kind != RollKind.RECOVERY), *LastingHarm])
    intent = Text()
    creates = ShortText()
    with_favor = Flag(default=False)
    hidden = Flag(default=False)
    # 0 for what the GM calls aloud.
    challenge = Number(0, 2**63 - 1, required=False)
    pain = Pain()
    difficulty = Difficulty()
    scale = Word(Scale)
    risk = Word(Risk)
    # The sources that are ticked, and those that were when the panel was drawn. A helper may have added more.
    sources = serializers.ListField(child=serializers.RegexField(_SOURCE), required=False, max_length=20)
    had = serializers.ListField(child=serializers.RegexField(_SOURCE), required=False, max_length=3)
    attribute = Word(Attribute)
    helpers = Ids()
    edges = Ids()
    amounts = serializers.DictField(child=Number(1, 100), required=False)
    waive = Flag()
    spare_levels = SpareLevels(required=False)
    first_to_lose = Word(Attribute, allow_blank=True)
    drawn_kind = Text(max_length=20)
    drawn_challenge = Id(required=False)


def _slots(keys: list[str]) -> list[dict[str, int]]:
    return [{kind: int(row_id)} for kind, _, row_id in (key.partition(":") for key in keys)]


def draft_changes(form: QueryDict, dice: dict[str, int]) -> dict[str, Any]:
    check_storable(form)
    sent = dict(validated(PanelForm(data=form)))
    ticked, had = sent.pop("sources", []), sent.pop("had", [])
    sent["add"] = _slots([key for key in ticked if key not in had])
    sent["drop"] = _slots([key for key in had if key not in ticked])
    amounts, waived = sent.pop("amounts", {}), {"waive": True} if sent.pop("waive", False) else {}
    sent["edges"] = [
        {"edge": edge, **dict.fromkeys(("dice", "favor"), amounts.get(str(edge), 1)), **waived}
        for edge in sent.get("edges", [])
    ]
    sent.setdefault("helpers", [])
    first = sent.pop("first_to_lose", "")
    order = sorted((name.value for name in ATTRIBUTES), key=lambda name: (name != first, dice[name]))
    sent["disadvantage_order"] = order if first else []
    return _opposition(sent)


def _opposition(sent: dict[str, Any]) -> dict[str, Any]:
    drawn_kind, drawn_challenge = sent.pop("drawn_kind", ""), sent.pop("drawn_challenge", 0)
    if drawn_kind and sent.get("kind", drawn_kind) != drawn_kind:
        # Each kind of roll has its own usual risk.
        sent["risk"] = ""
    if sent.get("kind") in tuple(LastingHarm):
        sent |= {"kind": RollKind.RECOVERY.value, "harm": sent["kind"]}
    # What was only the default stays so, and gives way when the GM sets a challenge.
    if (chosen := sent.pop("challenge", drawn_challenge)) != drawn_challenge:
        sent["challenge"] = chosen or None
    return sent
