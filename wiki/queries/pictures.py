"""The pictures in pages' texts."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaign.access import visible_row
from campaign.models import Member
from wiki.models import Note, NotePicture

_BYTES = ("picture__content", "picture__screen", "picture__small", "picture__thumb")


def _with_sizes(member: Member) -> QuerySet[NotePicture]:
    return NotePicture.seen_by(member).select_related("picture").defer(*_BYTES)


def list_note_pictures(member: Member, note_id: int) -> QuerySet[NotePicture]:
    """List a page's pictures. A player gets their own, and those in the text or in a secret told to them."""
    return _with_sizes(member).filter(note=visible_row(member, Note, note_id).id)


def pictures_at_hand(member: Member, note: Note) -> QuerySet[NotePicture]:
    """For the editor: the page's own, and those that the member added to a page that they have not saved."""
    return _with_sizes(member).filter(Q(note=note.id) if note.id else Q(note=None, author=member.id))


def pictures_named(
    member: Member, handles: Iterable[str], note_id: int | None = None
) -> dict[str, NotePicture]:
    """Of several with one name, the page's own is meant, or else the oldest."""
    rows = _with_sizes(member).filter(handle__in=list(handles))
    return {row.handle: row for row in sorted(rows, key=lambda row: (row.note_id == note_id, -row.id))}
