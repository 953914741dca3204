"""The kinds of history entry that this app writes."""

from enum import auto

from campaign.recording.kinds import EntryKind


class DateEntry(EntryKind):
    """Dates"""

    DATE_OFFERED = auto()
    DATE_ANSWERED = auto()
    DATE_CONFIRMED = auto()
    DATE_CHANGED = auto()
    DATE_CANCELLED = auto()
    DATE_WITHDRAWN = auto()
