"""Making checks and contests."""

from typing import Unpack

from campaign.models import Member, UndoRight
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, Rehearsal, action
from frameworks.kinds import FrameworksEntry
from frameworks.models import Character, Check
from frameworks.queries import running_scenes
from frameworks.results import preview_of, result_of, sentence
from frameworks.services.characters import FRAMEWORKS
from frameworks.services.planning import load_sides
from frameworks.shapes import CheckEntryData, CheckRequest, Claimable, PreviewWithClaims
from rulebook.check_terms import Privilege
from rulebook.refusal import Refusal, RefusalCode
from scenes.models import Scene, SceneStatus
from scenes.services.common import require_running
from scenes.services.rolls.rolling import roll_die
from scenes.services.stage.running import UNTITLED, begin


def preview_check(member: Member, scene_id: int, **request: Unpack[CheckRequest]) -> PreviewWithClaims:
    """Work out a check's modifiers, target and exact chance. It changes nothing."""
    act = Rehearsal(member)
    sides = load_sides(act, require_running(act.get(Scene, scene_id)), request)
    preview = preview_of(sides)
    claimable: list[Claimable] = []
    for privilege in Privilege:
        reason = sides[0].why_not(privilege)
        claimable.append({"privilege": privilege.value, "possible": not reason, "reason": reason})
    return {**preview, "claimable": claimable}


@action(system=FRAMEWORKS)
def make_check(act: Action, scene_id: int, **request: Unpack[CheckRequest]) -> Check:
    """Make a check, a Furious action's several checks, or with `against` a contest."""
    return _make(act, act.get(Scene, scene_id), request)


@action(system=FRAMEWORKS)
def make_check_now(act: Action, *, scene: int | None = None, **request: Unpack[CheckRequest]) -> Check:
    """Make a check in `scene`, or in the latest running one. With none running, an untitled scene opens."""
    if scene:
        return _make(act, act.named(Scene, scene, "scene"), request)
    running = act.first(running_scenes(act.member)[:1])
    if running is None:
        running = begin(act, act.add(Scene(title=UNTITLED, status=SceneStatus.RUNNING)), [])
    return _make(act, running, request)


@action(gm=True, system=FRAMEWORKS)
def reveal_check(act: Action, check_id: int) -> Check:
    """Show a hidden check to the table."""
    check = act.get(Check, check_id)
    if not check.hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, "The table can already see that check.")
    check.hidden, check.audience = False, []
    return log_check(act, check, "A hidden check is revealed: ", revealed=True)


def _make(act: Action, scene: Scene, request: CheckRequest) -> Check:
    sides = load_sides(act, require_running(scene), request)
    check = Check(
        scene=scene, character=sides[0].character, entry=act.seq, hidden=request.get("hidden", False)
    )
    check.result = result_of(sides, request.get("intent", ""), roll_die)
    for side in sides:
        if side.character and side.furious:
            _spend_guard(act, side.character)
    if check.hidden:
        check.audience = sorted({side.character.owner_id for side in sides if side.character})
    return log_check(act, act.add(check))


def _spend_guard(act: Action, character: Character) -> None:
    if character.guard_spent is not None:
        # It came back with the latest scene, so that scene's start must stand.
        act.rows(Scene.seen_by(act.member).exclude(started=None).order_by("-started")[:1])
    character.guard_spent = act.seq


def log_check(
    act: Action,
    check: Check,
    lead: str = "",
    *,
    kind: EntryKind = FrameworksEntry.CHECK,
    revealed: bool = False,
) -> Check:
    """`lead` goes before the sentence that tells the result."""
    result = check.result
    character = check.character_id
    if character is None and result["against"]:
        # An opponent's contest is part of the story of the character whom it is against.
        character = result["against"]["character"]
    data = CheckEntryData(check=check.id, character=character, result=result, revealed=revealed)
    act.log(
        kind,
        lead + sentence(result),
        scene=check.scene_id,
        data=dict(data),
        hidden=check.hidden,
        audience=check.audience,
        # Undoing a check takes its amendments with it.
        root=check.entry if kind == FrameworksEntry.CHECK_AMENDED else None,
        undo_right=UndoRight.GM,
    )
    return check
