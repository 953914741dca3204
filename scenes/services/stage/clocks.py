"""Clocks, and the challenges that they decide."""

from typing import Any

from django.db.models import Q

from campaign.recording.edits import edit
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from heroes.models import Hero
from rulebook.refusal import Refusal, RefusalCode
from rulebook.scenes import fill_clock
from scenes.kinds import BoardEntry
from scenes.models import Challenge, ChallengeStatus, Clock, ClockKind, Scene, SceneStatus
from scenes.services.common import log_in, require_not_ended


def _scene_of(act: Action, clock: Clock) -> Scene | None:
    return act.follow(Scene, clock.scene_id) if clock.scene_id else None


def is_secret(act: Action, clock: Clock) -> bool:
    scene = _scene_of(act, clock)
    return clock.hidden or bool(scene and scene.is_prepared)


def _log(act: Action, clock: Clock, kind: EntryKind, text: str) -> None:
    log_in(act, _scene_of(act, clock), kind, text, hidden=clock.hidden, data={"clock": clock.id})


def _challenges_of(act: Action, clock: Clock) -> list[Challenge]:
    tied = Challenge.objects.filter(Q(effort=clock) | Q(countdown=clock), campaign=act.campaign)
    return act.rows(tied.exclude(scene__status=SceneStatus.ENDED).order_by("id"))


def fill(act: Action, clock: Clock, amount: int) -> None:
    """Fill wedges, running on into the next clocks. Notes name only those that the table can see."""
    passed: list[Clock] = []
    while amount and not clock.gone and clock not in passed:
        passed.append(clock)
        before = clock.filled
        clock.filled, amount = fill_clock(before, clock.wedges, amount)
        if clock.filled != before and not is_secret(act, clock):
            act.note(f"{clock.name} is at {clock.filled} of {clock.wedges}")
        if clock.full:
            judge(act, clock)
        if not (amount and clock.runs_into_id):
            break
        clock = act.follow(Clock, clock.runs_into_id)


def judge(act: Action, clock: Clock) -> None:
    """Decide the challenges of a full clock, and reopen those that it decided if it is full no longer."""
    for challenge in _challenges_of(act, clock):
        verdict = ChallengeStatus.OVERCOME if challenge.effort_id == clock.id else ChallengeStatus.LOST
        if clock.full and challenge.status == ChallengeStatus.OPEN:
            decide(act, challenge, verdict)
        elif not clock.full and challenge.status == verdict:
            challenge.status = ChallengeStatus.OPEN


def decide(act: Action, challenge: Challenge, verdict: ChallengeStatus) -> None:
    challenge.status = verdict
    if not (challenge.hidden or act.follow(Scene, challenge.scene_id).is_prepared):
        act.note(f"{challenge.name} is {verdict}")
    end_edges_for(act, challenge)


def end_edges_for(act: Action, challenge: Challenge) -> None:
    """Spare levels and momentum last only as long as their challenge."""
    # Levels that were won against no challenge go with any that the table can see.
    ended = (challenge.id,) if challenge.hidden else (None, challenge.id)
    for hero in act.load(Hero, scene=challenge.scene_id):
        if hero.spare_levels and hero.spare_challenge in ended:
            hero.spare_levels, hero.spare_challenge = 0, None
        if hero.momentum_challenge == challenge.id:
            hero.momentum, hero.momentum_challenge = 0, None


@action(gm=True)
def create_clock(
    act: Action,
    *,
    name: str,
    wedges: int,
    kind: str = ClockKind.COUNTDOWN,
    scene: int | None = None,
    lasting: bool = False,
    hidden: bool = False,
    runs_into: int | None = None,
) -> Clock:
    """Start a clock. One that is `lasting`, or has no `scene`, lasts for the campaign.

    In a prepared scene, a lasting clock stays there, unseen, until the scene starts.
    """
    clock = Clock(name=name, wedges=wedges, kind=kind, hidden=hidden)
    if scene:
        home = require_not_ended(act.named(Scene, scene, "scene"))
        if home.is_prepared or not lasting:
            clock.scene, clock.will_last = home, lasting
    if runs_into:
        clock.runs_into = act.named(Clock, runs_into, "runs_into")
    _log(act, act.add(clock), BoardEntry.CLOCK_STARTED, f"A clock of {wedges} wedges is set: {name}.")
    return clock


@action(gm=True)
def fill_clock_by_hand(act: Action, clock_id: int, *, amount: int = 1) -> Clock:
    """Fill wedges of a clock. A negative amount clears them."""
    clock = act.get(Clock, clock_id)
    if amount == 0 or clock.filled + amount < 0 or (amount > 0 and clock.full and not clock.runs_into_id):
        raise Refusal(
            RefusalCode.OUT_OF_RANGE,
            f"{clock.name} is at {clock.filled} of {clock.wedges}, and cannot move so.",
        )
    if amount > 0:
        fill(act, clock, amount)
    else:
        clock.filled += amount
        judge(act, clock)
    standing = f"{clock.name} is at {clock.filled} of {clock.wedges}"
    act.notes = [note for note in act.notes if note != standing]
    _log(act, clock, BoardEntry.CLOCK_FILLED, f"{standing}.")
    return clock


@action(gm=True)
def edit_clock(act: Action, clock_id: int, *, version: int | None = None, **values: Any) -> Clock:
    """Change a clock. `lasting: true` lets it outlast its scene, from when that has started."""
    clock = act.get(Clock, clock_id)
    lasting = values.pop("lasting", None)
    if lasting is not None and (scene := _scene_of(act, clock)):
        if scene.is_prepared:
            values["will_last"] = lasting
        elif lasting:
            values["scene_id"] = None
    if "runs_into" in values:
        following = values["runs_into_id"] = values.pop("runs_into")
        _check_chain(act, clock, act.named(Clock, following, "runs_into") if following else None)
    if changed := edit(act, clock, values, version):
        clock.filled = min(clock.filled, clock.wedges)
        if "wedges" in changed:
            judge(act, clock)
        _log(
            act,
            clock,
            BoardEntry.CLOCK_CHANGED,
            f"The clock {clock.name} changes, and is at {clock.filled} of {clock.wedges}.",
        )
    return clock


def _check_chain(act: Action, clock: Clock, following: Clock | None) -> None:
    passed = [clock]
    while following:
        if following in passed:
            raise Refusal(RefusalCode.CLOCK_LOOP, f"{clock.name} would run on into itself.")
        passed.append(following)
        following = act.follow(Clock, following.runs_into_id) if following.runs_into_id else None


@action(gm=True)
def reveal_clock(act: Action, clock_id: int) -> Clock:
    """Show a hidden clock to the table."""
    clock = act.get(Clock, clock_id)
    if not clock.hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, f"{clock.name} is not hidden.")
    clock.hidden = clock.waits_for_challenge = False
    _log(
        act,
        clock,
        BoardEntry.CLOCK_REVEALED,
        f"A clock is revealed: {clock.name}, at {clock.filled} of {clock.wedges}.",
    )
    return clock


@action(gm=True)
def remove_clock(act: Action, clock_id: int) -> Clock:
    """Remove a clock. A challenge that had it goes on without."""
    clock = act.get(Clock, clock_id)
    clock.gone = True
    for challenge in _challenges_of(act, clock):
        setattr(challenge, "effort" if challenge.effort_id == clock.id else "countdown", None)
    for earlier in act.rows(Clock.seen_by(act.member).filter(runs_into=clock)):
        earlier.runs_into = None
    _log(act, clock, BoardEntry.CLOCK_REMOVED, f"The clock {clock.name} is removed.")
    return clock
