"""The pictures in a page's texts, and who may see them."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath

from django.db.models import QuerySet

from campaign.errors import BadInput, Forbidden, NotFound
from campaign.images import CleanImage
from campaign.pictures import may_see_picture, store_picture
from campaign.recording.recorder import Action, action
from wiki.kinds import NoteEntry
from wiki.links import handle
from wiki.models import Note, NotePicture
from wiki.queries.pictures import pictures_named
from wiki.services.access import editable
from wiki.services.entries import log_for_readers
from wiki.text.inline import PICTURE_FILE
from wiki.text.parsing import named_in

LONGEST_STEM = 150
_MEANS_SOMETHING_IN_A_LINK = re.compile(r"[\[\]|#^`\\/%\s]+")


@action()
def add_note_picture(act: Action, note_id: int, *, picture: CleanImage, name: str) -> NotePicture:
    """Add a picture to a page. `![[its name]]` then shows it, and until then no other player can see it."""
    note = editable(act, note_id)
    row = _add(act, note, picture, name)
    row.in_text = handle(row.name) in _pictures_in(note.peek("text"))
    log_for_readers(act, note, NoteEntry.PICTURE_ADDED, "adds a picture to {}", _only_the_actor(act))
    return row


@action()
def add_picture(act: Action, *, picture: CleanImage, name: str) -> NotePicture:
    """Add a picture for a page that is yet to be written. It goes to the first page that you show it on."""
    row = _add(act, None, picture, name)
    text = f"{act.member.name} adds a picture for a new page."
    act.log(NoteEntry.PICTURE_ADDED, text, hidden=True, audience=_only_the_actor(act))
    return row


@action()
def remove_note_picture(act: Action, note_id: int, picture: int) -> None:
    """Take a picture off a page. A player can remove only one that they added."""
    note = editable(act, note_id)
    row = act.first(NotePicture.seen_by(act.member).filter(note=note.id, picture=picture))
    if row is None:
        raise NotFound
    if not act.member.acts_for(row.author_id):
        raise Forbidden("A player can remove only a picture that they added.")
    row.gone = True
    log_for_readers(act, note, NoteEntry.PICTURE_REMOVED, "removes a picture from {}", _only_the_actor(act))


@action()
def remove_picture(act: Action, picture: int) -> None:
    """Remove a picture that you added for a page which you then did not write."""
    row = act.first(NotePicture.seen_by(act.member).filter(note=None, author=act.member.id, picture=picture))
    if row is None:
        raise NotFound
    row.gone = True
    text = f"{act.member.name} removes a picture that was for a new page."
    act.log(NoteEntry.PICTURE_REMOVED, text, hidden=True, audience=_only_the_actor(act))


def check_main_picture(act: Action, picture_id: int | None) -> None:
    if picture_id and not may_see_picture(act.member, picture_id):
        raise BadInput("main_picture", "There is no such picture.")


def place_pictures(act: Action, note: Note, old_text: str) -> None:
    """After a page is written: its readers may see the pictures that this member has just put in its text."""
    before, now = _pictures_in(old_text), _pictures_in(note.peek("text"))
    _adopt(act, note, now | _pictures_in(note.peek("gm_note")))
    for named in pictures_named(act.member, now - before, note.id).values():
        _row_on(act, note, named).in_text = True
    # A player's deletion hides nothing for good, as any reader may restore the text.
    if act.member.is_gm and before - now:
        for row in act.rows(_pictures_on(note).filter(handle__in=before - now, in_text=True)):
            row.in_text = False


def _add(act: Action, note: Note | None, picture: CleanImage, name: str) -> NotePicture:
    row = NotePicture(note=note, author=act.member, name=_free_name(act, name))
    row.picture_id, row.reduced = store_picture(act, picture), picture.reduced
    return act.add(row)


def _pictures_on(note: Note) -> QuerySet[NotePicture]:
    """Without any that an import has only staged so far."""
    return NotePicture.objects.filter(campaign=note.campaign_id, note=note.id)


def _only_the_actor(act: Action) -> list[int]:
    """The picture may be for a secret. The edit that shows it is what the table hears of."""
    return [] if act.member.is_gm else [act.member.id]


def _free_name(act: Action, wanted: str) -> str:
    """One that no picture has which the member can see."""
    taken = set(NotePicture.seen_by(act.member).values_list("handle", flat=True))
    return next(name for name in possible_names(wanted) if handle(name) not in taken)


def possible_names(wanted: str) -> Iterator[str]:
    """Names that a link can hold: the wanted one, and then with a number."""
    path = PurePath(_MEANS_SOMETHING_IN_A_LINK.sub(" ", wanted).strip() or "picture")
    stem, ending = (path.stem, path.suffix) if PICTURE_FILE.search(path.suffix) else (path.name, ".webp")
    stem = stem[:LONGEST_STEM].strip()
    return (f"{stem} {number}{ending}" if number > 1 else stem + ending for number in count(1))


def _pictures_in(text: str) -> set[str]:
    return {handle(picture.name) for picture in named_in(text).pictures} if "![" in text else set()


def _adopt(act: Action, note: Note, names: set[str]) -> None:
    """Give the page the pictures that were added before it was first saved."""
    for row in NotePicture.seen_by(act.member).filter(note=None, author=act.member.id):
        if row.handle in names or row.picture_id == note.peek("image_id"):
            act.rely(row).note_id = note.id


def _row_on(act: Action, note: Note, named: NotePicture) -> NotePicture:
    """The page's own row for a picture, which may be another page's."""
    if named.note_id == note.id or (named.note_id is None and named.author_id == act.member.id):
        return act.follow(NotePicture, named.id)
    own = act.first(_pictures_on(note).filter(picture=named.picture_id, gone=False))
    return own or act.add(
        NotePicture(note=note, picture_id=named.picture_id, name=named.name, author=act.member)
    )
