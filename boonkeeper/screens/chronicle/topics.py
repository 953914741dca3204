"""What the history page can be narrowed to."""

from dataclasses import dataclass

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.posts.kinds import PostEntry
from campaign.models import System
from campaign.recording.kinds import EntryKind, TableEntry
from frameworks.kinds import FrameworksEntry
from heroes.kinds import BoonEntry, ConditionEntry, HeroEntry, PropEntry, PursuitEntry
from scenes.kinds import BoardEntry, RollEntry, SceneEntry
from wiki.kinds import NoteEntry, PinEntry
from world.kinds import FactEntry


@dataclass(frozen=True)
class Topic:
    label: str
    kinds: set[EntryKind]
    # The one game that has it.
    system: System | None = None
    label_without_facts: str = ""


CHECKS: set[EntryKind] = {FrameworksEntry.CHECK, FrameworksEntry.CHECK_AMENDED}
MODIFIERS: set[EntryKind] = {
    FrameworksEntry.MODIFIER_PLACED,
    FrameworksEntry.MODIFIER_REVEALED,
    FrameworksEntry.MODIFIER_REMOVED,
}

TOPICS = {
    "rolls": Topic("Rolls", {*RollEntry}, System.GNOSIS),
    "checks": Topic("Checks", CHECKS, System.FRAMEWORKS),
    "narration": Topic("Narration", {SceneEntry.NARRATION, RollEntry.ROLL_NARRATED, *PostEntry}),
    "scenes": Topic("Scenes and clocks", {*SceneEntry, *BoardEntry, *MODIFIERS} - {SceneEntry.NARRATION}),
    "harm": Topic("Harm and Favor", {*ConditionEntry, HeroEntry.HERO_ADJUSTED}, System.GNOSIS),
    "growth": Topic(
        "Boons, Props and Edges",
        {
            *BoonEntry,
            *PropEntry,
            RollEntry.ROLL_EDGE,
            RollEntry.EDGE_USED,
            HeroEntry.XP_AWARDED,
            HeroEntry.XP_RESERVED,
            HeroEntry.XP_RELEASED,
        },
        System.GNOSIS,
    ),
    "story": Topic(
        "Paths, Quests and Facts",
        {*PursuitEntry, *FactEntry, ConditionEntry.LOGOS_ADJUSTED},
        System.GNOSIS,
        "Paths and Quests",
    ),
    "heroes": Topic("Hero sheets", {*HeroEntry}, System.GNOSIS),
    "characters": Topic("Character sheets", {*FrameworksEntry} - CHECKS - MODIFIERS, System.FRAMEWORKS),
    "notes": Topic("Notes", {*NoteEntry, *PinEntry}),
    "table": Topic("The table", {*TableEntry, *DateEntry} - {TableEntry.UNDO, TableEntry.MEND}),
    "undo": Topic("Undoing and mending", {TableEntry.UNDO, TableEntry.MEND}),
}
