import re
from collections.abc import Iterable, Mapping

from django.utils.datastructures import MultiValueDict
from rest_framework import serializers

from campaign.models import Campaign
from campaign.web.fields import Body, ClosedBody, Flag, Id, Ids, Name, Number, Text
from campaign.web.routes import children, create, post, read
from frameworks.api.characters import ScoreName, ScoreValue
from frameworks.api.check_replies import CheckOut, CheckPreviewOut
from frameworks.models import Check
from frameworks.services.amending import MOST_ON_A_CHECK, amend_check
from frameworks.services.characters import FRAMEWORKS
from frameworks.services.checks import make_check, make_check_now, preview_check, reveal_check
from rulebook.check_terms import MODIFIERS, RANGE_BANDS, Privilege, Sway
from scenes.api.fields import Numbers, Word
from scenes.models import Scene

MOST_ROWS = 20


class Keys(serializers.ListField):
    """Optional. Some of a fixed set of words."""

    def __init__(self, keys: Iterable[str], help_text: str | None = None) -> None:
        child = serializers.ChoiceField([str(key) for key in keys])
        super().__init__(child=child, required=False, max_length=100, help_text=help_text)


class Rows(serializers.ListField):
    """Optional. A form always offers one more row, and a row without its `needed` field is left out."""

    def __init__(self, child: Body, needed: str, help_text: str | None = None) -> None:
        self.needed = needed
        super().__init__(child=child, required=False, max_length=MOST_ROWS, help_text=help_text)

    def get_value(self, dictionary: Mapping[str, object]) -> object:
        rows = super().get_value(dictionary)
        if isinstance(dictionary, MultiValueDict) and isinstance(rows, list):
            return [row for row in rows if hasattr(row, "get") and row.get(self.needed, "").strip()]
        return rows


class Faces(Numbers):
    """Real dice. A d6 shows one digit, so `334` and `3-3-4` are three of them."""

    def to_internal_value(self, data: str | list[object]) -> list[int]:
        if isinstance(data, str):
            data = re.sub(r"(?<=\d)-?(?=\d)", " ", data)
        return super().to_internal_value(data)


class WeaponRange(ClosedBody):
    keyword = serializers.ChoiceField(list(RANGE_BANDS))
    areas = Number(0, 1_000_000, help_text="The distance to the target.")


class NamedModifier(ClosedBody):
    name = Name()
    kind = Word(Sway, required=True)


class CheckPart(Body):
    """What a further check leaves out is as for the action's first check, but for its dice."""

    score = ScoreName(required=False, help_text="The name of one of the character's scores.")
    value = ScoreValue(help_text="Referee: an opponent's bare score, in place of a character.")
    modifiers = Keys(MODIFIERS)
    range = WeaponRange(required=False, allow_null=True)
    faces = Faces(required=False, allow_null=True, allow_empty=True, max_length=100, help_text="Real dice.")


class CheckSide(CheckPart):
    character = Id(required=False, allow_null=True)
    opponent = Name(required=False, help_text="Referee: whose bare score it is.")
    privileges = Keys(Privilege)
    custom = Rows(NamedModifier(), "name", help_text="Modifiers that the referee has named for this check.")
    waived = Keys(MODIFIERS, help_text="Referee: standard modifiers that do not count.")
    waived_placed = Ids(help_text="Referee: modifiers on the scene that do not count.")


class CheckIn(CheckSide):
    intent = Text(help_text="What the check is for.")
    parts = Rows(CheckPart(), "score", help_text="A Furious action's further checks.")
    against = CheckSide(required=False, allow_null=True, help_text="Referee: the other side of a contest.")
    hidden = Flag(help_text="Seen only by the referee and the players in it.")


class CheckNow(CheckIn):
    scene = Id(required=False, allow_null=True)


class Names(serializers.ListField):
    """Optional. Modifiers that are on a check."""

    def __init__(self, help_text: str) -> None:
        super().__init__(child=Name(), required=False, max_length=MOST_ON_A_CHECK, help_text=help_text)


class SideAmendment(Body):
    modifiers = Keys(MODIFIERS, help_text="Standard modifiers to add.")
    custom = Rows(NamedModifier(), "name", help_text="Named modifiers to add.")
    waived = Names("Modifiers on the check that no longer count, each by its key or name.")
    restored = Names("Waived modifiers that count after all, each by its key or name.")
    part = Number(
        1,
        MOST_ROWS + 1,
        required=False,
        allow_null=True,
        help_text="One of a Furious action's checks, counting from 1. By default, all of them.",
    )


class CheckAmendment(SideAmendment):
    against = SideAmendment(required=False, allow_null=True, help_text="For a contest's second side.")


CHECK_NOW = create("campaigns/<int:id>/checks/", make_check_now, on=Campaign, body=CheckNow, reply=CheckOut)

ROUTES = [
    children("scenes/<int:id>/checks/", Check, on=Scene, system=FRAMEWORKS, reply=CheckOut),
    create("scenes/<int:id>/checks/", make_check, on=Scene, body=CheckIn, reply=CheckOut),
    post(
        "scenes/<int:id>/checks/preview/",
        preview_check,
        on=Scene,
        system=FRAMEWORKS,
        writes=False,
        body=CheckIn,
        reply=CheckPreviewOut,
    ),
    CHECK_NOW,
    read("checks/<int:id>/", on=Check, reply=CheckOut),
    post("checks/<int:id>/amend/", amend_check, on=Check, body=CheckAmendment, reply=CheckOut),
    post("checks/<int:id>/reveal/", reveal_check, on=Check, reply=CheckOut),
]
