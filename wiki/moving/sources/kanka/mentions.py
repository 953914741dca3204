"""Kanka's mentions, such as `[character:123|the Reeve]`, and its other addresses."""

import re
from html import escape

from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.sources.copying import LONGEST_COPIED
from wiki.moving.sources.from_html import without_tags
from wiki.moving.sources.kanka.export import MODULES, Entry, Export
from wiki.moving.sources.kanka.rows import Row

# What Kanka shows for an entry that is gone, or is kept from the reader.
UNKNOWN = "Unknown"
_CODE = re.compile(
    r"<[^<>]*+>|\[(?P<type>[a-z_-]++):(?P<id>\d{1,19}+)(?P<options>(?:[|<][^\[\]]*+)?)\]"
    r"|\{attribute:(?P<attribute>\d++)(?:\|(?P<fallback>[^{}]*+))?\}"
    r"|(?P<ornament>\[icon:(?:fa|ra)[^\[\]]*+\]|\{table-of-contents\})",
    re.IGNORECASE,
)
_OPTIONS = ("alias", "anchor", "field", "page", "params", "tooltip", "transclude")
_ADDRESS = re.compile(
    r"(?:https?://(?:app\.|www\.)?kanka\.io)?(?:/[a-z]{2}(?:-[A-Z]{2})?)?(?:/(?:w|campaign)/[\w-]++)?"
    r"/(?P<folder>[a-z_]++)/(?P<id>\d++)[^#]*+(?:#(?P<anchor>.*+))?"
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_BY_FOLDER = {folder: module for module, (folder, _) in MODULES.items()}


class Mentions:
    """Of one entry."""

    def __init__(self, export: Export) -> None:
        self.export = export
        self.dead = 0

    def as_links(self, html: str) -> str:
        return _CODE.sub(self._replaced, html)

    def _replaced(self, code: re.Match[str]) -> str:
        if code["attribute"]:
            return self._attribute(code["attribute"]) or code["fallback"] or UNKNOWN
        if code["type"]:
            return self._mention(code["type"].lower(), code["id"], without_tags(code["options"])) or code[0]
        return "" if code["ornament"] else code[0]

    def _attribute(self, number: str) -> str:
        """A private one is among its own page's secrets."""
        if number not in self.export.attributes:
            return ""
        entry, attribute = self.export.attributes[number]
        if entry.is_private or is_private_attribute(entry, attribute):
            return ""
        value = attribute.plain("value")
        if len(value) > LONGEST_COPIED or not self.export.copying.allows(len(value)):
            name = self.export.copying.of(attribute.plain("name"))
            return f'<a href="/entities/{entry.key}">{escape(name)}</a>'
        return escape(value)

    def _mention(self, kind: str, number: str, typed: str) -> str:
        words, options = "", {}
        for option in filter(str.strip, typed.split("|")):
            name, _, value = option.partition(":")
            if name in _OPTIONS and value:
                options[name] = value
            else:
                words = option
        if kind == "post" and number in self.export.posts:
            return self._post(number, words)
        entry = None if kind == "post" else self.export.entries.get(number)
        if entry is None:
            # Prose such as "[Level:3]" is no mention.
            if kind not in (*MODULES, "entity", "post"):
                return ""
            self.dead += 1
            return escape(words or UNKNOWN)
        if options.get("field") == "entry":
            return f'<img src="/entities/{entry.key}" alt="{escape(words)}">'
        # Of a private entry, players read only the words that were typed here.
        if not entry.is_private:
            words = (
                self.export.copying.of(self._alias(options.get("alias", "")) or _field(entry, options))
                or words
            )
        return f'<a href="/entities/{entry.key}#{escape(options.get("anchor", ""))}">{escape(words)}</a>'

    def _post(self, number: str, words: str) -> str:
        entry, post = self.export.posts[number]
        address, name = (
            f"/entities/{entry.key}#post-{number}",
            escape(self.export.copying.of(post.plain("name"))),
        )
        if post.is_secret or entry.is_private:
            shown = UNKNOWN if words in ("", "transclude") else escape(words)
            return f'{shown}<span class="secret">It mentions <a href="{address}">{name}</a>.</span>'
        if words == "transclude":
            return f'<img src="{address}">'
        return f'<a href="{address}">{escape(words) or name}</a>'

    def _alias(self, number: str) -> str:
        owner, alias = self.export.assets.get(number, (None, Row({})))
        return "" if owner is None or owner.is_private or alias.is_secret else alias.plain("name")

    def _heading(self, entry: Entry, anchor: str) -> str:
        if not anchor.startswith("post-"):
            return anchor
        owner, post = self.export.posts.get(anchor.removeprefix("post-"), (None, Row({})))
        return "" if owner is not entry or post.is_secret else self.export.copying.of(post.plain("name"))

    def _entry_at(self, address: re.Match[str]) -> Entry | None:
        if address["folder"] == "entities":
            return self.export.entries.get(address["id"])
        return self.export.in_module(_BY_FOLDER.get(address["folder"], "?"), address["id"])

    def link(self, address: str, words: str) -> str | None:
        if (found := _ADDRESS.fullmatch(address)) and (entry := self._entry_at(found)):
            heading = self._heading(entry, found["anchor"] or "")
            # A link to a heading would otherwise show that too.
            shown = words or (self.export.copying.of(entry.title) if heading and not entry.is_private else "")
            return str(PageMarker(entry.key, shown, heading))
        return None

    def picture(self, address: str, words: str, width: str) -> str | None:
        """Or an entry that is shown in place."""
        if (found := _ADDRESS.fullmatch(address)) and (entry := self._entry_at(found)):
            return str(PageMarker(entry.key, words, self._heading(entry, found["anchor"] or ""), embed=True))
        uuid = None if address.startswith("data:") else _UUID.search(address)
        for key in (address, uuid[0] if uuid else "", "/".join(address.split("/")[-3:])):
            if key in self.export.pictures:
                # The editor gives a picture its file's name for words.
                return str(PictureMarker(key, "" if _UUID.match(words) else words, width))
        return self.export.inline_pictures.marker(address, words, width)


def is_private_attribute(entry: Entry, attribute: Row) -> bool:
    return attribute.is_secret or attribute.flag("is_hidden") or entry.entity.flag("is_attributes_private")


def _field(entry: Entry, options: dict[str, str]) -> str:
    name = options.get("field", "").lower().replace("gender", "sex")
    if name not in ("type", "title", "age", "sex", "pronouns", "date", "price", "size"):
        return ""
    return entry.outer.plain(name) or entry.entity.plain(name)
