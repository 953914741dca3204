"""A zip, a folder or loose files as one list of files. A file is unpacked when it is read, in memory."""

import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import SEEK_END
from itertools import accumulate, takewhile
from typing import IO, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bs4 import UnicodeDammit

from wiki.moving import limits
from wiki.moving.limits import MB
from wiki.moving.shapes import Refused

LONGEST_PATH = 1_000
_CUT = "That zip is cut short or damaged. Make it or download it again."
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)
CLUTTER = {"__macosx", "node_modules", "thumbs.db", "desktop.ini"}
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_CONTROL = re.compile(r"[\x00-\x1f\ud800-\udfff]")
# Bits of a zip entry's flags.
_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800


class Upload(NamedTuple):
    # With its folders, if a folder was chosen.
    path: str
    content: IO[bytes]


@dataclass(frozen=True)
class File:
    # With forward slashes and composed accents.
    path: str
    size: int
    # Gives up to that many bytes from its start.
    start: Callable[[int], bytes]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def read(self) -> bytes:
        return self.start(self.size + 1)

    def text(self) -> str:
        return as_text(self.read()).text


@dataclass(frozen=True)
class Files:
    # By path, in order, without clutter and without the folders that are around everything.
    by_path: dict[str, File]
    # Those folders, such as "My vault".
    around: str = ""


class Decoded(NamedTuple):
    text: str
    encoding: str


def as_text(data: bytes, legacy: str = "windows-1252") -> Decoded:
    if not data:
        # The library would log that it could not be read.
        return Decoded("", "utf-8")
    read = UnicodeDammit(data, user_encodings=["utf-8", legacy])
    return Decoded(read.unicode_markup or "", read.original_encoding or "utf-8")


def check_text_size(files: Iterable[File]) -> None:
    """A reader calls it with the files that hold its pages, before it reads them."""
    if sum(file.size for file in files) > limits.MOST_TEXT:
        raise Refused(f"Its text comes to more than the limit of {limits.MOST_TEXT // MB} MB for one import.")


def check_page_count(count: int) -> None:
    """A reader calls it as soon as it knows, before it converts any page."""
    if count > limits.MOST_PAGES:
        raise Refused(f"It has more than the limit of {limits.MOST_PAGES:,} pages for one import.")


def files_of(uploads: Sequence[Upload]) -> Files:
    """A zip that is sent alone is opened. Among other files it is just a file."""
    _check_count(len(uploads))
    sent = [File(path, content.seek(0, SEEK_END), partial(_start, content)) for path, content in uploads]
    if sum(file.size for file in sent) > limits.LARGEST_UPLOAD:
        raise Refused(f"That is more than the limit of {limits.LARGEST_UPLOAD // MB:,} MB for one import.")
    is_zip = len(sent) == 1 and sent[0].start(4) in (b"PK\x03\x04", b"PK\x05\x06")
    files = _entries(uploads[0].content) if is_zip else sent
    files = [replace(file, path=_safe_path(file.path)) for file in files]
    around = _around([file.path for file in files if not _is_clutter(file.path.rpartition("/")[2])])
    inside = [replace(file, path=file.path.removeprefix(around)) for file in files]
    kept = [file for file in inside if not _is_clutter(file.path)]
    if sum(file.size for file in kept) > limits.MOST_UNPACKED:
        raise Refused(f"That zip unpacks to more than the limit of {limits.MOST_UNPACKED // MB:,} MB.")
    return Files(_by_path(kept), around.rstrip("/"))


def _start(content: IO[bytes], length: int) -> bytes:
    content.seek(0)
    return content.read(length)


def _check_count(count: int) -> None:
    if count > limits.MOST_FILES:
        raise Refused(_too_many_files())


def _too_many_files() -> str:
    return f"It has more than the limit of {limits.MOST_FILES:,} files. Leave out folders such as .git."


class _Listing:
    """`ZipFile` reads a zip's list of files in one piece. This stops it from taking in millions."""

    def __init__(self, content: IO[bytes]) -> None:
        self._content = content
        self.seek, self.tell, self.seekable = content.seek, content.tell, content.seekable
        self.is_read = False

    def read(self, length: int = -1) -> bytes:
        if not self.is_read and length > limits.MOST_FILES * 250:
            raise Refused(_too_many_files())
        return self._content.read(length)


def _entries(content: IO[bytes]) -> list[File]:
    listing = _Listing(content)
    try:
        archive = ZipFile(cast("IO[bytes]", listing))
    except _DAMAGE:
        raise Refused(_CUT) from None
    listing.is_read = True
    _check_count(len(archive.infolist()))
    files = []
    for entry in archive.infolist():
        path = _name_of(entry)
        if entry.flag_bits & _ENCRYPTED:
            raise Refused("That zip is encrypted. Make it again without a password.")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # The others cannot be unpacked a little at a time.
            raise Refused("That zip uses an unusual compression. Make it again with the usual one, Deflate.")
        if stat.S_ISLNK(entry.external_attr >> 16) or path.endswith(("/", "\\")):
            _safe_path(path)
        else:
            files.append(File(path, entry.file_size, partial(_unpack, archive, entry)))
    return files


def _name_of(entry: ZipInfo) -> str:
    if entry.flag_bits & _NAME_IS_UTF8 or entry.filename.isascii():
        return entry.filename
    # A Mac writes UTF-8 and does not say so.
    return as_text(entry.filename.encode("cp437"), legacy="cp437").text


def _unpack(archive: ZipFile, entry: ZipInfo, length: int) -> bytes:
    try:
        with archive.open(entry) as opened:
            return opened.read(length)
    except _DAMAGE:
        raise Refused(f"“{_name_of(entry)[:200]}” is damaged in the zip. Make the zip again.") from None


def _safe_path(path: str) -> str:
    path = unicodedata.normalize("NFC", _CONTROL.sub(" ", path).replace("\\", "/"))
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in parts or _ABSOLUTE.match(path):
        raise Refused(f"The path “{path[:200]}” leads outside the zip or folder.")
    if len(path) > LONGEST_PATH:
        raise Refused(f"The path “{path[:60]}…” is longer than the limit of {LONGEST_PATH:,} characters.")
    return "/".join(parts)


def _is_clutter(path: str) -> bool:
    """As in Obsidian, whatever begins with a dot is not part of the vault."""
    return not path or any(part.startswith(".") or part.lower() in CLUTTER for part in path.split("/"))


def _around(paths: list[str]) -> str:
    """With a last slash: the folder that holds `.obsidian`, or else one that is around everything."""
    folders = [path.split("/")[:-1] for path in paths if not _is_clutter(path)]
    shared = [
        names[0] for names in takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    ]
    roots = {path.partition(".obsidian/")[0] for path in paths if ".obsidian/" in path}
    vault = next((each for each in accumulate((f"{n}/" for n in shared), initial="") if each in roots), None)
    # Unpacking on Windows puts a folder inside another of its name.
    return (
        "".join(f"{name}/" for name in takewhile(lambda name: name == shared[0], shared))
        if vault is None
        else vault
    )


def _by_path(files: list[File]) -> dict[str, File]:
    """Loose files from several folders may have one name."""
    by_path: dict[str, File] = {}
    repeats: dict[str, int] = {}
    for file in sorted(files, key=lambda file: file.path):
        path = file.path
        while path in by_path:
            repeats[file.path] = repeats.get(file.path, 1) + 1
            stem, dot, ending = file.path.rpartition(".")
            path = f"{stem} {repeats[file.path]}{dot}{ending}"
        by_path[path] = replace(file, path=path)
    return by_path
