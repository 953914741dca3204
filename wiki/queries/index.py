"""Lists of pages. Each is drawn from the pages that the member may see, and from no others."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, Min, OuterRef, QuerySet, Subquery

from campaign.models import Entry, Member
from campaign.search import holding
from wiki.finder import Finder
from wiki.kinds import NoteEntry, SecretEntry
from wiki.links import bare_title, handle
from wiki.models import Note, NoteTag
from wiki.queries.notes import list_notes, with_all_inside
from wiki.sorting import sort_key

# The columns that a row of a list shows.
ROW = ("title", "kind", "summary", "image", "hidden", "known_to", "resolved")
# How far back "changed lately" looks.
LATEST_ENTRIES = 300


def filter_notes(
    member: Member, *, kind: str = "", tag: str = "", parent: int = 0, q: str = ""
) -> QuerySet[Note]:
    """List the campaign's pages, oldest first."""
    return for_replies(member, narrowed(member, list_notes(member, kind=kind, q=q), tag=tag, parent=parent))


def for_replies(member: Member, notes: QuerySet[Note]) -> QuerySet[Note]:
    parent = Note.seen_by(member).filter(pk=OuterRef("parent"))
    return notes.defer(*Note.derived).annotate(parent_is_seen=Exists(parent))


def narrowed(member: Member, notes: QuerySet[Note], *, tag: str = "", parent: int = 0) -> QuerySet[Note]:
    if tag:
        tagged = NoteTag.objects.filter(campaign=member.campaign_id, handle=handle(tag.lstrip("# ")))
        notes = notes.filter(pk__in=tagged.values("note"))
    if parent:
        notes = notes.filter(parent__in=Note.seen_by(member).filter(pk=parent))
    return notes


def as_rows(member: Member, notes: QuerySet[Note]) -> QuerySet[Note]:
    """In people's order, each with its parent's title as `inside`."""
    parent = Note.seen_by(member).filter(pk=OuterRef("parent")).values("title")
    return notes.only(*ROW).annotate(inside=Subquery(parent)).order_by("sort_key", "id")


@dataclass(frozen=True)
class Filters:
    """What the index is narrowed to."""

    q: str = ""
    kind: str = ""
    tag: str = ""
    parent: int = 0
    # Only the pages that link to this one.
    mentions: int = 0
    # The `parent` itself too, and what is inside it at any depth.
    deep: bool = False

    def of_any_kind(self, member: Member) -> QuerySet[Note]:
        notes = Finder(member).backlinks(self.mentions) if self.mentions else Note.seen_by(member)
        if self.parent and self.deep:
            notes = notes.filter(pk__in=with_all_inside(member, [self.parent]))
        notes = narrowed(member, notes, tag=self.tag, parent=0 if self.deep else self.parent)
        return notes.filter(holding(self.q, "heading_words"))

    def pages(self, member: Member) -> QuerySet[Note]:
        notes = self.of_any_kind(member)
        return notes.filter(kind=self.kind) if self.kind else notes


def kind_counts(notes: QuerySet[Note]) -> dict[str, int]:
    return dict(notes.order_by().values_list("kind").annotate(Count("id")))


@dataclass(frozen=True)
class Choice:
    """Something to narrow the index to, and how many pages that leaves."""

    value: str | int
    name: str
    pages: int


def tags_among(member: Member, notes: QuerySet[Note]) -> list[Choice]:
    tags = NoteTag.objects.filter(campaign=member.campaign_id, note__in=notes)
    counted = tags.values("handle").annotate(typed=Min("name"), pages=Count("id"))
    return _in_order([Choice(tag["typed"], tag["typed"], tag["pages"]) for tag in counted])


def parents_among(member: Member, notes: QuerySet[Note]) -> list[Choice]:
    filed = notes.filter(parent__in=Note.seen_by(member)).order_by()
    counted = filed.values_list("parent", "parent__title").annotate(Count("id"))
    return _in_order([Choice(*parent) for parent in counted])


def _in_order(choices: list[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: sort_key(choice.name))


@dataclass(frozen=True)
class Change:
    note: Note
    at: datetime
    by: str


def changed_lately(member: Member, most: int) -> list[Change]:
    """From the member's own history, which also has who made each change, and when."""
    # A page's entries belong to no scene, so the index of scenes passes over the rolls.
    entries = Entry.seen_by(member).filter(scene=None, undone=False, kind__in=[*NoteEntry, *SecretEntry])
    latest: dict[int, tuple[datetime, str]] = {}
    for data, at, by in entries.order_by("-seq").values_list("data", "at", "actor_name")[:LATEST_ENTRIES]:
        if "note" in data:
            latest.setdefault(data["note"], (at, by))
    notes = {note.id: note for note in as_rows(member, Note.seen_by(member).filter(pk__in=latest))}
    return [Change(notes[note_id], *latest[note_id]) for note_id in latest if note_id in notes][:most]


@dataclass(frozen=True)
class Unwritten:
    title: str
    # The ids of the pages that link to it.
    wanted_by: list[int]


def unwritten(member: Member) -> list[Unwritten]:
    """The titles that are linked to and have no page, the most wanted first."""
    titles: dict[str, str] = {}
    sources: dict[str, set[int]] = defaultdict(set)
    for name, typed, note_id in (
        Finder(member).unwritten().order_by("id").values_list("handle", "title", "note")
    ):
        titles.setdefault(name, typed)
        sources[name].add(note_id)
    wanted = [Unwritten(bare_title(titles[name]), sorted(sources[name])) for name in titles]
    return sorted(wanted, key=lambda each: (-len(each.wanted_by), sort_key(each.title)))
