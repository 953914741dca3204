"""A vault's links and pictures become markers. One that led nowhere stays as it was typed."""

import re
from collections import Counter
from collections.abc import Collection
from hashlib import sha256

from wiki.moving import limits
from wiki.moving.markdown import TypedLink, rewrite, rewrite_links, rewrite_places
from wiki.moving.markers import PageMarker, PictureMarker, markers_in
from wiki.moving.shapes import Refused
from wiki.moving.sources.inline_pictures import InlinePictures
from wiki.moving.sources.vault.paths import Paths
from wiki.text.inline import PICTURE_FILE
from wiki.text.parsing import PLUG_IN

LONGEST_KEY = 120
PAGE_FILE = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)
SIZE = re.compile(r"\d{1,4}(?:x\d{1,4})?")
# What stands before a block of code that is in a quote or a list.
_MARGIN = re.compile(r"[ \t>]*")


def key_of(path: str) -> str:
    """Each link repeats it, so a long path is cut short."""
    typed = path.encode()
    short = typed[-80:].decode(errors="ignore")
    return path if len(typed) <= LONGEST_KEY else f"{sha256(typed).hexdigest()[:16]}…{short}"


def title_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return PAGE_FILE.sub("", name).strip() or name


class Linker:
    """For a whole vault. It notes what it meets on the way. `page` is the path of the page being read."""

    def __init__(self, paths: Paths, pages: Collection[str]) -> None:
        self.paths = paths
        self.pages = pages
        # By path, the name of each picture that some page has.
        self.pictures: dict[str, str] = {}
        self.pasted = InlinePictures()
        # By the page that shows them, the names of pictures that are not there.
        self.missing: dict[str, list[str]] = {}
        self.plug_ins: Counter[str] = Counter()
        self._links = 0

    def text(self, text: str, page: str, *, sealed: bool = False) -> str:
        """A `sealed` text gets nothing added."""
        return rewrite(
            text,
            lambda prose: self.line(prose, page),
            lambda label, block: self._block(label, block, page, sealed),
            indented=True,
        )

    def line(self, text: str, page: str) -> str:
        return rewrite_links(text, lambda link: self._marker(link, page))

    def page(self, typed: str, page: str) -> str | None:
        """The key of the page that a value of front matter names."""
        path = self.paths.find(_bare(typed), _folder(page))
        return key_of(path) if path and path in self.pages else None

    def picture(self, typed: str, page: str, name: str = "") -> str | None:
        """The same for a picture, which can be given another `name` than its file's."""
        path = self.paths.find(_bare(typed), _folder(page))
        if not path or not PICTURE_FILE.search(path):
            return None
        self.pictures[path] = name or self.pictures.get(path) or path.rpartition("/")[2]
        return key_of(path)

    def paste(self, address: str) -> str:
        """Takes the picture in a `data:` address, and gives the name that now leads to it."""
        marker = self.pasted.marker(address, "", "")
        return next(markers_in(marker)).key if marker else address

    def count(self, links: int) -> None:
        self._links += links
        if self._links > limits.MOST_LINKS:
            raise Refused(f"It has more than the limit of {limits.MOST_LINKS:,} links for one import.")

    def _marker(self, link: TypedLink, page: str) -> str | None:
        self.count(1)
        if link.target in self.pasted.found:
            return _picture_marker(link.target, link.words)
        name, *headings = link.target.split("#")
        path = self.paths.find(name, _folder(page))
        # Obsidian makes no file with this sign in its name, but other programs do.
        if headings and (whole := self.paths.find(link.target, _folder(page))):
            path, name, headings = whole, link.target, []
        if path is None:
            if link.embed and PICTURE_FILE.search(name):
                self.missing.setdefault(page, []).append(name)
            return None
        if PICTURE_FILE.search(path):
            self.pictures.setdefault(path, path.rpartition("/")[2])
            return _picture_marker(key_of(path), link.words)
        if path not in self.pages:
            return None
        heading = headings[-1].strip() if headings else ""
        words = link.words or ("" if heading else title_of(name))
        return str(PageMarker(key_of(path), words, heading, link.embed))

    def _block(self, label: str, block: str, page: str, sealed: bool) -> str:
        if label.lower() == "pages":
            return rewrite_places(block, lambda link: self._marker(link, page))
        if sealed or not PLUG_IN.match(label):
            return block
        self.plug_ins[label.split()[0][:40]] += 1
        # The map that a plug-in drew, and the links of an admonition's prose, would be lost in folded code.
        below: dict[str | None, None] = {}

        def note(link: TypedLink) -> None:
            if label.startswith("ad-") or PICTURE_FILE.search(link.target):
                below[self._marker(link, page)] = None

        rewrite_links(block, note)
        margin = _MARGIN.match(block.rpartition("\n")[2])
        return "\n".join([block, *(f"{margin[0] if margin else ''}{each}" for each in below if each)])


def _picture_marker(key: str, options: str) -> str:
    words, _, last = options.rpartition("|")
    size = SIZE.fullmatch(last.strip())
    return str(PictureMarker(key, words, size[0]) if size else PictureMarker(key, options))


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _bare(typed: str) -> str:
    inside = typed.removeprefix("!")
    return inside[2:-2].partition("|")[0] if inside.startswith("[[") and inside.endswith("]]") else typed
