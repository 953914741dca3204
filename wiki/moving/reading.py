"""From the files that a GM sends to the wiki that they hold."""

from collections.abc import Callable, Sequence

from wiki.moving import limits
from wiki.moving.files import Files, Upload, check_page_count, files_of
from wiki.moving.shapes import Refused, Source
from wiki.moving.sources import kanka, tiddlywiki
from wiki.moving.sources.vault import reading as vault

# Each gives None for files that are not of its format, and is asked in this order.
READERS: list[Callable[[Files], Source | None]] = [kanka.read, tiddlywiki.read, vault.read]
# Of RAR, 7-Zip, gzip, bzip2 and xz.
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")


def read_source(uploads: Sequence[Upload]) -> Source:
    """The format is told from the content. May raise `Refused`. Keep the uploads open to read pictures."""
    files = files_of(uploads)
    if not any(file.size for file in files.by_path.values()) and len(files.by_path) < 2:
        raise Refused("That is empty.")
    source = next(filter(None, (read(files) for read in READERS)), None)
    if source is None:
        raise Refused(f"That is no wiki that can be imported. {_advice(files)}")
    if not source.pages:
        raise Refused("It has no pages.")
    check_page_count(len(source.pages))
    if len(source.pictures) > limits.MOST_PICTURES:
        raise Refused(f"It has more than the limit of {limits.MOST_PICTURES:,} pictures for one import.")
    return source


def _advice(files: Files) -> str:
    first, *more = files.by_path.values()
    if not more and first.start(6).startswith(_OTHER_ARCHIVES):
        return "It is an archive, but no zip. Unpack it, and send the folder."
    for file in (first, *more):
        if file.name.lower().endswith(".zip") and file.start(2) == b"PK":
            return f"“{file.name[:200]}” is a zip among or inside others. Send it by itself."
    return (
        "Send Markdown files, whose names end in .md, or a zip of them, "
        "a TiddlyWiki file, or Kanka's JSON export."
    )
