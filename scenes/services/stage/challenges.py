from typing import Any

from campaign.errors import BadInput
from campaign.models import System
from campaign.recording.edits import edit
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from campaign.search import fold
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Risk, Scale
from scenes.kinds import BoardEntry
from scenes.models import Challenge, ChallengeStatus, Clock, ClockKind, Scene
from scenes.services.common import log_in, require_not_ended
from scenes.services.stage.clocks import end_edges_for, is_secret
from scenes.services.stage.hiding import hide_with_challenge
from wiki.models import Note

# The columns that tie a challenge to its page.
LINK = {"note_id", "note_hidden"}


def _log(act: Action, challenge: Challenge, kind: EntryKind, text: str, *, hidden: bool = False) -> None:
    scene = act.follow(Scene, challenge.scene_id)
    log_in(act, scene, kind, text, hidden=hidden or challenge.hidden, data={"challenge": challenge.id})


def _is_secret(act: Action, challenge: Challenge) -> bool:
    return challenge.hidden or act.follow(Scene, challenge.scene_id).is_prepared


def _terms(challenge: Challenge) -> str:
    if (challenge.pain is None) == (challenge.difficulty is None):
        raise BadInput("pain", "A challenge has either a Pain Pool or a static difficulty.")
    against = f"{challenge.pain} Pain dice" if challenge.pain else f"difficulty {challenge.difficulty}"
    return f"{against}, {Scale(challenge.scale).label}, {Risk(challenge.risk).label}"


def _from_page(page: Note, given: dict[str, Any]) -> dict[str, Any]:
    """What was given, with the page's title and opposition for what was not."""
    usual: dict[str, Any] = {"name": page.title, **(page.opposition or {})}
    if given.get("pain") or given.get("difficulty"):
        usual |= {"pain": None, "difficulty": None}
    values = usual | given
    if not (values.get("pain") or values.get("difficulty")):
        raise BadInput("pain", f"“{page.title}” has no opposition yet. Give a Pain Pool or a difficulty.")
    # Under another name it is a disguise, until the GM says that it is not.
    return {"note_hidden": fold(page.title) not in fold(values["name"]), **values, "note": page}


def _link_of(act: Action, challenge: Challenge) -> str:
    if not challenge.note_id:
        return f"{challenge.name} has no page."
    how = "masked: it is secretly" if challenge.note_hidden else "known to be"
    return f"{challenge.name} is {how} “{act.follow(Note, challenge.note_id).peek('title')}”."


def take_portrait(act: Action, challenge: Challenge) -> None:
    """Give it its page's picture as that now is, unless that would unmask it."""
    if challenge.note_id and not challenge.note_hidden:
        challenge.image_id = act.follow(Note, challenge.note_id).image_id
    else:
        challenge.image_id = None


@action(gm=True, system=System.GNOSIS)
def set_challenge(
    act: Action,
    scene_id: int,
    *,
    note: int | None = None,
    clock: int | None = None,
    countdown_wedges: int | None = None,
    countdown_name: str = "",
    countdown_hidden: bool = False,
    **values: Any,
) -> Challenge:
    """Set a challenge. `wedges` gives it an effort clock, or `clock` names one that is already running.

    With `note`, that page's title and opposition are the defaults, and its picture is the portrait.
    """
    scene = require_not_ended(act.get(Scene, scene_id))
    if clock:
        values.setdefault("wedges", None)
    if note:
        values = _from_page(act.named(Note, note, "note"), values)
    if "name" not in values:
        raise BadInput("name", "Name the challenge.")
    wedges = values.pop("wedges", None)
    challenge = Challenge(scene=scene, **values)
    take_portrait(act, challenge)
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
    act.add(challenge)
    if challenge.hidden:
        # Only its new clocks. One that was running before it has been seen, and stays in view.
        hide_with_challenge(act.added(Clock))
    _log(act, challenge, BoardEntry.CHALLENGE_SET, text)
    return challenge


@action(gm=True, system=System.GNOSIS)
def reveal_challenge(act: Action, challenge_id: int) -> Challenge:
    """Show a hidden challenge to the table, with the clocks that were hidden only because it was."""
    challenge = act.get(Challenge, challenge_id)
    if not challenge.hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, f"{challenge.name} is not hidden.")
    challenge.hidden = False
    take_portrait(act, challenge)
    clocks = [clock for clock in (challenge.effort_id, challenge.countdown_id) if clock]
    for clock in act.rows(Clock.objects.filter(pk__in=clocks, waits_for_challenge=True)):
        clock.hidden = clock.waits_for_challenge = False
    text = f"A challenge is revealed: {challenge.name} ({_terms(challenge)})."
    _log(act, challenge, BoardEntry.CHALLENGE_REVEALED, text)
    return challenge


@action(gm=True, system=System.GNOSIS)
def edit_challenge(act: Action, challenge_id: int, *, version: int | None = None, **values: Any) -> Challenge:
    """Change a challenge, or decide it by hand with `status`. `note_hidden: false` unmasks it."""
    challenge = act.get(Challenge, challenge_id)
    for given, other in (("pain", "difficulty"), ("difficulty", "pain")):
        if values.get(given):
            values.setdefault(other, None)
    if "note" in values:
        note = values.pop("note")
        values["note_id"] = act.named(Note, note, "note").id if note else None
    name = challenge.name
    changed = edit(act, challenge, values, version)
    if LINK.intersection(changed):
        take_portrait(act, challenge)
    if changed and LINK.issuperset(changed):
        _log(act, challenge, BoardEntry.CHALLENGE_CHANGED, _link_of(act, challenge), hidden=True)
    elif changed:
        effort = act.follow(Clock, challenge.effort_id) if challenge.effort_id else None
        # A clock that is in view must not show the name of a challenge that is not.
        if effort and effort.name == name and (is_secret(act, effort) or not _is_secret(act, challenge)):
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
