"""A vault's links and pictures become markers. One that led nowhere stays as it was typed."""

import re
from collections import Counter
from collections.abc import Collection
from hashlib import sha256

from wiki.moving import limits
from wiki.moving.markdown import KEPT, TypedLink, rewrite, rewrite_links, rewrite_places
from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.shapes import Refused
from wiki.moving.sources.vault.paths import Paths
from wiki.text.inline import PICTURE_FILE
from wiki.text.parsing import PLUG_IN

LONGEST_KEY = 120
PAGE_FILE = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)
_SIZE = re.compile(r"\d{1,4}(?:x\d{1,4})?")
_IMG = re.compile(rf"{KEPT}|<img\s(?P<attributes>[^<>]{{1,2000}}+)>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(src|alt|width)=(?:"([^"]*+)"|'([^']*+)'|([^\s/]++))""", re.IGNORECASE)
_DEFINITION = re.compile(
    r"^ {0,3}\[([^\[\]^\n]{1,200}+)\]: +(<[^<>\n]{1,1000}+>|\S{1,1000}+) *$", re.MULTILINE
)
_REFERENCE = re.compile(
    rf"{KEPT}|(?<!\[)\[(?P<words>[^\[\]\n]{{1,500}}+)\](?:\[(?P<name>[^\[\]\n]{{0,200}}+)\])?(?![(:\]])"
)
_LINKED_PICTURE = re.compile(
    r"\[(!\[[^\[\]\n]{0,500}+\]\((?!https?:)[^()\n]{1,1000}+\))\]\(([^()\s]{1,1000}+)\)"
)


def key_of(path: str) -> str:
    """Each link repeats it, so a long path is cut short."""
    typed = path.encode()
    short = typed[-80:].decode(errors="ignore")
    return path if len(typed) <= LONGEST_KEY else f"{sha256(typed).hexdigest()[:16]}…{short}"


def title_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return PAGE_FILE.sub("", name).strip() or name


class Linker:
    """For a whole vault. It notes what it meets on the way."""

    def __init__(self, paths: Paths, pages: Collection[str]) -> None:
        self.paths = paths
        self.pages = pages
        # By path, the name of each picture that some page has.
        self.pictures: dict[str, str] = {}
        # By the page that shows them, the names of pictures that are not there.
        self.missing: dict[str, list[str]] = {}
        self.plug_ins: Counter[str] = Counter()
        self._links = 0

    def text(self, text: str, page: str, *, exact: bool = False) -> str:
        """Unless it is `exact`, forms of link that are not drawn here become forms that are."""
        addresses = {} if exact else {name.lower(): address for name, address in _DEFINITION.findall(text)}
        return rewrite(
            text,
            lambda prose: self.line(prose if exact else self._in_our_forms(prose, addresses), page),
            lambda label, block: self._block(label, block, page, exact),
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

    def _count(self) -> None:
        self._links += 1
        if self._links > limits.MOST_LINKS:
            raise Refused(f"It has more than the limit of {limits.MOST_LINKS:,} links for one import.")

    def _marker(self, link: TypedLink, page: str) -> str | None:
        self._count()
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
            words, _, size = link.words.rpartition("|")
            sized = _SIZE.fullmatch(size.strip())
            return str(PictureMarker(key_of(path), words if sized else link.words, sized[0] if sized else ""))
        if path not in self.pages:
            return None
        heading = headings[-1].strip() if headings else ""
        return str(
            PageMarker(key_of(path), link.words or ("" if heading else title_of(name)), heading, link.embed)
        )

    def _block(self, label: str, block: str, page: str, exact: bool) -> str:
        if label.lower() == "pages":
            return rewrite_places(block, lambda link: self._marker(link, page))
        if not PLUG_IN.match(label) or exact:
            return block
        self.plug_ins[label.split()[0][:40]] += 1
        # A map or a portrait that a plug-in drew would be lost in folded code.
        shown: dict[str | None, None] = {}
        rewrite_links(block, lambda link: shown.setdefault(self.picture(link.target, page)))
        quoting = ">" * (len(block) - len(block.lstrip(">")))
        return "\n".join([block, *(f"{quoting}{PictureMarker(key)}" for key in shown if key)])

    def _in_our_forms(self, prose: str, addresses: dict[str, str]) -> str:
        def inline(found: re.Match[str]) -> str:
            address = None if found["kept"] else addresses.get((found["name"] or found["words"]).lower())
            if address is None:
                return found[0]
            # Each use repeats the address, so a long one counts as several links.
            for _ in range(len(address) // 100 + 1):
                self._count()
            return f"[{found['words']}]({address})"

        prose = _IMG.sub(_as_markdown, prose) if "<" in prose else prose
        prose = _REFERENCE.sub(inline, prose) if addresses else prose
        return _LINKED_PICTURE.sub(r"\1 [\2](\2)", prose) if "[![" in prose else prose


def _as_markdown(img: re.Match[str]) -> str:
    named = {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(img["attributes"] or "")}
    if "src" not in named:
        return img[0]
    width = _SIZE.fullmatch(named.get("width", "").removesuffix("px"))
    return f"![{named.get('alt', '')}{f'|{width[0]}' if width else ''}](<{named['src']}>)"


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _bare(typed: str) -> str:
    inside = typed.removeprefix("!")
    return inside[2:-2].partition("|")[0] if inside.startswith("[[") and inside.endswith("]]") else typed
