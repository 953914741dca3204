"""A page's revisions, read back from the history. An edit that was undone leaves none."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from campaign.models import Entry, Member
from campaign.recording.kinds import TableEntry
from wiki.models import Note

# Some of a page's columns, by name.
Wording = dict[str, Any]

# What a revision compares and restores, in the order in which it is shown.
PUBLIC = ("title", "kind", "summary", "other_names", "tags", "parent_id", "properties", "resolved", "text")
GMS = ("gm_note", "opposition", "circumstances")


@dataclass(frozen=True)
class Revision:
    # The number of its entry in the history, and not of the part that may hold the change.
    seq: int
    at: datetime
    author: str
    wording: Wording
    # The revision before, of those that this member may see. None for the first.
    earlier: Wording | None
    # Whether the page was hidden from the table then.
    hidden: bool

    @property
    def changed(self) -> list[str]:
        earlier = self.earlier or _blank()
        return [column for column, value in self.wording.items() if value != earlier[column]]


def revisions(member: Member, note: Note) -> Iterator[Revision]:
    """Newest first. A player gets the page as it stood while they could see it, and nothing in between."""

    @cache
    def is_seen(note_id: int) -> bool:
        return Note.seen_by(member).filter(pk=note_id).exists()

    columns = PUBLIC + GMS if member.is_gm else PUBLIC
    # The oldest entry so far that left the page worded as `wording`.
    newer: Entry | None = None
    wording: Wording = {}
    hidden = False
    for entry, state in _states(note):
        if not member.is_gm and state["hidden"] and member.id not in state["known_to"]:
            continue
        shown = {column: state[column] for column in columns}
        if shown["parent_id"] and not is_seen(shown["parent_id"]):
            shown["parent_id"] = None
        if newer and shown != wording:
            yield Revision(newer.root or newer.seq, newer.at, newer.actor_name, wording, shown, hidden)
        elif newer and entry is None:
            return
        # Wording that the table has had at any time is no secret.
        hidden = state["hidden"] and (hidden or shown != wording)
        newer, wording = entry, shown
    if newer:
        yield Revision(newer.root or newer.seq, newer.at, newer.actor_name, wording, None, hidden)


def wording_at(member: Member, note: Note, seq: int) -> Wording | None:
    for revision in revisions(member, note):
        if revision.seq == seq:
            return revision.wording
    return None


def _states(note: Note) -> Iterator[tuple[Entry | None, Wording]]:
    """The page's columns after each entry that changed it, newest first.

    If the history does not have its writing, the last is how it began, with no entry.
    """
    state = note.state()
    history = Entry.objects.filter(campaign=note.campaign_id, undone=False, touched__contains=f" {note.key} ")
    history = history.exclude(kind=TableEntry.UNDO).only("seq", "root", "at", "actor_name", "changes")
    # An entry can hold two long texts, so few are in memory at once.
    for entry in history.order_by("-seq").iterator(chunk_size=10):
        for change in entry.changes:
            if change["row"] == note.key:
                yield entry, state
                if change["before"] is None:
                    return
                state = state | change["before"]
    yield None, state


@cache
def _blank() -> Wording:
    return Note().state()
