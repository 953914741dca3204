"""Knowing a source, and each of its pages, when it comes again."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wiki.links import handle
from wiki.models import Note
from wiki.moving.markers import fill
from wiki.moving.shapes import Source, SourcePage
from wiki.shapes import Origin, OriginSource

# A page in which one of these has changed since its import has been edited here.
WORDING = (
    *("title", "kind", "summary", "text", "gm_note", "tags", "other_names", "properties"),
    *("opposition", "circumstances"),
)
# A shorter text may be the same on two pages by chance.
TELLING_LENGTH = 80
# What tells "Vault (2)" and "vault-2026-03" from "Vault".
_NOT_OF_THE_NAME = re.compile(r"\bcopy\b|[\W\d_]")
_WORD = re.compile(r"\w+")


def digest(value: object) -> str:
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:32]


def wording_of(note: Note) -> str:
    return digest([getattr(note, column) for column in WORDING])


def text_of(page: SourcePage) -> str:
    """Its links count by their words alone, so that it stays the same when their targets are moved."""
    return page.text and digest(_without_targets(page.text))


def _without_targets(text: str) -> str:
    return fill(text, page=lambda _: "", picture=lambda _: "")


def _name_of(typed: str) -> str:
    name = _NOT_OF_THE_NAME.sub("", typed.casefold())
    return name and digest(name)


@dataclass(frozen=True)
class Earlier:
    """A source, and the pages that it has brought so far, removed ones too.

    Each is under the digest of its key. For one that has been moved or renamed there, that is its new key.
    """

    source: OriginSource
    pages: dict[str, Note]


class Likeness(NamedTuple):
    """What a page is known by once its key has changed."""

    title: str
    text: str


def recognise(source: Source, imported: Iterable[Note], number: int, again: bool | None) -> Earlier:
    """The earlier import that this one updates, or else a new source with this number."""
    new: OriginSource = {
        "number": number,
        "format": source.format.value,
        "identity": source.identity and digest(source.identity),
        "name": _name_of(source.name),
    }
    by_number: dict[int, dict[str, Note]] = defaultdict(dict)
    for note in imported if again is not False else ():
        if origin_of(note)["source"]["format"] == new["format"]:
            by_number[origin_of(note)["source"]["number"]][origin_of(note)["key"]] = note
    by_key = {digest(page.key): page for page in source.pages}
    sent = {key: Likeness(handle(page.title), text_of(page)) for key, page in by_key.items()}
    best, most = Earlier(new, {}), (False, 0, 0)
    for pages in by_number.values():
        if all(note.gone for note in pages.values()):
            continue
        old = origin_of(next(iter(pages.values())))["source"]
        if _follow_its_folder(pages, source, old["name"]):
            old = old | {"name": new["name"]}
        _follow_moves(pages, sent, lambda likeness, _: likeness)
        shared = len(pages.keys() & sent.keys())
        rank = ((old["identity"], old["name"]) == (new["identity"], new["name"]), shared, old["number"])
        if shared and rank > most and (again or _is_the_same(old, new, pages, by_key)):
            best, most = Earlier(old, pages), rank
    _follow_moves(best.pages, sent, _by_its_text)
    _follow_moves(best.pages, sent, _by_its_title)
    return best


def origin_of(note: Note) -> Origin:
    assert note.origin
    return note.origin


def _by_its_text(likeness: Likeness, note: Note | None) -> object:
    """A short text will do for a hidden page, whose stale twin would be revealed without its new marks."""
    return likeness.text if note is None or len(note.text) >= TELLING_LENGTH or _is_unseen(note) else ""


def _by_its_title(likeness: Likeness, note: Note | None) -> object:
    """Only while no player sees it, as it may be another file, whose words were never meant for them."""
    return likeness.title if note is None or _is_unseen(note) else ""


def _is_unseen(note: Note) -> bool:
    return note.hidden and not note.known_to


def _follow_its_folder(pages: dict[str, Note], source: Source, name: str) -> bool:
    """A vault that had only one folder was taken to be that folder. Gives whether it has since got more."""
    if not name or any(digest(page.key) in pages for page in source.pages):
        return False
    had = set(pages)
    for page in source.pages:
        folder, _, rest = page.key.partition("/")
        if digest(rest) in pages and _name_of(folder) == name:
            pages[digest(page.key)] = pages.pop(digest(rest))
    return had != pages.keys()


def _follow_moves(
    pages: dict[str, Note], sent: dict[str, Likeness], sign: Callable[[Likeness, Note | None], object]
) -> None:
    """Give a page that is missing the key of a new one, if those two alone have the same sign."""
    if 2 * len(sent) <= len(pages):
        # Only a few files were sent again, so the others are not missing.
        return
    missing: dict[object, list[str]] = defaultdict(list)
    new: dict[object, list[str]] = defaultdict(list)
    for key in pages.keys() - sent.keys():
        note = pages[key]
        missing[sign(Likeness(note.handle, origin_of(note)["text"]), note)].append(key)
    for key in sent.keys() - pages.keys():
        new[sign(sent[key], None)].append(key)
    for shared in filter(None, missing.keys() & new.keys()):
        if len(missing[shared]) == len(new[shared]) == 1:
            pages[new[shared][0]] = pages.pop(missing[shared][0])


def _is_the_same(
    old: OriginSource, new: OriginSource, pages: dict[str, Note], sent: dict[str, SourcePage]
) -> bool:
    """A vault has no id and may be renamed, so its files must tell. Any two may have an Index."""
    shared = pages.keys() & sent.keys()
    alike = sum(_reads_alike(sent[key], pages[key]) for key in shared)
    fewer, more = sorted([len(sent), len(pages)])
    is_most_of_both, reads_alike = 2 * len(shared) > more, 2 * alike >= len(shared)
    if old["identity"] and new["identity"]:
        return old["identity"] == new["identity"] or (is_most_of_both and reads_alike)
    if reads_alike:
        return 2 * len(shared) >= fewer
    if old["name"] and new["name"] and old["name"] != new["name"]:
        return is_most_of_both and len(shared) > 2 and alike > 0
    return 2 * len(shared) > fewer


def _reads_alike(page: SourcePage, note: Note) -> bool:
    """It is as it was, or still has nine in ten of its words."""
    if not page.text or text_of(page) == origin_of(note)["text"]:
        return bool(page.text)
    had, has = (set(_WORD.findall(text)) for text in (note.text, _without_targets(page.text)))
    return 10 * len(had - has) < len(had)
