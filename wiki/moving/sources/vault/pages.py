"""One Markdown file becomes a page."""

import re
from dataclasses import dataclass, field, replace

from wiki.links import handle
from wiki.moving import seal
from wiki.moving.export.names import file_stem
from wiki.moving.markdown import KEPT, rewrite
from wiki.moving.shapes import SourcePage, SourceProperty, SourceSecret
from wiki.moving.sources.vault.front_matter import FrontMatter, Value, as_data, as_line
from wiki.moving.sources.vault.links import Linker, key_of, title_of
from wiki.moving.sources.vault.secrets import FOR_THE_GM, split_vault_secrets
from wiki.moving.terms import circumstances_from, opposition_from

# The words of a `type` or a tag that tell a page's kind.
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
_YES = re.compile(r"(?:true|yes|on|1)(?:$| #)", re.IGNORECASE)
_NO = re.compile(r"(?:false|no|off|0)(?:$| #)", re.IGNORECASE)
_HIDES, _SHOWS = ("draft", "hidden"), ("publish", "published", "dg-publish")
_MAIN_PICTURE = ("image", "img", "cover", "portrait", "banner")
_INLINE_TAG = re.compile(rf"{KEPT}|\[\[[^\[\]\n]*+\]\]|(?<!\S)#(?P<tag>[\w/-]{{1,100}}+)")
_BETWEEN_TAGS = re.compile(r",| (?=#)")
# A comma inside a link does not end a name.
_BETWEEN_NAMES = re.compile(r",(?![^\[\]]{0,200}+\]\])")


@dataclass
class PageReader:
    path: str
    linker: Linker
    front: FrontMatter
    # How many callouts end the page, if it is just as it was exported.
    sealed: int | None
    entries: list[tuple[str, Value]] = field(init=False)
    passages: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.entries, self.passages = list(self.front.entries), []

    @property
    def exact(self) -> bool:
        return self.sealed is not None

    def read(self) -> SourcePage:
        """Each step takes the keys that it knows, and those that are left are properties."""
        was_exported = bool(self._take(seal.SEAL))
        text = self._text()
        tags = self._names("tags", "tag", between=_BETWEEN_TAGS) + ([] if self.exact else _inline_tags(text))
        tags = _distinct([tag if self.exact else tag.lstrip("# ") for tag in tags])
        page = SourcePage(key=key_of(self.path), title=title_of(self.path), tags=tags)
        page = self._with_own_keys(page) if was_exported else page
        page = replace(
            page,
            private=self._is_private(tags, was_exported),
            kind=self._kind(tags),
            other_names=_distinct(self._names("aliases", "alias", between=_BETWEEN_NAMES)),
            summary=self._summary(),
            main_picture=self._main_picture(),
            text=self._linked(text),
        )
        page = replace(page, properties=self._properties())
        return self._with_secrets(page)

    def _take(self, *names: str) -> list[Value]:
        taken = [value for name, value in self.entries if self._is_one_of(name, names)]
        self.entries = [entry for entry in self.entries if not self._is_one_of(entry[0], names)]
        return taken

    def _is_one_of(self, name: str, names: tuple[str, ...]) -> bool:
        return name in names and name in seal.OWN_KEYS if self.exact else name.lower() in names

    def _peek(self, *names: str) -> list[tuple[str, str]]:
        """In the order of `names`."""
        found = [(name, as_line(value)) for name, value in self.entries if self._is_one_of(name, names)]
        return sorted(found, key=lambda entry: names.index(entry[0].lower()))

    def _drop(self, name: str, line: str) -> None:
        self.entries = [entry for entry in self.entries if entry[0] != name or as_line(entry[1]) != line]

    def _public(self, text: str) -> str:
        public, passages = (text, []) if self.exact else split_vault_secrets(text)
        self.passages += passages
        return public

    def _public_line(self, line: str) -> str:
        return self._public(line) if "%%" in line or "[!" in line or "<!--" in line else line

    def _linked(self, text: str) -> str:
        return self.linker.text(text, self.path, exact=self.exact)

    def _text(self) -> str:
        if self.sealed is None:
            text = self._public(self.front.body)
            self.passages += self.front.comments
            return text
        text, *callouts = self.front.body.removesuffix("\n").rsplit("\n\n", self.sealed)
        for callout in callouts:
            first, *lines = (line[2:] for line in callout.split("\n"))
            self.passages.append("\n".join([first.partition("]")[2].strip(), *lines]))
        return text

    def _names(self, *keys: str, between: re.Pattern[str]) -> list[str]:
        """From a list, or from one string with commas."""
        names = []
        for value in self._take(*keys):
            if isinstance(value, list):
                names += [self._public_line(as_line(each)) for each in value]
            else:
                names += between.split(self._public_line(as_line(value)))
        return [name.strip() for name in names]

    def _is_private(self, tags: list[str], was_exported: bool) -> bool:
        if self.exact:
            return bool(self._take("private"))
        hides, kept = False, []
        for name, value in self.entries:
            is_yes, is_no = (bool(answer.match(as_line(value))) for answer in (_YES, _NO))
            if (is_yes or is_no) and name.lower() in _SHOWS:
                hides |= is_no
            elif (is_yes or is_no) and (name.lower() in _HIDES or FOR_THE_GM.fullmatch(name)):
                hides |= is_yes
            else:
                kept.append((name, value))
        self.entries = kept
        # A tag in a comment is not shown, but it still marks the page.
        marks = [part for tag in tags + _inline_tags("\n\n".join(self.passages)) for part in tag.split("/")]
        places = [] if was_exported else [*self.path.split("/")[:-1], title_of(self.path)]
        return hides or any(FOR_THE_GM.fullmatch(name.strip("_ ")) for name in marks + places)

    def _kind(self, tags: list[str]) -> str:
        for name, line in self._peek("kind", "type"):
            if line.lower() in KINDS:
                self._drop(name, line)
                return line.lower()
            if line.lower() in _KIND_OF:
                return _KIND_OF[line.lower()]
        words = [part for tag in tags for part in tag.lower().split("/")]
        return next((_KIND_OF[word] for word in words if word in _KIND_OF), "other")

    def _summary(self) -> str:
        for name, line in self._peek("summary", "description"):
            self._drop(name, line)
            if line:
                return self.linker.line(self._public_line(line), self.path)
        return ""

    def _main_picture(self) -> str | None:
        for name, line in self._peek(*_MAIN_PICTURE):
            if picture := self.linker.picture(line, self.path):
                self._drop(name, line)
                return picture
        return None

    def _with_own_keys(self, page: SourcePage) -> SourcePage:
        """What only an export of ours says."""
        titles = [title for title in self._take("title") if isinstance(title, str) and title.strip()]
        # Otherwise the file has been renamed since.
        if titles and handle(file_stem(titles[0])) in (
            handle(page.title),
            handle(seal.NUMBERED.sub("", page.title)),
        ):
            page = replace(page, title=titles[0])
        parents = [self.linker.page(as_line(each), self.path) for each in self._take("parent")]
        listed = [
            as_line(each) for value in self._take("pictures") if isinstance(value, list) for each in value
        ]
        pictures = [self.linker.picture(each, self.path, each.partition("|")[2][:-2]) for each in listed]
        for name, value in self.front.entries:
            if name == "opposition" and (opposition := opposition_from(as_data(value))):
                page = replace(page, opposition=opposition)
            elif name == "circumstances" and (circumstances := circumstances_from(as_data(value))):
                page = replace(page, circumstances=circumstances)
            elif name in ("opposition", "circumstances"):
                self.passages.append(f"{name}: {as_line(value)}")
        self._take("opposition", "circumstances")
        return replace(
            page,
            parent=parents[0] if parents else None,
            pictures=list(filter(None, pictures)),
            locked=bool(_YES.match(as_line(self._take("locked")))),
            resolved=bool(_YES.match(as_line(self._take("resolved")))),
        )

    def _properties(self) -> list[SourceProperty]:
        properties = []
        for name, value in self.entries:
            line = as_line(value)
            private = not self.exact and bool(FOR_THE_GM.fullmatch(name) or "%%" in name)
            shown = self.linker.line(line if private else self._public_line(line), self.path)
            # If all of its value was a secret, its name could give that away.
            if line and not shown:
                self.passages[-1:] = [f"{name}: {''.join(self.passages[-1:])}"]
            elif name or shown:
                name = seal.NUMBERED.sub("", name) if self.exact else name
                properties.append(SourceProperty(name or "Note", shown, private))
        return properties

    def _with_secrets(self, page: SourcePage) -> SourcePage:
        notes, secrets = [], []
        for passage in self.passages:
            title, _, rest = passage.partition("\n")
            if title == seal.RUNNING_NOTES and rest:
                notes.append(self._linked(rest))
            elif title in (seal.TOLD, "") and rest:
                secrets.append(SourceSecret(self._linked(rest), told=title == seal.TOLD))
            else:
                secrets.append(SourceSecret(self._linked(passage)))
        return replace(page, gm_note="\n\n".join(notes), secrets=secrets)


def _inline_tags(text: str) -> list[str]:
    if "#" not in text:
        return []
    prose = rewrite(text, str, lambda label, block: "")
    tags = [found["tag"] for found in _INLINE_TAG.finditer(prose)]
    return [tag for tag in tags if tag and any(map(str.isalpha, tag))]


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, str] = {}
    for name in filter(None, names):
        distinct.setdefault(handle(name), name)
    return list(distinct.values())
