from world.models.facts import Fact, FactOrigin, FactStatus, Purse
from world.models.notes import Note, NoteKind

__all__ = ["Fact", "FactOrigin", "FactStatus", "Note", "NoteKind", "Purse"]
