"""Modifiers that the referee places on a scene."""

from campaign.errors import BadInput
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from frameworks.kinds import FrameworksEntry
from frameworks.models import Character, SceneModifier
from frameworks.services.characters import FRAMEWORKS
from rulebook.check_terms import MODIFIERS, OPPOSITES, Sway
from rulebook.checks import refuse_opposites
from rulebook.refusal import Refusal, RefusalCode
from scenes.models import Scene
from scenes.services.common import log_in, require_not_ended

MOST_IN_A_SCENE = 100


@action(gm=True, system=FRAMEWORKS)
def place_modifier(
    act: Action,
    scene_id: int,
    *,
    modifier: str = "",
    name: str = "",
    kind: str = Sway.PENALTY,
    character: int | None = None,
    waived: bool = False,
    hidden: bool = False,
) -> SceneModifier:
    """Place a standard `modifier`, or one with a `name` and `kind`, on every check in a scene."""
    scene = require_not_ended(act.get(Scene, scene_id))
    if modifier:
        name, kind = MODIFIERS[modifier].name, MODIFIERS[modifier].kind
    elif waived:
        raise BadInput("modifier", "Choose the standard modifier to waive.")
    elif not name:
        raise BadInput("name", "Name the modifier, or choose a standard one.")
    if SceneModifier.seen_by(act.member).filter(scene=scene).count() >= MOST_IN_A_SCENE:
        raise Refusal(RefusalCode.TOO_MANY, f"A scene holds at most {MOST_IN_A_SCENE} modifiers.")
    placed = SceneModifier(scene=scene, name=name, kind=kind, modifier=modifier, waived=waived, hidden=hidden)
    if character:
        placed.character = act.named(Character, character, "character")
    _refuse_clash(act, placed)
    return _log(act, act.add(placed), FrameworksEntry.MODIFIER_PLACED)


@action(gm=True, system=FRAMEWORKS)
def reveal_modifier(act: Action, modifier_id: int) -> SceneModifier:
    """Show a hidden modifier. It counts from now on."""
    placed = act.get(SceneModifier, modifier_id)
    if not placed.hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, f"{placed.name} is not hidden.")
    placed.hidden = False
    _refuse_clash(act, placed)
    return _log(act, placed, FrameworksEntry.MODIFIER_REVEALED)


@action(gm=True, system=FRAMEWORKS)
def remove_modifier(act: Action, modifier_id: int) -> SceneModifier:
    """Take a modifier or a waiver off its scene."""
    placed = act.get(SceneModifier, modifier_id)
    placed.gone = True
    return _log(act, placed, FrameworksEntry.MODIFIER_REMOVED)


def _refuse_clash(act: Action, placed: SceneModifier) -> None:
    """With opposites on the scene, no check could be made in it."""
    if placed.hidden or placed.waived or not placed.modifier:
        return
    opposite: list[str] = []
    for pair in OPPOSITES:
        if placed.modifier in pair:
            opposite += [key for key in pair if key != placed.modifier]
    others = SceneModifier.seen_by(act.member, even_gone=True).filter(
        scene=placed.scene_id, hidden=False, waived=False, modifier__in=opposite
    )
    # Removed ones are relied on too, so that undo cannot bring one back beside this.
    for other in act.rows(other for other in others if _can_meet(other, placed)):
        refuse_opposites([other.modifier, placed.modifier])


def _can_meet(one: SceneModifier, other: SceneModifier) -> bool:
    """On one check: either is for everybody, or both are for the same character."""
    return one.character_id is None or other.character_id in (None, one.character_id)


def _log(act: Action, placed: SceneModifier, kind: EntryKind) -> SceneModifier:
    scene = act.follow(Scene, placed.scene_id)
    checks = f"{placed.character.name}'s checks" if placed.character else "every check"
    state = "waived for" if placed.waived else f"a {placed.kind} on"
    verb = "is no longer" if placed.gone else "is"
    text = f"{placed.name} {verb} {state} {checks} in “{scene.title}”."
    data = {"scenemodifier": placed.id, "character": placed.character_id}
    log_in(act, scene, kind, text, hidden=placed.hidden, data=data)
    return placed
