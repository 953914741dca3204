"""Keeping the pages a tree."""

from campaign.errors import BadInput
from campaign.recording.recorder import Action
from wiki.limits import DEEPEST_FILING
from wiki.models import Note


def make_way(act: Action, note: Note, parent_id: int) -> None:
    """Check that the page, which may be a new one, can go inside that parent."""
    parent = act.named(Note, parent_id, "parent")
    if parent.id == note.parent_id:
        return
    if parent.id == note.id:
        raise BadInput("parent", "A page cannot be inside itself.")
    above = _line_above(act, parent, stop_at=note)
    if note.id and above[-1].parent_id == note.id:
        above = _cut_loop(act, note, above)
    if len(above) + _levels(note) > DEEPEST_FILING:
        raise BadInput("parent", f"Pages go at most {DEEPEST_FILING} deep inside one another.")


def _line_above(act: Action, parent: Note, stop_at: Note) -> list[Note]:
    """From the parent upward. The action relies on each, so no undo can close a loop later."""
    line = [parent]
    while (next_id := line[-1].parent_id) and next_id != stop_at.id:
        line.append(act.follow(Note, next_id))
    return line


def _cut_loop(act: Action, note: Note, above: list[Note]) -> list[Note]:
    """A loop through a removed or secret page is none that this member could see, or may be told of.

    So that page gives way, and moves to the top.
    """
    seen = set(
        Note.seen_by(act.member).filter(pk__in=[each.id for each in above]).values_list("id", flat=True)
    )
    for level, each in enumerate(above, start=1):
        if each.id not in seen:
            each.parent_id = None
            return above[:level]
    inner, outer = above[0].peek("title"), note.peek("title")
    raise BadInput("parent", f"“{inner}” is inside “{outer}”, so that would make a loop. Move it out first.")


def _levels(note: Note) -> int:
    """How many levels the page and all that is inside it take."""
    levels = 1
    inside = [note.id] if note.id else []
    while inside := list(Note.objects.filter(parent__in=inside).values_list("id", flat=True)):
        levels += 1
    return levels
