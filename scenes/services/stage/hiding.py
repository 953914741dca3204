"""Hiding what is on the board after the table has seen it."""

from collections.abc import Sequence

from campaign.models import System
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import take_back
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import BoardEntry
from scenes.models import Challenge, Circumstance, Clock

Hideable = Challenge | Circumstance | Clock


@action(gm=True, system=System.GNOSIS)
def hide_circumstance(act: Action, circumstance_id: int) -> Circumstance:
    """Hide a Circumstance, with every entry about it. The card of a roll that used it stays."""
    circumstance = act.get(Circumstance, circumstance_id)
    _hide(act, circumstance, BoardEntry.CIRCUMSTANCE_HIDDEN, f"{circumstance.name} is hidden.")
    return circumstance


@action(gm=True)
def hide_clock(act: Action, clock_id: int) -> Clock:
    """Hide a clock, with every entry about it. The card of a roll that filled it stays."""
    clock = act.get(Clock, clock_id)
    _hide(act, clock, BoardEntry.CLOCK_HIDDEN, f"The clock {clock.name} is hidden.")
    return clock


@action(gm=True, system=System.GNOSIS)
def hide_challenge(act: Action, challenge_id: int) -> Challenge:
    """Hide a challenge and its own clocks, with every entry about them. The cards of rolls stay."""
    challenge = act.get(Challenge, challenge_id)
    clocks = act.rows(clocks_hiding_with(challenge))
    hide_with_challenge(clocks)
    _hide(act, challenge, BoardEntry.CHALLENGE_HIDDEN, f"The challenge {challenge.name} is hidden.", clocks)
    return challenge


def clocks_hiding_with(challenge: Challenge) -> list[Clock]:
    """Its clocks that are in view, but for a lasting one, or one that a challenge in view also has."""
    others = Challenge.objects.filter(scene=challenge.scene_id, hidden=False, gone=False)
    shared = others.exclude(pk=challenge.pk).values_list("effort", "countdown")
    own = {challenge.effort_id, challenge.countdown_id}.difference(*shared)
    in_view = Clock.objects.filter(scene=challenge.scene_id, will_last=False, hidden=False, gone=False)
    return list(in_view.filter(pk__in=[clock for clock in own if clock]).order_by("id"))


def hide_with_challenge(clocks: Sequence[Clock]) -> None:
    """One that is hidden already is a secret of its own, and outlasts the challenge's."""
    for clock in clocks:
        if not clock.hidden:
            clock.hidden = clock.waits_for_challenge = True


def _hide(act: Action, row: Hideable, kind: EntryKind, text: str, clocks: Sequence[Clock] = ()) -> None:
    if row.hidden:
        raise Refusal(RefusalCode.NO_CHANGE, f"{row.name} is hidden already.")
    row.hidden = True
    entry = act.log(kind, text, scene=row.scene_id, data={str(row._meta.model_name): row.id}, hidden=True)
    take_back(entry, [row, *clocks])
