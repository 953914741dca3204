"""What each tiddler becomes, and where a link to it leads."""

import re
from collections import defaultdict
from functools import partial
from mimetypes import guess_extension
from urllib.parse import quote, unquote

from wiki.links import spelled
from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.shapes import Remark, SourcePicture
from wiki.moving.sources.from_html import plain
from wiki.moving.sources.inline_pictures import InlinePictures, decoded
from wiki.moving.sources.tiddlywiki.store import Store, Tiddler
from wiki.moving.sources.values import storable
from wiki.text.inline import PICTURE_FILE

WEB_ADDRESS = re.compile(r"(?:file|https?|mailto|ftp|irc|news|obsidian|data|skype):\S", re.IGNORECASE)
_BINARY = re.compile(r"(?:audio|video|font)/|application/(?!json|javascript|x-tiddler)")
MOST_NAMED = 3
SUMMARY_FIELDS = ("high-concept", "summary", "description")


def property_name(field: str) -> str:
    """Also the column that shows the field in a live list."""
    name = "summary" if field in SUMMARY_FIELDS else " ".join(re.sub("[-_,]", " ", field).split()) or "field"
    return name[0].upper() + name[1:]


def address_of(title: str) -> str:
    """As in TiddlyWiki's own permalinks."""
    return f"#{quote(title, safe='')}"


class Contents:
    def __init__(self, store: Store) -> None:
        self.tiddlers = store.tiddlers
        self.pages: dict[str, Tiddler] = {}
        self.pictures: dict[str, SourcePicture] = {}
        self.inline_pictures = InlinePictures()
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []
        # By name and reason, the pages that have it. One template may be on every page.
        self._left_out: dict[Remark, dict[str, None]] = defaultdict(dict)
        setting = store.text_of("$:/config/WikiParserRules/Inline/wikilink")
        self.links_camel_case = setting == "enable" if setting else store.version < (5, 3)
        for tiddler in store.tiddlers.values():
            self._sort(tiddler)

    def _sort(self, tiddler: Tiddler) -> None:
        title = tiddler.title
        if tiddler["type"].startswith("image/") and tiddler["text"] and not tiddler["draft.of"]:
            self.pictures[title] = _picture(tiddler)
        elif title.startswith("$:/"):
            return
        elif reason := _why_skipped(tiddler):
            self.skipped.append(Remark(title, reason))
        else:
            self.pages[title] = tiddler

    def leave_out(self, name: str, reason: str, page: str) -> None:
        self._left_out[Remark(name[:200], reason)][page] = None

    def left_out(self) -> list[Remark]:
        remarks = []
        for remark, pages in self._left_out.items():
            named = ", ".join(f"“{title[:200]}”" for title in list(pages)[:MOST_NAMED])
            more = f" and {len(pages) - MOST_NAMED:,} more" if len(pages) > MOST_NAMED else ""
            remarks.append(Remark(remark.name, f"{remark.reason} It is in {named}{more}."))
        return remarks

    def is_private(self, title: str) -> bool:
        return title in self.tiddlers and self.tiddlers[title].is_private

    def link(self, address: str, words: str) -> str | None:
        if not address.startswith("#"):
            return None
        title = unquote(address[1:])
        if title in self.pages:
            return str(PageMarker(title, words))
        if title in self.pictures and not self.is_private(title):
            return self.picture(address, words, "")
        if title in self.tiddlers or title.startswith("$:/") or not title.strip():
            return plain(words or title)
        return _unwritten(PageMarker(title, words))

    def picture(self, address: str, words: str, width: str) -> str | None:
        """Or a page that is shown in place."""
        if not address.startswith("#"):
            return self.inline_pictures.marker(address, words, width)
        title = unquote(address[1:])
        if title in self.pictures:
            return str(PictureMarker(title, words, width))
        if title in self.pages:
            return str(PageMarker(title, words, embed=True))
        return self.link(address, words)


def _unwritten(link: PageMarker) -> str:
    # After a slash, the name's end alone would be enough to reach some other page.
    name = spelled(storable(link.key)).replace("/", "／")
    return link.written(name) if len(name) <= 200 else plain(link.words or link.key)


def _why_skipped(tiddler: Tiddler) -> str:
    if tiddler["draft.of"]:
        return "It is a draft that was never saved."
    if tag := next((tag for tag in tiddler.tags if tag.startswith("$:/tags/")), None):
        return f"It is a template or a setting, as it is tagged {tag[:200]}."
    if tiddler["_canonical_uri"] and not tiddler["text"]:
        return f"It is only an address, {tiddler['_canonical_uri'][:200]}, which is not fetched."
    if tiddler["plugin-type"] or _BINARY.match(tiddler["type"]):
        return f"It is neither text nor a picture, but {tiddler['type'][:200]}."
    return ""


def _picture(tiddler: Tiddler) -> SourcePicture:
    name, text = tiddler.title.rpartition("/")[2], tiddler["text"]
    if not PICTURE_FILE.search(name):
        name += guess_extension(tiddler["type"]) or ".png"
    if tiddler["type"] == "image/svg+xml":
        return SourcePicture(tiddler.title, name, len(text), text.encode)
    return SourcePicture(tiddler.title, name, len(text) * 3 // 4, partial(decoded, text))
