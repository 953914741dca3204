"""What else a link can name, and where else links are written. The apps above this one supply both."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple, Protocol

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.models import Member


class Target(NamedTuple):
    """Where a link leads."""

    # "page", or a word that can stand before a name as a folder does: [[Hero/Ash]].
    kind: str
    id: int
    name: str
    # Its address, in parts. Putting them together costs more than all the rest of a link.
    view: str
    view_id: int
    query: str = ""
    # A Hero's or a character's, as their column has them. A page's are in its `NoteName` rows.
    former_names: str = ""

    @property
    def names(self) -> list[str]:
        return [self.name, *filter(None, self.former_names.split("\n"))]

    @property
    def url(self) -> str:
        return reverse(self.view, args=[self.view_id]) + self.query

    @property
    def is_page(self) -> bool:
        return self.kind == "page"


def page_target(note_id: int, title: str = "") -> Target:
    return Target("page", note_id, title, "note", note_id)


class Sheet(Protocol):
    """A Hero or a character."""

    id: int
    name: str
    former_names: str


def sheet_target(kind: str, sheet: Sheet) -> Target:
    """`kind` is also the name of the sheet's address."""
    return Target(kind, sheet.id, sheet.name, kind, sheet.id, former_names=sheet.former_names)


class Mention(NamedTuple):
    """A text outside the wiki, and where it is read."""

    where: Target
    text: str


class Surroundings(Protocol):
    def targets(self, viewer: Member) -> Iterable[Target]:
        """All that the viewer may see. Of two with one name, a link leads to the first."""

    def mentions(self, viewer: Member, names: Collection[str]) -> Iterable[Mention]:
        """The texts with links that the viewer may read, apart from the history.

        Those that hold none of these names may be left out.
        """

    def said(self, viewer: Member, name: str) -> Iterable[str]:
        """The sentences of the history that have a link, and this name in them."""


@cache
def surroundings() -> Surroundings:
    return import_string(settings.WIKI_SURROUNDINGS)()
