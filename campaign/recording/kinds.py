"""The kinds of history entry. Companion tools depend on their values, so none is ever renamed."""

from enum import StrEnum, auto


class EntryKind(StrEnum):
    """Each app declares its own in a `kinds` module. The docstring is the heading in the API guide."""


class TableEntry(EntryKind):
    """The table"""

    CAMPAIGN_CREATED = auto()
    CAMPAIGN_EDITED = auto()
    HOUSE_RULES_CHANGED = auto()
    SEAT_TAKEN = auto()
    PAUSE_RAISED = auto()
    PAUSE_LIFTED = auto()
    BOUNDARY_ADDED = auto()
    BOUNDARY_REMOVED = auto()
    UNDO = auto()
    MEND = auto()
    MEMBER_JOINED = auto()
    MEMBER_EDITED = auto()
    MEMBER_LEFT = auto()
    MEMBER_REMOVED = auto()
    SESSION_STARTED = auto()
    SESSION_EDITED = auto()
    SESSION_ENDED = auto()
    SESSION_WRITTEN_IN = auto()
    SUMMARY_FINISHED = auto()
