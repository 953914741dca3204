"""Where each page and picture goes in one reader's edition. Nothing that they cannot see has a say in it."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import BinaryField
from django.db.models.functions import Substr

from campaign.images import JPEG_START
from campaign.models import Member, Picture
from campaign.recording.secrecy import onlooker
from wiki.finder import links_seen_by, names_seen_by
from wiki.links import bare_title, handle
from wiki.models import NameKind, Note, NotePicture
from wiki.moving.export.names import Stems, place
from wiki.text.inline import PICTURE_FILE


class NamedPicture(NamedTuple):
    id: int
    name: str
    page: int | None
    in_text: bool


class Layout:
    def __init__(self, viewer: Member) -> None:
        pages = list(Note.seen_by(viewer).values_list("id", "title", "parent", "claims"))
        self.titles = {page: title for page, title, _, _ in pages}
        self.parents = {page: parent for page, _, parent, _ in pages if parent in self.titles}
        linked = links_seen_by(viewer).values_list("title", flat=True).distinct()
        stems = Stems([*self.titles.values(), *map(bare_title, linked)])
        # Of twins, the one that links lead to gets the plain name.
        pages.sort(key=lambda page: page[3].get(handle(page[1]), 0))
        self.stems = {page: stems.take(title) for page, title, _, _ in pages}
        self.paths, self.astray = place(self.stems, self.parents)
        self.picture_folder = stems.take("Attachments")
        table = onlooker(viewer.campaign)
        self.hidden = set(Note.seen_by(viewer).filter(hidden=True).values_list("id", flat=True))
        self.other_names = _other_names(viewer, table)
        self._open_pictures = set(NotePicture.seen_by(table).values_list("handle", flat=True))

        self.pictures_of: defaultdict[int | None, dict[str, NamedPicture]] = defaultdict(dict)
        self._oldest: dict[str, NamedPicture] = {}
        for row in map(
            NamedPicture._make, NotePicture.seen_by(viewer).values_list("picture", "name", "note", "in_text")
        ):
            self.pictures_of[row.page].setdefault(handle(row.name), row)
            self._oldest.setdefault(handle(row.name), row)
        self._picture_stems = Stems()
        # By id and name, the file of each picture that has been asked for.
        self.picture_files: dict[tuple[int, str], str] = {}

    def picture_named(self, name: str, page: int) -> NamedPicture | None:
        """As when the page is drawn: its own, or else the oldest."""
        return self.pictures_of[page].get(handle(name)) or self._oldest.get(handle(name))

    def is_guessed(self, picture: NamedPicture, page: int) -> bool:
        """The page's text names it, but that shows it to no player."""
        is_placed = picture.page == page and picture.in_text
        return not is_placed and handle(picture.name) not in self._open_pictures

    def picture_file(self, picture: int, name: str) -> str:
        """A picture with two names is two files, as only one of the names may be for the table."""
        if (picture, name) not in self.picture_files:
            start = Substr("content", 1, len(JPEG_START), output_field=BinaryField())
            is_jpeg = bytes(Picture.objects.values_list(start, flat=True).get(pk=picture)) == JPEG_START
            stem = self._picture_stems.take(PICTURE_FILE.sub("", name))
            self.picture_files[picture, name] = stem + (".jpg" if is_jpeg else ".webp")
        return self.picture_files[picture, name]

    def main_picture_file(self, picture: int, page: int) -> str:
        """One whose name the reader cannot see is called after its page."""
        own = (row.name for row in self.pictures_of[page].values() if row.id == picture)
        return self.picture_file(picture, next(own, self.titles[page]))


def _other_names(viewer: Member, table: Member) -> dict[int, list[str]]:
    """With a hidden page's former titles, where the table's pages link by them and must go on doing so."""
    in_use = {
        handle(name): name for name in map(bare_title, links_seen_by(table).values_list("title", flat=True))
    }
    names = dict(Note.seen_by(viewer).values_list("id", "other_names"))
    former = names_seen_by(viewer).filter(kind=NameKind.FORMER, note__hidden=True)
    for page, name in former.values_list("note", "handle") if viewer.is_gm else ():
        if name in in_use:
            names[page].append(in_use[name])
    return names
