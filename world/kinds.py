"""The kinds of history entry that this app writes."""

from enum import auto

from campaign.recording.kinds import EntryKind


class FactEntry(EntryKind):
    """Facts"""

    FACT_PROPOSED = auto()
    FACT_PRICED = auto()
    FACT_ACCEPTED = auto()
    FACT_WITHDRAWN = auto()
    FACT_USED = auto()
    FACT_DISOWNED = auto()
    FACT_ENTERED = auto()
    FACT_EDITED = auto()
    FACT_ADJUSTED = auto()
    FACT_REMOVED = auto()
