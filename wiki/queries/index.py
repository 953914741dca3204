"""Lists of pages. Each is drawn from the pages that the member may see, and from no others."""

from django.db.models import Exists, OuterRef, QuerySet

from campaign.models import Member
from wiki.links import handle
from wiki.models import Note, NoteTag
from wiki.queries.notes import list_notes


def filter_notes(
    member: Member, *, kind: str = "", tag: str = "", parent: int = 0, q: str = ""
) -> QuerySet[Note]:
    """List the campaign's pages, oldest first."""
    notes = narrowed(member, list_notes(member, kind=kind, q=q), tag=tag, parent=parent)
    return notes.annotate(parent_is_seen=Exists(Note.seen_by(member).filter(pk=OuterRef("parent"))))


def narrowed(member: Member, notes: QuerySet[Note], *, tag: str = "", parent: int = 0) -> QuerySet[Note]:
    if tag:
        tagged = NoteTag.objects.filter(campaign=member.campaign_id, handle=handle(tag.lstrip("# ")))
        notes = notes.filter(pk__in=tagged.values("note"))
    if parent:
        notes = notes.filter(parent__in=Note.seen_by(member).filter(pk=parent))
    return notes
