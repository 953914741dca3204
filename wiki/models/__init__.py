from wiki.models.notes import Note, NoteKind

__all__ = ["Note", "NoteKind"]
