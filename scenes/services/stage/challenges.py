from typing import Any

from campaign.errors import BadInput
from campaign.models import System
from campaign.recording.edits import edit
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Risk, Scale
from scenes.kinds import BoardEntry
from scenes.models import Challenge, ChallengeStatus, Clock, ClockKind, Scene
from scenes.services.common import log_in, require_not_ended
from scenes.services.stage.clocks import end_edges_for


def _log(act: Action, challenge: Challenge, kind: EntryKind, text: str) -> None:
    log_in(act, act.follow(Scene, challenge.scene_id), kind, text, data={"challenge": challenge.id})


def _is_prepared(act: Action, challenge: Challenge) -> bool:
    return act.follow(Scene, challenge.scene_id).is_prepared


def _terms(challenge: Challenge) -> str:
    if (challenge.pain is None) == (challenge.difficulty is None):
        raise BadInput("pain", "A challenge has either a Pain Pool or a static difficulty.")
    against = f"{challenge.pain} Pain dice" if challenge.pain else f"difficulty {challenge.difficulty}"
    return f"{against}, {Scale(challenge.scale).label}, {Risk(challenge.risk).label}"


@action(gm=True, system=System.GNOSIS)
def set_challenge(
    act: Action,
    scene_id: int,
    *,
    wedges: int | None = None,
    clock: int | None = None,
    countdown_wedges: int | None = None,
    countdown_name: str = "",
    countdown_hidden: bool = False,
    **values: Any,
) -> Challenge:
    """Set a challenge. `wedges` gives it an effort clock, or `clock` names one that is already running."""
    scene = require_not_ended(act.get(Scene, scene_id))
    challenge = Challenge(scene=scene, **values)
    text = f"A challenge is set: {challenge.name} ({_terms(challenge)})."
    if wedges and clock:
        raise BadInput("clock", "Give the challenge a new clock or one that is running, not both.")
    if wedges:
        challenge.effort = act.add(
            Clock(scene=scene, name=challenge.name, kind=ClockKind.EFFORT, wedges=wedges)
        )
    elif clock:
        effort = challenge.effort = act.named(Clock, clock, "clock")
        if effort.full or effort.kind != ClockKind.EFFORT or effort.scene_id not in (None, scene.id):
            raise Refusal(
                RefusalCode.CLOCK_UNAVAILABLE,
                f"{effort.name} is not an unfilled effort clock that runs here.",
            )
    if countdown_wedges:
        name = countdown_name or "Time runs out"
        challenge.countdown = act.add(
            Clock(scene=scene, name=name, wedges=countdown_wedges, hidden=countdown_hidden)
        )
    _log(act, act.add(challenge), BoardEntry.CHALLENGE_SET, text)
    return challenge


@action(gm=True, system=System.GNOSIS)
def edit_challenge(act: Action, challenge_id: int, *, version: int | None = None, **values: Any) -> Challenge:
    """Change a challenge, or decide it by hand with `status`."""
    challenge = act.get(Challenge, challenge_id)
    for given, other in (("pain", "difficulty"), ("difficulty", "pain")):
        if values.get(given):
            values.setdefault(other, None)
    name = challenge.name
    if changed := edit(act, challenge, values, version):
        effort = act.follow(Clock, challenge.effort_id) if challenge.effort_id else None
        # A lasting clock is in view, and must not show the name of a challenge that is only prepared.
        if effort and effort.name == name and (effort.scene_id or not _is_prepared(act, challenge)):
            edit(act, effort, {"name": challenge.name})
        if "status" in changed and challenge.status != ChallengeStatus.OPEN:
            end_edges_for(act, challenge)
        _log(
            act,
            challenge,
            BoardEntry.CHALLENGE_CHANGED,
            f"{challenge.name} ({_terms(challenge)}) is now {challenge.status}.",
        )
    return challenge


@action(gm=True, system=System.GNOSIS)
def remove_challenge(act: Action, challenge_id: int) -> Challenge:
    """Remove a challenge, with any clock of this scene that only it uses."""
    challenge = act.get(Challenge, challenge_id)
    challenge.gone = True
    others = act.load(Challenge, scene=challenge.scene_id)
    shared = {clock for other in others if not other.gone for clock in (other.effort_id, other.countdown_id)}
    for clock_id in {challenge.effort_id, challenge.countdown_id} - shared:
        if clock_id and not (clock := act.follow(Clock, clock_id)).lasting:
            clock.gone = True
    end_edges_for(act, challenge)
    _log(act, challenge, BoardEntry.CHALLENGE_REMOVED, f"The challenge {challenge.name} is removed.")
    return challenge
