"""The kinds of history entry that this app writes. A post itself is a `narration`."""

from enum import auto

from campaign.recording.kinds import EntryKind


class PostEntry(EntryKind):
    """Posts and calls"""

    POST_CORRECTED = auto()
    POST_UNMASKED = auto()
    HERO_CALLED = auto()
    CALL_ENDED = auto()
