"""Pauses, limits and veils. Nothing stored says who asked: no actor, no row relied on, no request key."""

from campaign.models import Boundary, BoundaryKind, Campaign, UndoRight
from campaign.recording.kinds import EntryKind, TableEntry
from campaign.recording.recorder import Action, action


@action()
def raise_pause(act: Action) -> Campaign:
    """Pause the game on every screen. Nothing records who did."""
    return _set_pause(act, True, TableEntry.PAUSE_RAISED, "Someone calls a pause.")


@action()
def lift_pause(act: Action) -> Campaign:
    """Lift the pause. Nothing records who did, as that would hint at who called it."""
    return _set_pause(act, False, TableEntry.PAUSE_LIFTED, "The pause is lifted.")


@action()
def add_boundary(act: Action, *, text: str, kind: str = BoundaryKind.LIMIT) -> Boundary:
    """Add a limit (kept out of the game) or a veil (kept off screen). Nothing records who did."""
    # With no request key, the words themselves tell a double tap.
    if same := Boundary.seen_by(act.member).filter(kind=kind, text=text).first():
        return same
    boundary = act.add(Boundary(kind=kind, text=text))
    # The words stay out of the history, which webhooks and recaps carry beyond the table.
    _log_nameless(act, TableEntry.BOUNDARY_ADDED, f"Someone adds a {kind} to session zero.")
    return boundary


@action(gm=True)
def remove_boundary(act: Action, boundary_id: int) -> None:
    """Take a limit or a veil off the list."""
    boundary = act.get(Boundary, boundary_id)
    boundary.gone = True
    act.log(TableEntry.BOUNDARY_REMOVED, f"{act.member.name} takes a {boundary.kind} off the list.")


def _set_pause(act: Action, paused: bool, kind: EntryKind, text: str) -> Campaign:
    if act.campaign.paused != paused:
        act.campaign.paused = paused
        Campaign.objects.filter(pk=act.campaign.pk).update(paused=paused)
        _log_nameless(act, kind, text)
    return act.campaign


def _log_nameless(act: Action, kind: EntryKind, text: str) -> None:
    act.log(kind, text, anonymous=True, undo_right=UndoRight.NOBODY)
