"""Writing the campaign's notes.

Any page can be hidden later, and an entry is never rewritten. So an entry that players can read holds none
of a page's words, not even its title: only its id.
"""

from typing import Any

from campaign.errors import Forbidden
from campaign.images import CleanImage
from campaign.models import Entry
from campaign.pictures import put_picture
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import take_back
from campaign.web.fields import NoteText
from rulebook.refusal import Refusal, RefusalCode
from wiki.kinds import NoteEntry
from wiki.links import as_lines
from wiki.models import Note

MOST_ALIASES = 20
UNNAMED = "a page of the notes"


@action()
def write_note(act: Action, **values: Any) -> Note:
    """Write a page of notes. Only the GM can make it `hidden` or give it a `gm_note`."""
    _check_secrets(act, values)
    note = Note(author=act.member, **values)
    _log(act, act.add(note), NoteEntry.NOTE_WRITTEN, "writes {}")
    return note


@action()
def edit_note(act: Action, note_id: int, *, version: int | None = None, **values: Any) -> Note:
    """Edit a page. Every member can edit the table's pages. Links to its old title keep working."""
    note = act.get(Note, note_id)
    _check_secrets(act, values)
    if not act.member.is_gm:
        values.pop("gm_note", None)
    old_handle, was_hidden = note.handle, note.hidden
    changed = edit(act, note, values, version)
    if not changed:
        return note
    if note.handle != old_handle:
        column = "gm_aliases" if was_hidden else "aliases"
        kept = [alias for alias in getattr(note, column).split("\n") if alias not in ("", old_handle)]
        setattr(note, column, as_lines([*kept[1 - MOST_ALIASES :], old_handle]))
    if "hidden" in changed:
        _log_visibility(act, note)
    else:
        _log(act, note, NoteEntry.NOTE_EDITED, "edits {}", secret=changed == ["gm_note"])
    return note


@action(gm=True)
def reveal_note(act: Action, note_id: int) -> Note:
    """Show a page to the table. Its `gm_note` stays secret."""
    return _set_hidden(act, note_id, False)


@action(gm=True)
def hide_note(act: Action, note_id: int) -> Note:
    """Keep a page from the players."""
    return _set_hidden(act, note_id, True)


@action(gm=True)
def reveal_note_secret(act: Action, note_id: int) -> Note:
    """Move a page's `gm_note` to the end of its text."""
    note = act.get(Note, note_id)
    if not note.gm_note:
        raise Refusal(RefusalCode.NO_SECRET, "This page has no secret part.")
    text = f"{note.text}\n\n{note.gm_note}".strip()
    if len(text) > NoteText.longest:
        raise Refusal(
            RefusalCode.TOO_LONG, f"Together they pass the {NoteText.longest:,} characters that a page holds."
        )
    edit(act, note, {"text": text, "gm_note": ""})
    _log(act, note, NoteEntry.NOTE_REVEALED, "reveals more of {}")
    return note


@action()
def change_note_image(act: Action, note_id: int, picture: CleanImage | None = None) -> Note:
    """Give a page its image."""
    note = act.get(Note, note_id)
    if put_picture(act, note, "image", picture):
        _log(act, note, NoteEntry.NOTE_EDITED, "changes the image of {}")
    return note


@action()
def remove_note(act: Action, note_id: int) -> None:
    """Remove a page. A player can remove only one that they began.

    If it has a GM's part, a player's removal leaves it to the GM as a hidden page. To the players it is gone.
    """
    note = act.get(Note, note_id)
    if not act.member.acts_for(note.author_id):
        raise Forbidden("A player can remove only a page that they began.")
    if act.member.is_gm or not note.gm_note:
        note.gone = True
        _log(act, note, NoteEntry.NOTE_REMOVED, "removes {}")
    else:
        # Its entry reads as any other removal, or it would tell the player that the page held a secret.
        note.hidden = True
        act.log(NoteEntry.NOTE_REMOVED, f"{act.member.name} removes {UNNAMED}.", data={"note": note.id})


def _check_secrets(act: Action, values: dict[str, Any]) -> None:
    if values.get("hidden") or values.get("gm_note"):
        require_gm(act.member, "keep a secret in the notes")


def _set_hidden(act: Action, note_id: int, hidden: bool) -> Note:
    note = act.get(Note, note_id)
    if edit(act, note, {"hidden": hidden}):
        _log_visibility(act, note)
    return note


def _log_visibility(act: Action, note: Note) -> None:
    if note.hidden:
        take_back(_log(act, note, NoteEntry.NOTE_HIDDEN, "hides {}"))
    else:
        _log(act, note, NoteEntry.NOTE_REVEALED, "reveals {}")


def _log(act: Action, note: Note, kind: EntryKind, deed: str, *, secret: bool = False) -> Entry:
    hidden = secret or note.hidden
    page = f"the page “{note.title}”" if hidden else UNNAMED
    return act.log(kind, f"{act.member.name} {deed.format(page)}.", data={"note": note.id}, hidden=hidden)
