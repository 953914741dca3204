"""The kinds of history entry that this app writes."""

from enum import auto

from campaign.recording.kinds import EntryKind


class RollEntry(EntryKind):
    """Rolls"""

    ROLL = auto()
    REROLL = auto()
    ROLL_EDGE = auto()
    ROLL_PLEDGE = auto()
    ROLL_SHARED = auto()
    ROLL_SETTLED = auto()
    ROLL_NARRATED = auto()
    ROLL_REVEALED = auto()
    EDGE_USED = auto()
    HELP_OFFERED = auto()
    HELP_WITHDRAWN = auto()
    STRATEGY_SAVED = auto()
    STRATEGY_FORGOTTEN = auto()
    FLASHBACK = auto()
    JOB_ENDED = auto()


class SceneEntry(EntryKind):
    """Scenes"""

    NARRATION = auto()
    SCENE_PREPARED = auto()
    SCENE_CHANGED = auto()
    SCENE_STARTED = auto()
    SCENE_JOINED = auto()
    SCENE_LEFT = auto()
    SCENE_ENDED = auto()
    SCENE_DISCARDED = auto()
    SHOWN = auto()
    PUT_AWAY = auto()


class BoardEntry(EntryKind):
    """Circumstances, challenges and clocks"""

    CIRCUMSTANCE_PLACED = auto()
    CIRCUMSTANCE_CHANGED = auto()
    CIRCUMSTANCE_REVEALED = auto()
    CIRCUMSTANCE_HIDDEN = auto()
    CIRCUMSTANCE_SHARED = auto()
    CIRCUMSTANCE_CARRIED = auto()
    CIRCUMSTANCE_REMOVED = auto()
    CHALLENGE_SET = auto()
    CHALLENGE_CHANGED = auto()
    CHALLENGE_REVEALED = auto()
    CHALLENGE_HIDDEN = auto()
    CHALLENGE_REMOVED = auto()
    CLOCK_STARTED = auto()
    CLOCK_FILLED = auto()
    CLOCK_CHANGED = auto()
    CLOCK_REVEALED = auto()
    CLOCK_HIDDEN = auto()
    CLOCK_REMOVED = auto()
