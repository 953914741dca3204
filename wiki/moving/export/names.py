"""Names for files that Windows, a Mac and Obsidian's links all take."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from wiki.links import handle
from wiki.moving.files import CLUTTER

LONGEST_STEM = 70
# Most file systems take 255 bytes in a name.
MOST_STEM_BYTES = 150
# Windows takes 260 characters in a path, and some go to the folder that the zip is unpacked in.
LONGEST_PATH = 180
_TO_FULL_WIDTH = 0xFEE0
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ufdd0-\ufdef\ufeff\ufffe\uffff]")
# A dot is a sign at either end, and before what would pass for the file's type.
_SIGNS = re.compile(
    r'[<>:"/\\|?*#^\[\]`]|%(?=%)|^\.|\.$|\.(?=(?:md|markdown|avif|bmp|gif|hei[cf]|jpe?g|png|svg|tiff?|webp)$)',
    re.IGNORECASE,
)
_DEVICE = re.compile(
    r"^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$)(?= *(?:\.|$))", re.IGNORECASE
)


def file_stem(title: str) -> str:
    """A sign becomes its full-width form, which looks much the same and has the same handle."""
    name = " ".join(_UNSEEN.sub(" ", unicodedata.normalize("NFC", title)).split())[:LONGEST_STEM]
    name = _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), name)
    name = name.encode()[:MOST_STEM_BYTES].decode(errors="ignore").strip() or "Untitled"
    name = _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), name)
    return f"{name}_" if name.lower() in CLUTTER else _DEVICE.sub(r"\1_", name)


class Stems:
    """No two are alike in any letter case or folder, so a link needs nothing but the name."""

    def __init__(self, in_use: Iterable[str] = ()) -> None:
        # Titles and links' names. A name that is made up here must not be one of them.
        self._in_use = set(map(handle, in_use))
        self._taken: set[str] = set()
        self._numbers: Counter[str] = Counter()

    def take(self, title: str) -> str:
        stem = first = file_stem(title)
        while handle(stem) in self._taken or (handle(stem) in self._in_use and handle(stem) != handle(title)):
            self._numbers[handle(first)] += 1
            stem = f"{first} ({self._numbers[handle(first)] + 1})"
        self._taken.add(handle(stem))
        return stem


def place(stems: Mapping[int, str], parents: Mapping[int, int]) -> tuple[dict[int, str], set[int]]:
    """Each page's path, and the pages whose path does not tell their parent.

    A page with others inside it is a folder with a note of the same name, where the path has room for that.
    """
    inside: dict[int | None, list[int]] = {}
    for page in stems:
        inside.setdefault(parents.get(page), []).append(page)
    paths = {page: f"{stem}.md" for page, stem in stems.items()}
    astray = set(parents)
    waiting = [(page, "") for page in inside.get(None, [])]
    while waiting:
        page, folder = waiting.pop()
        children, own = inside.get(page, []), f"{folder}{stems[page]}/"
        if children and all(_length(f"{own}{stems[each]}.md") <= LONGEST_PATH for each in [page, *children]):
            folder = own
            astray.difference_update(children)
        paths[page] = f"{folder}{stems[page]}.md"
        waiting += [
            (each, folder if _length(f"{folder}{stems[each]}.md") <= LONGEST_PATH else "")
            for each in children
        ]
    return paths, astray


def _length(path: str) -> int:
    """As Windows counts."""
    return len(path.encode("utf-16-le")) // 2
