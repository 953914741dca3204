"""The kinds of history entry that this app writes."""

from enum import auto

from campaign.recording.kinds import EntryKind


class FrameworksEntry(EntryKind):
    """Adventure Frameworks"""

    CHECK = auto()
    CHECK_AMENDED = auto()
    MARKER_CHANGED = auto()
    GUARD_CHANGED = auto()
    CHARACTER_CREATED = auto()
    CHARACTER_CHANGED = auto()
    CHARACTER_HANDED_OVER = auto()
    MODIFIER_PLACED = auto()
    MODIFIER_REVEALED = auto()
    MODIFIER_REMOVED = auto()
