"""The feed shows the story, and folds each run of bookkeeping away until it is asked for."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from boonkeeper.screens.chronicle.beats import DICE, EVENTS, MILESTONES, REVEALS, SPOKEN
from boonkeeper.screens.chronicle.lines import Line
from campaign.recording.kinds import EntryKind, TableEntry
from frameworks.kinds import FrameworksEntry
from heroes.kinds import ConditionEntry
from scenes.kinds import BoardEntry, RollEntry, SceneEntry
from world.kinds import FactEntry

STORY: set[EntryKind] = {
    *SPOKEN,
    *DICE,
    *REVEALS,
    *EVENTS,
    *MILESTONES,
    BoardEntry.CHALLENGE_REVEALED,
    # The GM's own marks on the story, where a slip must stay two clicks from its mending.
    BoardEntry.CLOCK_FILLED,
    ConditionEntry.HARM_MARKED,
    FrameworksEntry.MARKER_CHANGED,
    FactEntry.FACT_ACCEPTED,
    RollEntry.ROLL_NARRATED,
    SceneEntry.SCENE_STARTED,
    TableEntry.PAUSE_RAISED,
    TableEntry.PAUSE_LIFTED,
}
# The newest lines stay in view whatever they are, so that a slip is seen, with its Undo button.
ALWAYS_SHOWN = 3


class Run(NamedTuple):
    lines: list[Line]
    folded: bool

    @property
    def seq(self) -> int:
        """Of its oldest entry, so that a fold that is open stays so as it grows."""
        return self.lines[-1].entry.seq


def runs_of(lines: Sequence[Line]) -> list[Run]:
    """For the feed's lines, newest first."""
    shown = {line.entry.seq for line in lines[:ALWAYS_SHOWN]}
    shown |= {line.entry.seq for line in lines if line.entry.kind in STORY and not line.entry.undone}
    return [
        Run(list(run), folded) for folded, run in groupby(lines, lambda line: line.entry.seq not in shown)
    ]
