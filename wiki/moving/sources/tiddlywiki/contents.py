"""What each tiddler becomes, and where a link to it leads."""

import re
from collections import defaultdict
from functools import partial
from mimetypes import guess_extension
from urllib.parse import quote, unquote

from wiki.links import spelled
from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.shapes import Remark, SourcePicture
from wiki.moving.sources.copying import Copying
from wiki.moving.sources.from_html import plain
from wiki.moving.sources.inline_pictures import InlinePictures, decoded
from wiki.moving.sources.tiddlywiki.blocks import parse
from wiki.moving.sources.tiddlywiki.inline import Unreadable
from wiki.moving.sources.tiddlywiki.marks import has_passage_for_players
from wiki.moving.sources.tiddlywiki.store import PRIVATE_TAGS, PUBLIC_TAGS, Store, Tiddler
from wiki.moving.sources.values import storable
from wiki.text.inline import PICTURE_FILE

WEB_ADDRESS = re.compile(r"(?:file|https?|mailto|ftp|irc|news|obsidian|data|skype):\S", re.IGNORECASE)
_BINARY = re.compile(r"(?:audio|video|font)/|application/(?!json|javascript|x-tiddler)")
MOST_NAMED = 3
SUMMARY_FIELDS = ("high-concept", "summary", "description")
# A tiddler with the tags of several kinds takes the first.
KINDS = {
    "person": {"character", "npc", "person"},
    "place": {"location", "place"},
    "faction": {"organization", "organisation", "faction"},
    "item": {"item"},
    "lore": {"lore"},
    "thread": {"thread", "quest"},
}
# These give nothing away, even where a private page has one for its title.
_PLAIN_TAGS = {*PRIVATE_TAGS, *PUBLIC_TAGS}.union(*KINDS.values())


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
        self.copying = Copying()
        # The titles of the tiddlers that others use as templates.
        self.templates: set[str] = set()
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []
        # By name and reason, the pages that have it. One template may be on every page.
        self._noted: dict[Remark, dict[str, None]] = defaultdict(dict)
        setting = store.text_of("$:/config/WikiParserRules/Inline/wikilink")
        self.links_camel_case = setting == "enable" if setting else store.version < (5, 3)
        for tiddler in store.tiddlers.values():
            self._sort(tiddler)
        # Players learn nothing of these, not even their titles.
        self.hidden = {title for title, tiddler in self.tiddlers.items() if _is_hidden(tiddler)}
        self.secret_tags = {title for title in self.hidden if title.casefold() not in _PLAIN_TAGS}
        self.secret_tags &= self.pages.keys()
        self.tagged: dict[str, list[Tiddler]] = defaultdict(list)
        for page in self.pages.values():
            for tag in page.tags:
                self.tagged[tag].append(page)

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

    def note(self, name: str, reason: str, page: str) -> None:
        self._noted[Remark(name[:200], reason)][page] = None

    def noted(self) -> list[Remark]:
        remarks = []
        for remark, pages in self._noted.items():
            named = ", ".join(f"“{title[:200]}”" for title in list(pages)[:MOST_NAMED])
            more = f" and {len(pages) - MOST_NAMED:,} more" if len(pages) > MOST_NAMED else ""
            remarks.append(Remark(remark.name, f"{remark.reason} It is in {named}{more}."))
        return remarks

    def is_template(self, title: str) -> bool:
        """It is used as one, or tagged with one's title to be a part of that."""
        holders = (self.tiddlers.get(tag) for tag in self.tiddlers[title].tags)
        return title in self.templates or any(holder and holder.system_tag for holder in holders)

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


def _is_hidden(tiddler: Tiddler) -> bool:
    if not tiddler.is_private or not tiddler.is_wikitext:
        return tiddler.is_private
    try:
        return not has_passage_for_players(parse(tiddler["text"]))
    except (Unreadable, RecursionError):
        return True


def _unwritten(link: PageMarker) -> str:
    # After a slash, the name's end alone would be enough to reach some other page.
    name = spelled(storable(link.key)).replace("/", "／")
    return link.written(name) if len(name) <= 200 else plain(link.words or link.key)


def _why_skipped(tiddler: Tiddler) -> str:
    if tiddler["draft.of"]:
        return "It is a draft that was never saved."
    if tiddler.system_tag:
        return f"It is a template or a setting. It is tagged {tiddler.system_tag[:200]}."
    if tiddler["_canonical_uri"] and not tiddler["text"]:
        return f"It is only an address, and nothing is fetched. That is {tiddler['_canonical_uri'][:200]}"
    if tiddler["plugin-type"] or _BINARY.match(tiddler["type"]):
        return f"It is neither text nor a picture. Its type is {tiddler['type'][:200]}."
    return ""


def _picture(tiddler: Tiddler) -> SourcePicture:
    name, text = tiddler.title.rpartition("/")[2], tiddler["text"]
    if not PICTURE_FILE.search(name):
        name += guess_extension(tiddler["type"]) or ".png"
    if tiddler["type"] == "image/svg+xml":
        return SourcePicture(tiddler.title, name, len(text), text.encode)
    return SourcePicture(tiddler.title, name, len(text) * 3 // 4, partial(decoded, text))
