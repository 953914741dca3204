"""The kinds of history entry that this app writes."""

from enum import auto

from campaign.recording.kinds import EntryKind


class NoteEntry(EntryKind):
    """Notes, and the GM's notes on a sheet"""

    NOTE_WRITTEN = auto()
    NOTE_EDITED = auto()
    NOTE_REVEALED = auto()
    NOTE_HIDDEN = auto()
    NOTE_REMOVED = auto()
    NOTES_IMPORTED = auto()
    NOTES_EDITED = auto()
    NOTES_REVEALED = auto()
    NOTES_HIDDEN = auto()
    NOTES_REMOVED = auto()
    PICTURE_ADDED = auto()
    PICTURE_REMOVED = auto()


class SecretEntry(EntryKind):
    """A page's secrets"""

    SECRET_WRITTEN = auto()
    SECRET_EDITED = auto()
    SECRET_REVEALED = auto()
    SECRET_HIDDEN = auto()
    SECRET_REMOVED = auto()


class PinEntry(EntryKind):
    """The pins on a map"""

    PIN_PLACED = auto()
    PIN_EDITED = auto()
    PIN_REVEALED = auto()
    PIN_HIDDEN = auto()
    PIN_REMOVED = auto()
