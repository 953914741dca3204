"""What the GM does to many pages at once. Each is one entry, and so one undo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from django.db.models import QuerySet

from campaign.errors import BadInput
from campaign.models import Entry, Member
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import take_back
from rulebook.refusal import Refusal, RefusalCode
from wiki.kinds import NoteEntry
from wiki.limits import LONGEST_RETAGGING, MOST_TAGS
from wiki.links import handle
from wiki.models import Note
from wiki.queries.index import Filters
from wiki.services.access import keep_from, let_know
from wiki.services.filing import make_way_for_many

# How many of the skipped pages an outcome's sentence names.
NAMED = 3


class Matching(TypedDict, total=False):
    """The index's `Filters`. With none, every page matches."""

    q: str
    kind: str
    tag: str
    parent: int
    mentions: int
    deep: bool
    # The ids of pages to leave alone.
    but: Sequence[int]


@dataclass(frozen=True)
class Outcome:
    changed: int
    # None if no page changed.
    entry: Entry | None
    # What was done, such as "Revealed".
    verb: str
    skipped: list[Note] = field(default_factory=list)
    reason: str = ""

    @property
    def detail(self) -> str:
        done = f"{self.verb} {_pages(self.changed)}." if self.changed else "No page changed."
        if not self.skipped:
            return done
        titles = ", ".join(f"“{note.title}”" for note in self.skipped[:NAMED])
        more = f" and {len(self.skipped) - NAMED:,} more" if len(self.skipped) > NAMED else ""
        return f"{done} Skipped {_pages(len(self.skipped))} ({titles}{more}). {self.reason}"


@action(gm=True)
def reveal_notes(act: Action, *, ids: Sequence[int] = (), matching: Matching | None = None) -> Outcome:
    """Let the table see many pages. Those that were marked private where they came from are skipped."""
    hidden = [note for note in _chosen(act, ids, matching) if note.hidden]
    private = [note for note in hidden if note.private_in_source]
    notes = _edited(act, [note for note in hidden if not note.private_in_source])
    for note in notes:
        let_know(note, None)
    text = f"{act.member.name} reveals {_pages(len(notes))} of the notes."
    entry = act.log(NoteEntry.NOTES_REVEALED, text) if notes else None
    reason = "A page that its source marked private is revealed only from the page itself."
    return Outcome(len(notes), entry, "Revealed", private, reason)


@action(gm=True)
def hide_notes(act: Action, *, ids: Sequence[int] = (), matching: Matching | None = None) -> Outcome:
    """Keep many pages from every player."""
    notes = _edited(act, [note for note in _chosen(act, ids, matching) if not note.hidden or note.known_to])
    for note in notes:
        keep_from(act, note, None)
    entry = _log(act, NoteEntry.NOTES_HIDDEN, notes, "hides {}")
    if entry:
        take_back(entry)
    return Outcome(len(notes), entry, "Hid")


@action(gm=True)
def tag_notes(
    act: Action,
    *,
    ids: Sequence[int] = (),
    matching: Matching | None = None,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
) -> Outcome:
    """Put tags on many pages, or take tags off them. A page with no room for more is skipped."""
    if not add and not remove:
        raise BadInput("add", "Name at least one tag.")
    unwanted, wanted = set(map(handle, remove)), {handle(tag): tag for tag in add}
    changing: dict[Note, list[str]] = {}
    full = []
    for note in _chosen(act, ids, matching):
        tags = [tag for tag in note.tags if handle(tag) not in unwanted]
        held = set(map(handle, tags))
        tags += [tag for folded, tag in wanted.items() if folded not in held]
        if len(tags) > MOST_TAGS:
            full.append(note)
        elif tags != note.tags:
            changing[note] = tags
    if sum(len(str(note.tags + tags)) for note, tags in changing.items()) > LONGEST_RETAGGING:
        raise Refusal(RefusalCode.TOO_LONG, "Those are too many tags to change at once. Choose fewer pages.")
    notes = _edited(act, list(changing))
    for note in notes:
        note.tags = changing[note]
    entry = _log(act, NoteEntry.NOTES_EDITED, notes, "changes the tags of {}")
    return Outcome(len(notes), entry, "Changed the tags of", full, f"A page holds at most {MOST_TAGS} tags.")


@action(gm=True)
def move_notes(
    act: Action, *, parent: int | None, ids: Sequence[int] = (), matching: Matching | None = None
) -> Outcome:
    """File many pages inside one, or at the top. That page is skipped, and so is any that it is inside."""
    moving = [note for note in _chosen(act, ids, matching) if note.parent_id != parent]
    staying = make_way_for_many(act, moving, parent) if parent else []
    notes = _edited(act, [note for note in moving if note not in staying])
    # Filing a page under a secret one does not show.
    in_view = set(Note.seen_by(act.member).filter(hidden=False).values_list("id", flat=True))
    showing = [note for note in notes if {note.parent_id, parent} & in_view]
    for note in notes:
        note.parent_id = parent
    entry = _log(act, NoteEntry.NOTES_EDITED, notes, "moves {}", showing)
    return Outcome(len(notes), entry, "Moved", staying, "A page cannot be inside itself.")


@action(gm=True)
def remove_notes(act: Action, *, ids: Sequence[int] = (), matching: Matching | None = None) -> Outcome:
    """Remove many pages. What was inside them stays, at the top."""
    notes = _chosen(act, ids, matching)
    for note in notes:
        note.gone = True
    return Outcome(len(notes), _log(act, NoteEntry.NOTES_REMOVED, notes, "removes {}"), "Removed")


def _chosen(act: Action, ids: Sequence[int], matching: Matching | None) -> list[Note]:
    """The action does not rely on them yet, so a page that it leaves alone stands in the way of no undo."""
    if matching is not None:
        notes = _matching(act.member, **matching)
    else:
        notes = Note.seen_by(act.member).filter(pk__in=ids)
    found = list(notes.values_list("id", flat=True))
    if len(found) < len(ids):
        raise BadInput("ids", "One of those pages is not in this campaign, or has just been removed.")
    return act.preload(Note, found)


def _matching(
    gm: Member,
    q: str = "",
    kind: str = "",
    tag: str = "",
    parent: int = 0,
    mentions: int = 0,
    deep: bool = False,
    but: Sequence[int] = (),
) -> QuerySet[Note]:
    return Filters(q, kind, tag, parent, mentions, deep).pages(gm).exclude(pk__in=but)


def _edited(act: Action, notes: list[Note]) -> list[Note]:
    for note in notes:
        note.version = act.seq
    return notes


def _log(
    act: Action, kind: NoteEntry, notes: list[Note], deed: str, showing: list[Note] | None = None
) -> Entry | None:
    """For whoever sees any of the pages, or of those on which the change is `showing`.

    A player gets no count, which would tell how many secret pages there were among them.
    """
    if not notes:
        return None
    showing = notes if showing is None else showing
    hidden = all(note.hidden for note in showing)
    audience = {player for note in showing for player in note.peek("known_to")} if hidden else set()
    pages = _pages(len(notes)) if hidden and not audience else "some pages"
    text = f"{act.member.name} {deed.format(pages)} of the notes."
    return act.log(kind, text, hidden=hidden, audience=audience)


def _pages(count: int) -> str:
    return "1 page" if count == 1 else f"{count:,} pages"
