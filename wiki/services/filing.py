"""Keeping the pages a tree."""

from campaign.errors import BadInput
from campaign.recording.recorder import Action
from wiki.limits import DEEPEST_FILING
from wiki.models import Note

TOO_DEEP = f"Pages go at most {DEEPEST_FILING} deep inside one another."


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
    if len(above) + _levels({note.id} if note.id else set()) > DEEPEST_FILING:
        raise BadInput("parent", TOO_DEEP)


def make_way_for_many(act: Action, notes: list[Note], parent_id: int) -> list[Note]:
    """As `make_way`, for the GM. Gives those that must stay: the parent, and the pages that it is inside."""
    above = _line_above(act, act.named(Note, parent_id, "parent"), stop_at=Note())
    ids = {note.id for note in notes}
    for level, each in enumerate(above, start=1):
        if each.gone and any(outer.id in ids for outer in above[level:]):
            # The loop would run through a removed page, which gives way.
            each.parent_id, above = None, above[:level]
            break
    moving = ids - {each.id for each in above}
    if moving and len(above) + _levels(moving) > DEEPEST_FILING:
        raise BadInput("parent", TOO_DEEP)
    return [each for each in above if each.id in ids]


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


def _levels(ids: set[int]) -> int:
    """How many levels these pages and all that is inside them take, once they stand side by side."""
    levels, inside = 1, ids
    while inside := set(Note.objects.filter(parent__in=inside).values_list("id", flat=True)) - ids:
        levels += 1
    return levels
