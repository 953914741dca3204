"""Hiding what is on the board after the table has seen it."""

from campaign.models import System
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import take_back
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import BoardEntry
from scenes.models import Circumstance, Clock

Hideable = Circumstance | Clock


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


def _hide(act: Action, row: Hideable, kind: EntryKind, text: str) -> None:
    if row.hidden:
        raise Refusal(RefusalCode.NO_CHANGE, f"{row.name} is hidden already.")
    row.hidden = True
    entry = act.log(kind, text, scene=row.scene_id, data={str(row._meta.model_name): row.id}, hidden=True)
    take_back(entry, [row])
