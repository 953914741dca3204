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


def digest(value: object) -> str:
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:32]


def wording_of(note: Note) -> str:
    return digest([getattr(note, column) for column in WORDING])


def text_of(page: SourcePage) -> str:
    """Its links count by their words alone, so that it stays the same when their targets are moved."""
    return page.text and digest(fill(page.text, page=lambda _: "", picture=lambda _: ""))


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
    name = _NOT_OF_THE_NAME.sub("", source.name.casefold())
    new: OriginSource = {
        "number": number,
        "format": source.format.value,
        "identity": source.identity and digest(source.identity),
        "name": name and digest(name),
    }
    by_number: dict[int, dict[str, Note]] = defaultdict(dict)
    for note in imported if again is not False else ():
        if origin_of(note)["source"]["format"] == new["format"]:
            by_number[origin_of(note)["source"]["number"]][origin_of(note)["key"]] = note
    sent = {digest(page.key): Likeness(handle(page.title), text_of(page)) for page in source.pages}
    best, most = Earlier(new, {}), (False, 0, 0)
    for pages in by_number.values():
        if all(note.gone for note in pages.values()):
            continue
        _follow_moves(pages, sent, lambda likeness, _: likeness)
        old = origin_of(next(iter(pages.values())))["source"]
        shared = len(pages.keys() & sent.keys())
        rank = ((old["identity"], old["name"]) == (new["identity"], new["name"]), shared, old["number"])
        if shared and rank > most and (again or _is_the_same(old, new, pages, sent)):
            best, most = Earlier(old, pages), rank
    _follow_moves(best.pages, sent, _by_its_text)
    _follow_moves(best.pages, sent, _by_its_title)
    return best


def origin_of(note: Note) -> Origin:
    assert note.origin
    return note.origin


def _by_its_text(likeness: Likeness, note: Note | None) -> object:
    return likeness.text if note is None or len(note.text) >= TELLING_LENGTH else ""


def _by_its_title(likeness: Likeness, note: Note | None) -> object:
    """Only while no player sees it, as it may be another file, whose words were never meant for them."""
    return likeness.title if note is None or (note.hidden and not note.known_to) else ""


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
    old: OriginSource, new: OriginSource, pages: dict[str, Note], sent: dict[str, Likeness]
) -> bool:
    """A vault has no id and may be renamed, so its files must tell. Any two may have an Index."""
    shared = pages.keys() & sent.keys()
    unchanged = sum(
        bool(sent[key].text) and sent[key].text == origin_of(pages[key])["text"] for key in shared
    )
    fewer, more = sorted([len(sent), len(pages)])
    is_most_of_both, reads_alike = 2 * len(shared) > more, 2 * unchanged >= len(shared)
    if old["identity"] and new["identity"]:
        return old["identity"] == new["identity"] or (is_most_of_both and reads_alike)
    if reads_alike:
        return 2 * len(shared) >= fewer
    if old["name"] and new["name"] and old["name"] != new["name"]:
        return is_most_of_both and len(shared) > 2 and unchanged > 0
    return 2 * len(shared) > fewer
