"""Writing the campaign's pages, and choosing who sees them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from campaign.errors import Conflict, Forbidden, NotFound
from campaign.images import CleanImage
from campaign.models import Role, System
from campaign.pictures import put_picture
from campaign.recording.edits import edit, mark_edited
from campaign.recording.guards import Guard, require_gm
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import take_back
from campaign.web.fields import NoteText
from rulebook.refusal import Refusal, RefusalCode
from wiki.claims import stake
from wiki.kinds import NoteEntry
from wiki.links import with_former
from wiki.models import Note, NotePicture, Pin, Secret
from wiki.queries.revisions import wording_at
from wiki.services.access import editable, keep_from, let_know, players_among, recipients, whom
from wiki.services.entries import log_for_readers, log_page
from wiki.services.filing import make_way
from wiki.services.pictures import check_main_picture, place_pictures
from wiki.services.secrets import add_secrets
from wiki.shapes import GMS_ALONE
from wiki.text.secrets import split_secrets

# A page's columns by name, as a request gives them.
Values = dict[str, Any]

# Where the API's name for a column is another.
FIELD_NAMES = {"parent_id": "parent", "other_names": "aliases", "image_id": "main_picture"}


@action()
def write_note(act: Action, **values: Any) -> Note:
    """Write a page. Only the GM can hide or lock it, or give it what only the GM reads.

    The GM's `%%comments%%`, and `[!secret]` and `[!gm]` callouts, move into secrets.
    """
    note = begin_page(act, values)
    log_page(act, note, NoteEntry.NOTE_WRITTEN, "writes {}")
    return note


def begin_page(act: Action, values: Values) -> Note:
    """Write a page as part of a larger action, which logs it."""
    note = Note(author=act.member)
    values = _permitted(act, note, values)
    passages = _take_out_secrets(act, note, values)
    if values.get("parent_id"):
        make_way(act, note, values["parent_id"])
    for column, value in values.items():
        setattr(note, column, value)
    stake(act, note)
    add_secrets(act, act.add(note), passages)
    place_pictures(act, note, "")
    return note


@action()
def edit_note(act: Action, note_id: int, *, version: int | None = None, **values: Any) -> Note:
    """Edit a page. Whoever sees it can, unless it is `locked`. Links to its old title keep working."""
    note = editable(act, note_id)
    rewrite_page(act, note, values, version, "edits {}")
    return note


@action()
def restore_note_revision(act: Action, note_id: int, seq: int) -> Note:
    """Put a page back as it was at one of its revisions. Its secrets and who sees it stay as they are."""
    note = editable(act, note_id)
    values = wording_at(act.member, note, seq)
    if values is None:
        raise NotFound
    rewrite_page(act, note, values, None, "restores an earlier revision of {}")
    return note


@action(gm=True)
def reveal_note(act: Action, note_id: int, *, to: Sequence[int] | None = None) -> Note:
    """Let the table, or chosen players, see a page. Its secrets and `gm_note` stay secret."""
    note = act.get(Note, note_id)
    told = let_know(note, recipients(act, to))
    if told is None:
        mark_edited(act, note, ["hidden"])
        log_page(act, note, NoteEntry.NOTE_REVEALED, "reveals {}")
    elif told:
        mark_edited(act, note, ["known_to"])
        readers = [player.id for player in told]
        log_for_readers(act, note, NoteEntry.NOTE_REVEALED, f"reveals {{}} to {whom(told)}", readers)
    return note


def let_see(act: Action, note: Note, to: Sequence[int] | None) -> None:
    """Reveal a page as part of a larger action, which logs it. `to` is None for the table."""
    told = let_know(note, recipients(act, to))
    if told != []:
        mark_edited(act, note, ["known_to" if told else "hidden"])


@action(gm=True)
def hide_note(act: Action, note_id: int, *, to: Sequence[int] | None = None) -> Note:
    """Keep a page from every player, or from those in `to`."""
    note = act.get(Note, note_id)
    players, was_hidden = recipients(act, to), note.hidden
    if keep_from(act, note, players):
        mark_edited(act, note, ["known_to" if was_hidden else "hidden"])
        deed = f"hides {{}} from {whom(players)}" if players else "hides {}"
        take_back(log_page(act, note, NoteEntry.NOTE_HIDDEN, deed, secret=True))
    return note


@action(gm=True)
def reveal_note_secret(act: Action, note_id: int) -> Note:
    """Move a page's `gm_note` to the end of its text."""
    note = act.get(Note, note_id)
    if not note.gm_note:
        raise Refusal(RefusalCode.NO_SECRET, "This page has no secret part.")
    revealed, passages = split_secrets(note.gm_note)
    text = f"{note.text}\n\n{revealed}".strip()
    if len(text) > NoteText.longest:
        raise Refusal(
            RefusalCode.TOO_LONG, f"Together they pass the {NoteText.longest:,} characters that a page holds."
        )
    old_text = note.text
    edit(act, note, {"text": text, "gm_note": ""})
    add_secrets(act, note, passages)
    place_pictures(act, note, old_text)
    log_page(act, note, NoteEntry.NOTE_REVEALED, "reveals more of {}")
    return note


@action()
def change_note_image(act: Action, note_id: int, picture: CleanImage | None = None) -> Note:
    """Give a page its image."""
    note = editable(act, note_id)
    if put_picture(act, note, "image", picture):
        log_page(act, note, NoteEntry.NOTE_EDITED, "changes the image of {}")
    return note


@action()
def remove_note(act: Action, note_id: int) -> None:
    """Remove a page. A player can remove only one that they began.

    If it holds anything of the GM's, a player's removal leaves it to the GM alone. To the players it is gone.
    """
    note = editable(act, note_id)
    if not act.member.acts_for(note.author_id):
        raise Forbidden("A player can remove only a page that they began.")
    readers = note.known_to if note.hidden else None
    if act.member.is_gm or not _holds_the_gms(note):
        note.gone = True
    else:
        note.set_aside()
    # The entry is the same either way, or it would tell the player that the page held a secret.
    log_for_readers(act, note, NoteEntry.NOTE_REMOVED, "removes {}", readers)


def _holds_the_gms(note: Note) -> bool:
    return bool(
        note.gm_note
        or note.opposition
        or note.circumstances
        or Secret.objects.filter(note=note.id, gone=False).exists()
        or Pin.objects.filter(Q(map=note.id) | Q(note=note.id), gone=False).exists()
        or NotePicture.objects.filter(note=note.id, gone=False, author__role=Role.GM).exists()
    )


def rewrite_page(act: Action, note: Note, values: Values, version: int | None, deed: str) -> None:
    values = _permitted(act, note, values)
    passages = _take_out_secrets(act, note, values)
    if values.get("parent_id"):
        make_way(act, note, values["parent_id"])
    if note.hidden and values.get("hidden") is False:
        values["known_to"] = []
    before = Note(id=note.id, **note.state())
    changed = _edit(act, note, values, version)
    new_secrets = add_secrets(act, note, passages)
    if not changed and not new_secrets:
        return
    if "title" in changed:
        remember_title(note, before)
    if "title" in changed or "other_names" in changed:
        stake(act, note)
    if {"text", "gm_note", "image_id"} & set(changed):
        place_pictures(act, note, before.text)
    if shows := _shows(note, before, changed):
        note.version = act.seq
    if "hidden" not in changed:
        log_page(act, note, NoteEntry.NOTE_EDITED, deed, secret=not shows)
    elif note.hidden:
        take_back(log_page(act, note, NoteEntry.NOTE_HIDDEN, "hides {}", secret=True))
    else:
        log_page(act, note, NoteEntry.NOTE_REVEALED, "reveals {}")


def _permitted(act: Action, note: Note, values: Values) -> Values:
    """What this member may set of these values. A player can safely send back all that they read."""
    values = dict(values)
    if not act.member.is_gm:
        _drop_the_gms(act, note, values)
    if values.get("opposition") or values.get("circumstances"):
        Guard(system=System.GNOSIS).check(act.member)
    check_main_picture(act, values.get("image_id"))
    if "known_to" in values:
        # Someone who has left the table may stay on the list.
        kept = [each for each in values["known_to"] if each in note.known_to]
        added = [each for each in values["known_to"] if each not in kept]
        values["known_to"] = sorted(kept + [each.id for each in players_among(act, added, "known_to")])
    return values


def _drop_the_gms(act: Action, note: Note, values: Values) -> None:
    for column in GMS_ALONE:
        if values.pop(column, None):
            require_gm(act.member, "keep a secret in the notes")
    if values.pop("hidden", note.hidden) != note.hidden:
        require_gm(act.member, "choose who sees a page")
    if values.pop("locked", False):
        require_gm(act.member, "lock a page")
    if values.get("parent_id", 0) is None and not _sees_parent(act, note):
        # They were shown no parent, so this is no change.
        del values["parent_id"]


def _sees_parent(act: Action, note: Note) -> bool:
    return note.parent_id is not None and Note.seen_by(act.member).filter(pk=note.parent_id).exists()


def _take_out_secrets(act: Action, note: Note, values: Values) -> list[str]:
    """Cut the GM's secret passages out of these values, and give those that the page lacks as secrets."""
    if not act.member.is_gm:
        return []
    passages: list[str] = []

    def public_part(text: str) -> str:
        public, found = split_secrets(text)
        passages.extend(found)
        return public

    # What is sent back as it was read stays as it is.
    for column in ("summary", "text"):
        if column in values and values[column] != getattr(note, column):
            values[column] = public_part(values[column])
    if "properties" in values and values["properties"] != note.properties:
        values["properties"] = [each | {"value": public_part(each["value"])} for each in values["properties"]]
    if not passages:
        return []
    held = set(Secret.seen_by(act.member).filter(note_id=note.id or 0).values_list("text", flat=True))
    return [passage for passage in dict.fromkeys(passages) if passage not in held]


def _edit(act: Action, note: Note, values: Values, version: int | None) -> list[str]:
    """As `edit`, with a conflict in the API's words and free of secrets."""
    try:
        return edit(act, note, values, version)
    except Conflict as conflict:
        current = conflict.extra["current"]
        if current.get("parent_id") and not _sees_parent(act, note):
            current["parent_id"] = None
        conflict.extra["current"] = {FIELD_NAMES.get(name, name): value for name, value in current.items()}
        raise


def remember_title(note: Note, before: Note) -> None:
    if note.handle != before.handle:
        column = "gm_aliases" if before.hidden else "aliases"
        setattr(note, column, with_former(getattr(note, column), before.title))


def _shows(note: Note, before: Note, changed: list[str]) -> bool:
    """Whether those who can see the page can see this edit. Filing it under a secret page does not show."""
    shown = set(changed) - set(GMS_ALONE)
    if shown == {"parent_id"}:
        parents = [each for each in (before.parent_id, note.parent_id) if each]
        return Note.objects.filter(pk__in=parents, gone=False, hidden=False).exists()
    return bool(shown)
