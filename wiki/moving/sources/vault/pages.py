"""One Markdown file becomes a page. Vaults follow no one convention, so much of this is a careful guess."""

import re
from dataclasses import replace

from wiki.moving import seal
from wiki.moving.markdown import KEPT, rewrite
from wiki.moving.shapes import SourcePage, SourceProperty
from wiki.moving.sources.vault.exported import page_from_own_keys, with_passages
from wiki.moving.sources.vault.forms import in_our_forms
from wiki.moving.sources.vault.front_matter import (
    NO,
    YES,
    Entries,
    FrontMatter,
    Pairs,
    Value,
    as_line,
    as_lines,
)
from wiki.moving.sources.vault.links import Linker, key_of, title_of
from wiki.moving.sources.vault.secrets import FOR_THE_GM, GMS_PROPERTY, split_vault_secrets

# The words of a `type`, a tag or a folder that tell a page's kind.
KINDS = {
    "person": "person people npc npcs character characters pc",
    "place": "place places location locations settlement city town village region",
    "faction": "faction factions organization organizations organisation organisations",
    "item": "item items artifact artefact",
    "lore": "lore",
    "thread": "thread threads quest quests",
    "other": "",
}
_KIND_OF = {word: kind for kind, words in KINDS.items() for word in words.split()}
_TAGS, _NAMES = ("tags", "tag"), ("aliases", "alias")
_SUMMARY = ("summary", "description", "synopsis")
_MAIN_PICTURE = ("image", "img", "cover", "portrait", "banner")
_HIDES, _SHOWS = ("draft", "hidden"), ("publish", "published", "dg-publish")
_INLINE_TAG = re.compile(rf"{KEPT}|\[\[[^\[\]\n]*+\]\]|(?<!\S)#(?P<tag>[\w/-]{{1,100}}+)")
_BETWEEN_TAGS = re.compile(r",| (?=#)")
# A comma inside a link does not end a name.
_BETWEEN_NAMES = re.compile(r",(?![^\[\]]{0,200}+\]\])")
# What puts folders in order, as in "02 - People".
_ORDERING = re.compile(r"^[\W\d_]+")
_MAY_HOLD_A_SECRET = re.compile(r"%%|\[!|[<:\n]")


class PageReader:
    """Each step takes the keys of the front matter that it knows, and those that are left are properties."""

    def __init__(self, path: str, front: FrontMatter, linker: Linker) -> None:
        self._path, self._front, self._linker = path, front, linker
        self._entries = list(front.entries)
        self._was_exported = any(name == seal.SEAL for name, _ in front.entries)
        self._passages: list[str] = []

    def read(self) -> SourcePage:
        path, linker = self._path, self._linker
        page = SourcePage(key=key_of(path), title=title_of(path))
        if self._was_exported:
            page = page_from_own_keys(path, dict(self._take(*seal.ONLY_OURS)), linker)
        text, self._passages = split_vault_secrets(in_our_forms(self._front.body, linker))
        self._passages += self._front.comments
        is_flagged = self._take_flags()
        self._entries = self._without_secrets(self._entries)
        tags = [tag.lstrip("# ") for tag in self._take_names(_TAGS, _BETWEEN_TAGS)] + _inline_tags(text)
        page = replace(
            page,
            private=is_flagged or self._is_marked(tags),
            tags=list(filter(None, tags)),
            kind=self._take_kind(tags),
            other_names=self._take_names(_NAMES, _BETWEEN_NAMES),
            summary=self._take_summary(),
            main_picture=self._take_main_picture(),
            text=linker.text(text, path),
        )
        page = replace(page, properties=self._properties())
        return with_passages(page, [linker.text(passage, path) for passage in self._passages])

    def _take(self, *names: str) -> Entries:
        taken = [entry for entry in self._entries if entry[0].lower() in names]
        self._entries = [entry for entry in self._entries if entry[0].lower() not in names]
        return taken

    def _candidates(self, *names: str) -> Entries:
        """In the order of `names`."""
        return [entry for name in names for entry in self._entries if entry[0].lower() == name]

    def _take_flags(self) -> bool:
        """Whether `draft: true`, `publish: false` or their like hide the page."""
        hides, kept = False, []
        for name, value in self._entries:
            line = as_line(value)
            is_answer = YES.match(line) or NO.match(line)
            if is_answer and name.lower() in _SHOWS:
                hides |= bool(NO.match(line))
            elif is_answer and (name.lower() in _HIDES or FOR_THE_GM.fullmatch(name)):
                hides |= bool(YES.match(line))
            else:
                hides |= name.lower() == "visibility" and bool(FOR_THE_GM.fullmatch(line))
                kept.append((name, value))
        self._entries = kept
        return hides

    def _is_marked(self, tags: list[str]) -> bool:
        """By a tag, though it be in a comment, or by the name of its file or of a folder."""
        tags = tags + _inline_tags("\n\n".join(self._passages))
        for name, value in self._front.entries:
            # To Obsidian, `tags: npc secret` was two.
            if name.lower() in _TAGS and isinstance(value, str) and "," not in value:
                tags += value.split()
        marks = [part for tag in tags for part in tag.split("/")]
        places = [] if self._was_exported else [*self._path.split("/")[:-1], title_of(self._path)]
        return any(FOR_THE_GM.fullmatch(name.strip("_ ")) for name in marks + places)

    def _without_secrets(self, entries: Entries, *, nested: bool = False) -> Entries:
        public = []
        for name, value in entries:
            if nested and _is_the_gms(name):
                self._passages.append(f"{name}: {as_line(value)}")
                continue
            first = len(self._passages)
            rest = value if _is_the_gms(name) else self._public(value)
            if self._passages[first:] and not as_line(rest):
                # All of it was secret, and its name could give that away.
                self._passages[first] = f"{name}: {self._passages[first]}"
            else:
                public.append((name, rest))
        return public

    def _public(self, value: Value) -> Value:
        if isinstance(value, Pairs):
            return Pairs(self._without_secrets(value.items, nested=True))
        if isinstance(value, list):
            return [self._public(each) for each in value]
        if not _MAY_HOLD_A_SECRET.search(value):
            return value
        public, passages = split_vault_secrets(value)
        self._passages += passages
        return public

    def _take_names(self, keys: tuple[str, ...], between: re.Pattern[str]) -> list[str]:
        """From a list, or from one string with commas."""
        names: list[str] = []
        for _, value in self._take(*keys):
            names += as_lines(value) if isinstance(value, list) else between.split(as_line(value))
        return list(filter(None, map(str.strip, names)))

    def _take_kind(self, tags: list[str]) -> str:
        """A `type` such as "city" says more than the kind, and so is a property too."""
        for entry in self._candidates("kind", "type"):
            for word in map(str.lower, as_lines(entry[1])):
                if word in KINDS and isinstance(entry[1], str):
                    self._entries.remove(entry)
                    return word
                if word in _KIND_OF:
                    return _KIND_OF[word]
        words = [part for tag in tags for part in tag.lower().split("/")]
        # Then its folders, from the inside out. The note of the folder "People" is no person.
        folders = self._path.lower().split("/")[-2::-1]
        words += [_ORDERING.sub("", name) for name in folders if name != title_of(self._path).lower()]
        return next((_KIND_OF[word] for word in words if word in _KIND_OF), "other")

    def _take_summary(self) -> str:
        self._entries = [entry for entry in self._entries if entry[0].lower() not in _SUMMARY or entry[1]]
        for entry in self._candidates(*_SUMMARY)[:1]:
            self._entries.remove(entry)
            return self._linker.line(as_line(entry[1]), self._path)
        return ""

    def _take_main_picture(self) -> str | None:
        for entry in self._candidates(*_MAIN_PICTURE):
            if picture := self._linker.picture(as_line(entry[1]), self._path):
                self._entries.remove(entry)
                return picture
        return None

    def _properties(self) -> list[SourceProperty]:
        return [
            SourceProperty(name, self._linker.line(as_line(value), self._path), _is_the_gms(name))
            for name, value in self._entries
            # A template leaves many a key empty, and an empty secret is of no use.
            if as_line(value) or (name and not FOR_THE_GM.fullmatch(name))
        ]


def _is_the_gms(key: str) -> bool:
    return bool(GMS_PROPERTY.match(key)) or "%%" in key


def _inline_tags(text: str) -> list[str]:
    if "#" not in text:
        return []
    prose = rewrite(text, str, lambda label, block: "")
    tags = [found["tag"] for found in _INLINE_TAG.finditer(prose)]
    return [tag for tag in tags if tag and any(map(str.isalpha, tag))]
