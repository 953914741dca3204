"""From a check's body to what the rulebook weighs. The panel, the preview and the roll all come this way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.errors import BadInput
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action
from frameworks.models import Character, SceneModifier
from frameworks.queries import latest_start
from frameworks.services.characters import named_score, require_player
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
Sent = Mapping[str, Any]


@dataclass(frozen=True)
class Attempt:
    """One of an action's checks."""

    score: str
    value: int
    movement: bool
    modifiers: list[CheckModifier]
    range: Sent | None
    faces: Sequence[int]


@dataclass(frozen=True)
class Side:
    """One character's or opponent's action."""

    character: Character | None
    name: str
    guard: bool
    attempts: list[Attempt]
    privileges: list[Privilege]
    waived: set[str]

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


def load_sides(act: Action, scene: Scene | None, body: Sent) -> list[Side]:
    """One side, or a contest's two. Without a scene, the check would open a new one."""
    if not body.get("against"):
        return [load_side(act, scene, body)]
    require_gm(act.member, "run a contest")
    if body.get("parts"):
        raise Refusal(RefusalCode.TOO_MANY_CHECKS, "In a contest each side makes one check.")
    first, second = load_side(act, scene, body), load_side(act, scene, body["against"])
    if first.character and first.character is second.character:
        raise Refusal(RefusalCode.SAME_CHARACTER, f"{first.name} cannot be on both sides of a contest.")
    return [first, second]


def load_side(act: Action, scene: Scene | None, body: Sent) -> Side:
    character = _roller(act, body)
    if body.get("waived") or body.get("waived_placed"):
        require_gm(act.member, "waive a modifier")
    placed = placed_on(act, scene, character)
    waived_placed = [
        act.named(SceneModifier, each, "waived_placed") for each in body.get("waived_placed", ())
    ]
    standing = [
        *(standard_modifier(key, Origin.SHEET) for key in (character.conditions if character else ())),
        *(
            CheckModifier(row.name, Sway(row.kind), Origin.SCENE, row.modifier, row in waived_placed)
            for row in placed
            if not row.waived
        ),
    ]
    named = [CheckModifier(own["name"], Sway(own["kind"])) for own in body.get("custom", ())]
    # A further check is the first one again, but for what it says and for its dice.
    sent = [body, *({**body, "faces": (), **part} for part in body.get("parts", ()))]
    attempts = [_attempt(character, each, standing, named) for each in sent]
    if any("burdened" in each.get("modifiers", ()) for each in sent) and not any(
        a.movement for a in attempts
    ):
        raise Refusal(
            RefusalCode.NOT_MOVEMENT, "Burdened is a penalty only on a check of the score for movement."
        )
    return Side(
        character,
        character.name if character else body.get("opponent") or UNNAMED,
        not (character and scene) or character.has_guard(latest_start(act.member)),
        attempts,
        list(dict.fromkeys(map(Privilege, body.get("privileges", ())))),
        {*body.get("waived", ()), *(row.modifier for row in placed if row.waived)},
    )


def placed_on(act: Action, scene: Scene | None, character: Character | None) -> list[SceneModifier]:
    if scene is None:
        return []
    shown = SceneModifier.seen_by(act.member).filter(scene=scene, hidden=False)
    return [act.rely(row) for row in shown if row.character_id in (None, character and character.id)]


def _roller(act: Action, body: Sent) -> Character | None:
    if body.get("character") is None:
        if "value" not in body:
            raise BadInput(
                "character", "Name the character who checks, or give an opponent's score as its value."
            )
        require_gm(act.member, "make a check for an opponent")
        return None
    character = require_player(act, act.named(Character, body["character"], "character"))
    if character.retired:
        raise Refusal(RefusalCode.RETIRED, f"{character.name} is retired.")
    return character


def _attempt(
    character: Character | None, sent: Sent, standing: list[CheckModifier], named: list[CheckModifier]
) -> Attempt:
    if character:
        if not sent.get("score"):
            raise BadInput("score", "Choose the score to check.")
        score, value = named_score(character, sent["score"], "score")
    else:
        score, value = "", sent["value"]
    distance = sent.get("range")
    modifiers = [
        *standing,
        *(range_modifiers(distance["keyword"], distance["areas"]) if distance else ()),
        *map(standard_modifier, sent.get("modifiers", ())),
        *named,
    ]
    # An opponent has no sheet, so the referee's word on Burdened is taken.
    movement = score == character.movement if character else "burdened" in sent.get("modifiers", ())
    return Attempt(score, value, movement, modifiers, distance and dict(distance), sent.get("faces") or ())
