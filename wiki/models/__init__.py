from wiki.models.lookups import Link, LinkKind, NameKind, NoteName, NoteTag
from wiki.models.notes import Note, NoteKind
from wiki.models.pictures import NotePicture
from wiki.models.pins import Pin
from wiki.models.secrets import Secret

__all__ = [
    "Link",
    "LinkKind",
    "NameKind",
    "Note",
    "NoteKind",
    "NoteName",
    "NotePicture",
    "NoteTag",
    "Pin",
    "Secret",
]
