"""This game's JSON: a change to a sheet, a check that is asked for, and the result that the dice leave.

These are ordinary dicts when the program runs, so they are stored, sent and drawn as they are.
Results are stored and exported: a key that is added later must be `NotRequired`.
"""

from typing import Annotated, TypedDict

from campaign.models.fields import IdOf

CharacterId = Annotated[int, IdOf("character")]
CheckId = Annotated[int, IdOf("check")]
SceneModifierId = Annotated[int, IdOf("scenemodifier")]


class WeaponRange(TypedDict):
    keyword: str
    areas: int


class NamedModifier(TypedDict):
    name: str
    # "bonus" or "penalty".
    kind: str


class SheetRequest(TypedDict, total=False):
    """What may be set on a character, besides the name."""

    description: str
    gm_note: str
    # By name. None removes a score.
    scores: dict[str, int | None]
    movement: str
    markers: dict[str, int]
    burdened: bool
    guard: bool


class SheetEdit(SheetRequest, total=False):
    name: str


# A check that is asked for. A key that was not sent is missing. See `frameworks.api.checks`.


class PartRequest(TypedDict, total=False):
    """One check. A Furious action has several."""

    score: str
    value: int
    modifiers: list[str]
    range: WeaponRange | None
    faces: list[int] | None


class SideRequest(PartRequest, total=False):
    """One character's or opponent's action, with its first check."""

    character: CharacterId | None
    opponent: str
    privileges: list[str]
    custom: list[NamedModifier]
    waived: list[str]
    waived_placed: list[SceneModifierId]


class CheckRequest(SideRequest, total=False):
    """The body of a check, or of its preview."""

    intent: str
    parts: list[PartRequest]
    against: SideRequest | None
    hidden: bool


class SideAmendment(TypedDict, total=False):
    """What the referee changes on one side of a check whose dice have fallen."""

    modifiers: list[str]
    custom: list[NamedModifier]
    waived: list[str]
    restored: list[str]
    part: int | None


class Amendment(SideAmendment, total=False):
    against: SideAmendment | None


# The result. It keeps every name and number as it was.


class AppliedModifier(NamedModifier):
    origin: str
    # Blank unless it is a standard modifier.
    key: str
    waived: bool


class ModifierPair(TypedDict):
    """The names of two modifiers that cancel, or of one that is left over."""

    bonus: str | None
    penalty: str | None


class WeighedCheck(TypedDict):
    """One check before its dice."""

    # Blank for an opponent, who has only a value.
    score: str
    value: int
    range: WeaponRange | None
    modifiers: list[str]
    custom: list[NamedModifier]
    applied: list[AppliedModifier]
    pairs: list[ModifierPair]
    bonuses: int
    penalties: int
    target: int
    chance: float


class RolledCheck(WeighedCheck):
    faces: list[int]
    # Whether they were real dice, typed in.
    typed: bool
    total: int
    margin: int
    success: bool


class Roller(TypedDict):
    # None for an opponent.
    character: CharacterId | None
    name: str
    privileges: list[str]
    furious: bool


class WeighedSide(Roller, WeighedCheck):
    """An action's first check, with any further ones as its `parts`."""

    parts: list[WeighedCheck]


class RolledSide(Roller, RolledCheck):
    parts: list[RolledCheck]


class Preview(WeighedSide):
    # None unless it is a contest. The chances are of "first", "draw" and "second".
    against: WeighedSide | None
    chances: dict[str, float] | None


class Claimable(TypedDict):
    """Whether one more privilege could be claimed, and if not, why."""

    privilege: str
    possible: bool
    reason: str


class PreviewWithClaims(Preview):
    claimable: list[Claimable]


class Result(RolledSide):
    """`Check.result`."""

    intent: str
    # None unless it is a contest. The winner is "first", "second" or "draw".
    against: RolledSide | None
    chances: dict[str, float] | None
    winner: str | None


class CheckEntryData(TypedDict):
    """`Entry.data` for a check, for its revealing, and for each amendment."""

    check: CheckId
    character: CharacterId | None
    result: Result
    revealed: bool
