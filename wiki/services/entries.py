"""A page's entries in the history.

Any page can be hidden later, and an entry is never rewritten. So an entry that a player can read holds none
of a page's words, not even its title: only its id.
"""

from collections.abc import Sequence

from campaign.models import Entry
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action
from wiki.models import Note

UNNAMED = "a page of the notes"


def log_page(act: Action, note: Note, kind: EntryKind, deed: str, *, secret: bool = False) -> Entry:
    """For whoever can see the page, or if `secret` for the GM alone. The page goes at the deed's `{}`."""
    if secret:
        return log_for_readers(act, note, kind, deed, [])
    return log_for_readers(act, note, kind, deed, note.peek("known_to") if note.hidden else None)


def log_for_readers(
    act: Action, note: Note, kind: EntryKind, deed: str, readers: Sequence[int] | None
) -> Entry:
    """`readers` are the players who get the entry, or None for the table."""
    page = UNNAMED if readers is None or readers else f"the page “{note.title}”"
    return act.log(
        kind,
        f"{act.member.name} {deed.replace('{}', page, 1)}.",
        data={"note": note.id},
        hidden=readers is not None,
        audience=readers or (),
    )
