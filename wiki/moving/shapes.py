"""A wiki as a reader hands it to the importer.

A page's texts, summary and properties may hold `wiki.moving.markers`. A reader splits out the secrets and
cuts nothing short. Fitting a page into `wiki.limits` is the importer's work, as is dealing with parents that
loop or nest too deeply.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from campaign.errors import BadInput
from wiki.moving.seal import Stamp
from wiki.shapes import Opposition, PlaceCircumstance


class Refused(BadInput):
    """Nothing of this upload can be imported. The sentence names the cause."""

    def __init__(self, detail: str) -> None:
        super().__init__("file", detail)


class Format(StrEnum):
    MARKDOWN = auto()
    TIDDLYWIKI = auto()
    KANKA = auto()


@dataclass(frozen=True)
class Remark:
    """Why a file or page is skipped, or what changes about it."""

    name: str
    reason: str


@dataclass(frozen=True)
class SourceProperty:
    name: str
    value: str
    # The importer makes a secret of it.
    private: bool = False


@dataclass(frozen=True)
class SourceSecret:
    text: str
    # The table has been told. It counts only where the GM follows the source's marks.
    told: bool = False


@dataclass(frozen=True, kw_only=True)
class SourcePin:
    # From 0 to 1, from the top left of its page's main picture. It may lie outside that.
    x: float
    y: float
    label: str = ""
    # The key of the page that it stands for. If the source lacks that page, `title` may find it here.
    page: str | None = None
    title: str = ""
    hidden: bool = False
    # The same each time that the source is read, if it gives its pins ids.
    key: str = ""


@dataclass(frozen=True, kw_only=True)
class SourcePage:
    # The same each time that the source is read: a path, a tiddler's title, an entity's id.
    key: str
    title: str
    # A value of `NoteKind`.
    kind: str = "other"
    summary: str = ""
    text: str = ""
    gm_note: str = ""
    secrets: Sequence[SourceSecret] = ()
    tags: Sequence[str] = ()
    other_names: Sequence[str] = ()
    properties: Sequence[SourceProperty] = ()
    # The key of another page.
    parent: str | None = None
    # What the GM can leave out or map to a kind, such as "People/Nobles". A folder's own page is in it.
    folder: str = ""
    # The source marks the whole page as the GM's.
    private: bool = False
    # The key of a picture.
    main_picture: str | None = None
    # The keys of pictures that it has although no text of it may show them.
    pictures: Sequence[str] = ()
    pins: Sequence[SourcePin] = ()
    locked: bool = False
    resolved: bool = False
    opposition: Opposition | None = None
    circumstances: Sequence[PlaceCircumstance] = ()
    # If it was exported from a campaign.
    stamp: Stamp | None = None


@dataclass(frozen=True)
class SourcePicture:
    key: str
    # A file's name, without folders. Several pictures may have the same.
    name: str
    size: int
    # Gives its bytes for as long as the uploads are open, or raises `Refused` if they are damaged.
    # Look at `size` first.
    read: Callable[[], bytes]


@dataclass(frozen=True, kw_only=True)
class Source:
    format: Format
    # What to call it in a sentence, such as the vault's folder. It may be empty.
    name: str = ""
    # Tells it from other sources of its format, where the format has such a thing.
    identity: str = ""
    pages: Sequence[SourcePage]
    pictures: Sequence[SourcePicture] = ()
    skipped: Sequence[Remark] = ()
    warnings: Sequence[Remark] = ()
