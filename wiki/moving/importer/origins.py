"""Knowing a source, and each of its pages, when it comes again."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wiki.models import Note
from wiki.moving.shapes import Source, SourcePage
from wiki.shapes import Origin, OriginSource

# A page in which one of these has changed since its import has been edited here.
WORDING = (
    *("title", "kind", "summary", "text", "gm_note", "tags", "other_names", "properties"),
    *("opposition", "circumstances"),
)
# What tells "Vault (2)" and "vault-2026-03" from "Vault".
_NOT_OF_THE_NAME = re.compile(r"\bcopy\b|[\W\d_]")


def digest(value: object) -> str:
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:32]


def wording_of(note: Note) -> str:
    return digest([getattr(note, column) for column in WORDING])


@dataclass(frozen=True)
class Earlier:
    """A source, and the pages that it has brought so far by the digest of their keys, removed ones too."""

    source: OriginSource
    pages: dict[str, Note]


def recognise(source: Source, imported: Iterable[Note], number: int, again: bool | None) -> Earlier:
    """The earlier import that this one updates, or else a new source with this number."""
    name = _NOT_OF_THE_NAME.sub("", source.name.casefold())
    new: OriginSource = {
        "number": number,
        "format": source.format.value,
        "identity": source.identity and digest(source.identity),
        "name": name and digest(name),
    }
    by_number: dict[int, list[tuple[Origin, Note]]] = defaultdict(list)
    for note in imported:
        if note.origin and note.origin["source"]["format"] == new["format"] and again is not False:
            by_number[note.origin["source"]["number"]].append((note.origin, note))
    texts = {digest(page.key): text_of(page) for page in source.pages}
    best, most = Earlier(new, {}), (False, 0, 0)
    for pages in by_number.values():
        origins = [origin for origin, _ in pages]
        old = origins[0]["source"]
        shared = sum(origin["key"] in texts for origin in origins)
        same_name = (old["identity"], old["name"]) == (new["identity"], new["name"])
        likeness = (same_name, shared, old["number"])
        if shared and likeness > most and (again or _is_the_same(new, texts, origins)):
            best, most = Earlier(old, {origin["key"]: note for origin, note in pages}), likeness
    return best


def text_of(page: SourcePage) -> str:
    return page.text and digest(page.text)


def _is_the_same(new: OriginSource, texts: dict[str, str], origins: Sequence[Origin]) -> bool:
    """A folder of Markdown has no id and may be renamed, so its files must tell. Any two may have an Index."""
    old = origins[0]["source"]
    shared = [origin for origin in origins if origin["key"] in texts]
    unchanged = sum(bool(origin["text"]) and origin["text"] == texts[origin["key"]] for origin in shared)
    fewer, more = sorted([len(texts), len(origins)])
    is_most_of_both, reads_alike = 2 * len(shared) > more, 2 * unchanged >= len(shared)
    if old["identity"] and new["identity"]:
        return old["identity"] == new["identity"] or (is_most_of_both and reads_alike)
    if reads_alike:
        return 2 * len(shared) >= fewer
    if old["name"] and new["name"] and old["name"] != new["name"]:
        return is_most_of_both and len(shared) > 2
    return 2 * len(shared) > fewer
