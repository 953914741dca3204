"""From a check's body to what the rulebook weighs. The panel, the preview and the roll all come this way."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.errors import BadInput
from campaign.models import Member
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action
from frameworks.models import Character, SceneModifier
from frameworks.queries import latest_start
from frameworks.services.characters import named_score, require_player
from frameworks.shapes import CheckRequest, PartRequest, SideRequest, WeaponRange
from rulebook.check_terms import Privilege, Sway
from rulebook.checks import (
    CheckModifier,
    CheckPlan,
    Origin,
    plan_check,
    range_modifiers,
    refuse_parts,
    standard_modifier,
)
from rulebook.refusal import Refusal, RefusalCode
from scenes.models import Scene

UNNAMED = "An opponent"
NOT_MOVEMENT = "Burdened is a penalty only on a check of the score for movement."


@dataclass(frozen=True)
class Attempt:
    """One of an action's checks."""

    score: str
    value: int
    # Whether Burdened counts on it.
    movement: bool
    modifiers: list[CheckModifier]
    range: WeaponRange | None
    # Real dice, or none.
    faces: Sequence[int]


@dataclass(frozen=True)
class Side:
    """One character's or opponent's action."""

    character: Character | None
    name: str
    guard: bool
    attempts: list[Attempt]
    privileges: list[Privilege]
    # The keys of standard modifiers that do not count.
    waived: set[str]

    @property
    def furious(self) -> bool:
        return any(privilege.furious for privilege in self.privileges)

    def plans(self, privileges: Sequence[Privilege]) -> list[CheckPlan]:
        """A privilege is a penalty on every check of the action, so each must allow it."""
        return [
            plan_check(
                attempt.value,
                attempt.modifiers,
                privileges,
                movement=attempt.movement,
                guard=self.guard,
                waived=self.waived,
            )
            for attempt in self.attempts
        ]

    def planned(self) -> list[tuple[Attempt, CheckPlan]]:
        refuse_parts(self.privileges, len(self.attempts) - 1)
        return list(zip(self.attempts, self.plans(self.privileges), strict=True))

    def why_not(self, privilege: Privilege) -> str:
        """Blank if it can be claimed beside the others."""
        try:
            self.plans([*self.privileges, privilege])
        except Refusal as refusal:
            return refusal.detail
        return ""


def load_sides(act: Action, scene: Scene | None, request: CheckRequest) -> list[Side]:
    """One side, or a contest's two. Without a scene, the check would open a new one."""
    against, parts = request.get("against"), request.get("parts", [])
    if not against:
        return [_load_side(act, scene, request, parts)]
    require_gm(act.member, "run a contest")
    if parts:
        raise Refusal(RefusalCode.TOO_MANY_CHECKS, "In a contest each side makes one check.")
    first = _load_side(act, scene, request, parts=[])
    second = _load_side(act, scene, against, parts=[])
    if first.character and first.character is second.character:
        raise Refusal(RefusalCode.SAME_CHARACTER, f"{first.name} cannot be on both sides of a contest.")
    return [first, second]


def _load_side(act: Action, scene: Scene | None, request: SideRequest, parts: list[PartRequest]) -> Side:
    character = _roller(act, request)
    if request.get("waived") or request.get("waived_placed"):
        require_gm(act.member, "waive a modifier")
    placed = placed_on(act, scene, character)
    standing = _standing_modifiers(act, character, placed, request.get("waived_placed", []))
    named = [CheckModifier(own["name"], Sway(own["kind"])) for own in request.get("custom", [])]

    checks: list[PartRequest] = [request, *(_further_check(request, part) for part in parts)]
    attempts = [_attempt(character, check, standing, named) for check in checks]
    picked_burdened = any("burdened" in check.get("modifiers", []) for check in checks)
    if picked_burdened and not any(attempt.movement for attempt in attempts):
        raise Refusal(RefusalCode.NOT_MOVEMENT, NOT_MOVEMENT)

    # A privilege that is claimed twice counts once.
    privileges = [Privilege(name) for name in dict.fromkeys(request.get("privileges", []))]
    waived_in_scene = {row.modifier for row in placed if row.waived}
    return Side(
        character=character,
        name=character.name if character else request.get("opponent") or UNNAMED,
        guard=has_guard(act.member, scene, character),
        attempts=attempts,
        privileges=privileges,
        waived=set(request.get("waived", [])) | waived_in_scene,
    )


def has_guard(member: Member, scene: Scene | None, character: Character | None) -> bool:
    """Nobody tracks an opponent's guard, and a scene that is about to open brings a character's back."""
    if character is None or scene is None:
        return True
    return character.has_guard(latest_start(member))


def _further_check(first: PartRequest, part: PartRequest) -> PartRequest:
    """It is the first one again, but for what it says and for its dice."""
    return {**first, "faces": None, **part}


def _standing_modifiers(
    act: Action, character: Character | None, placed: list[SceneModifier], waived_ids: list[int]
) -> list[CheckModifier]:
    """Those that apply by themselves: from the sheet, then from the scene."""
    waived = [act.named(SceneModifier, row_id, "waived_placed") for row_id in waived_ids]
    conditions = character.conditions if character else []
    from_sheet = [standard_modifier(key, Origin.SHEET) for key in conditions]
    from_scene = [
        CheckModifier(row.name, Sway(row.kind), Origin.SCENE, key=row.modifier, waived=row in waived)
        for row in placed
        if not row.waived
    ]
    return from_sheet + from_scene


def placed_on(act: Action, scene: Scene | None, character: Character | None) -> list[SceneModifier]:
    """The scene's modifiers and waivers that are for everybody, or for this character."""
    if scene is None:
        return []
    character_id = character.id if character else None
    shown = SceneModifier.seen_by(act.member).filter(scene=scene, hidden=False)
    return [act.rely(row) for row in shown if row.character_id in (None, character_id)]


def _roller(act: Action, request: SideRequest) -> Character | None:
    """None for an opponent."""
    character_id = request.get("character")
    if character_id is None:
        if "value" not in request:
            raise BadInput(
                "character", "Name the character who checks, or give an opponent's score as its value."
            )
        require_gm(act.member, "make a check for an opponent")
        return None
    character = require_player(act, act.named(Character, character_id, "character"))
    if character.retired:
        raise Refusal(RefusalCode.RETIRED, f"{character.name} is retired.")
    return character


def _attempt(
    character: Character | None, check: PartRequest, standing: list[CheckModifier], named: list[CheckModifier]
) -> Attempt:
    picked = check.get("modifiers", [])
    if character:
        if not check.get("score"):
            raise BadInput("score", "Choose the score to check.")
        score, value = named_score(character, check["score"], "score")
        movement = score == character.movement
    else:
        score, value = "", check["value"]
        # An opponent has no sheet, so the referee's word on Burdened is taken, whether picked or placed.
        movement = True
    weapon = check.get("range")
    from_range = range_modifiers(weapon["keyword"], weapon["areas"]) if weapon else []
    return Attempt(
        score=score,
        value=value,
        movement=movement,
        modifiers=standing + from_range + [standard_modifier(key) for key in picked] + named,
        range=weapon.copy() if weapon else None,
        faces=check.get("faces") or [],
    )
