"""Finding the tiddlers in a TiddlyWiki's HTML file or JSON export."""

import re
from dataclasses import dataclass
from functools import cached_property

from wiki.moving.files import File, Files, check_text_size
from wiki.moving.shapes import Refused
from wiki.moving.sources.values import NotJson, as_words, json_in

PRIVATE_TAGS = ("private", "secret", "gm", "dm")
PUBLIC_TAGS = ("public", "player", "players")
_HOW_TO_EXPORT = "Open it, choose Tools, then “export all” and “JSON file”, and send that file."
_BEGINS_AS_HTML = re.compile(r"\s*+<(?:!doctype|!--|html|head|script|\?xml)", re.IGNORECASE)
_BEGINS_AS_EXPORT = re.compile(r'\s*+(?=\[\s*+\{\s*+")')
_NAMES_ITSELF = re.compile(r"tiddlywiki|id=.?(?:encrypted)?storeArea", re.IGNORECASE)
# Inside a store every "<" is escaped, so no tiddler can pass for one of these.
_STORE = re.compile(r"<script\s[^<>]{0,200}?\btiddlywiki-tiddler-store\b[^<>]{0,200}+>\s*+")
_ENCRYPTED = re.compile(r"""<pre\s[^<>]{0,200}?\bid=["']?encryptedStoreArea""")
_OLD_STORE = re.compile(r"""<div\s[^<>]{0,200}?\bid=["']?storeArea[^<>]{0,200}+>\s*+<div""")
_VERSION = re.compile(r"<meta\s(?=[^<>]{0,200}?tiddlywiki-version)[^<>]{0,200}?\b(\d{1,3})\.(\d{1,3})\.")
_LISTED = re.compile(r"\[\[((?:(?!\s\[\[).)*?)\]\](?!\S)|([\S\xa0]+)")


@dataclass(frozen=True)
class Tiddler:
    fields: dict[str, str]

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def title(self) -> str:
        return self["title"]

    @property
    def is_wikitext(self) -> bool:
        return self["type"].strip().lower() in ("", "text/vnd.tiddlywiki", "text/x-tiddlywiki")

    @cached_property
    def tags(self) -> list[str]:
        return titles_in(self["tags"])

    @cached_property
    def tag_set(self) -> frozenset[str]:
        return frozenset(self.tags)

    @cached_property
    def folded_tags(self) -> set[str]:
        return {tag.casefold() for tag in self.tags}

    @cached_property
    def system_tag(self) -> str:
        """One that makes it a part of TiddlyWiki's screen, a stylesheet or the like."""
        return next((tag for tag in self.tags if tag.startswith("$:/tags/")), "")

    @cached_property
    def is_marked_public(self) -> bool:
        return not self.folded_tags.isdisjoint(PUBLIC_TAGS)

    @cached_property
    def is_private(self) -> bool:
        """Beside `public`, a tag `GM` only files a page in the GM's menu."""
        marks = {tag for tag in self.tags if tag.casefold() in PRIVATE_TAGS}
        return bool(marks - {"GM", "DM"} if self.is_marked_public else marks)

    @cached_property
    def speaks_of_its_caller(self) -> bool:
        return "<current" in self["text"] or "{{!!" in self["text"]


@dataclass(frozen=True)
class Store:
    file: File
    # By title. Of two with one title, TiddlyWiki takes the later.
    tiddlers: dict[str, Tiddler]
    # Entries that have no title.
    nameless: int
    # Such as (5, 3). An export does not say.
    version: tuple[int, ...] = ()

    def text_of(self, title: str) -> str:
        return self.tiddlers[title]["text"].strip() if title in self.tiddlers else ""


def titles_in(listed: str) -> list[str]:
    """From a list such as `one [[two words]]`."""
    return list(filter(None, dict.fromkeys(found[1] or found[2] for found in _LISTED.finditer(listed))))


def find_store(files: Files) -> Store | None:
    if len(files.by_path) > 1 and any(path.lower().endswith((".md", ".markdown")) for path in files.by_path):
        return None
    likely = [file for file in files.by_path.values() if _may_be_one(file)]
    check_text_size(likely)
    stores = list(filter(None, map(_read, likely)))
    if len(stores) > 1:
        first, second = (store.file.path for store in stores[:2])
        raise Refused(f"“{first}” and “{second}” are each a TiddlyWiki. Send one at a time.")
    if not stores and any(path.endswith((".tid", "tiddlywiki.info")) for path in files.by_path):
        raise Refused(f"That is a TiddlyWiki as its server keeps it. {_HOW_TO_EXPORT}")
    return stores[0] if stores else None


def _may_be_one(file: File) -> bool:
    # Only ASCII is looked for, which this leaves whole in any encoding.
    start = re.sub(r"[^\x01-\x7f]", "", file.start(4096).decode("latin-1"))
    return bool(_BEGINS_AS_HTML.match(start) or _BEGINS_AS_EXPORT.match(start))


def _read(file: File) -> Store | None:
    text = file.text()
    if export := _BEGINS_AS_EXPORT.match(text):
        return _store(file, text, [export.end()]) if '"title"' in text else None
    if not _NAMES_ITSELF.search(text):
        return None
    if _ENCRYPTED.search(text):
        raise Refused(f"That TiddlyWiki is encrypted. {_HOW_TO_EXPORT}")
    version = tuple(map(int, found.groups())) if (found := _VERSION.search(text)) else ()
    starts = [store.end() for store in _STORE.finditer(text)]
    if _OLD_STORE.search(text) or () < version < (5, 2):
        raise Refused(f"That TiddlyWiki is stored as before version 5.2. {_HOW_TO_EXPORT}")
    if version and not starts:
        raise Refused("That TiddlyWiki is cut short before its tiddlers. Save or download it again.")
    return _store(file, text, starts, version) if starts else None


def _store(file: File, text: str, starts: list[int], version: tuple[int, ...] = ()) -> Store:
    entries: list[object] = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            stored = json_in(text[start:end])
        except NotJson as fault:
            raise Refused(f"That TiddlyWiki's list of tiddlers {fault}. Save or export it again.") from None
        entries += stored if isinstance(stored, list) else [stored]
    tiddlers = [_tiddler(entry) for entry in entries if isinstance(entry, dict)]
    titled = [tiddler for tiddler in tiddlers if tiddler.title.strip()]
    return Store(file, {tiddler.title: tiddler for tiddler in titled}, len(entries) - len(titled), version)


def _tiddler(entry: dict[str, object]) -> Tiddler:
    return Tiddler({as_words(name): _field(value) for name, value in entry.items()})


def _field(value: object) -> str:
    """TiddlyWiki's server writes tags and lists as arrays."""
    return " ".join(f"[[{as_words(item)}]]" for item in value) if isinstance(value, list) else as_words(value)
