"""One search over notes, Facts and the history."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaign.models import Entry, Member
from campaign.recording.history import list_history
from campaign.search import MOST_WORDS, fold
from campaign.web.fields import NoteText
from wiki.models import Note
from wiki.queries.notes import HEADING, list_notes
from world.models import Fact, FactStatus
from world.queries.facts import list_facts

MOST_OF_EACH = 20
AROUND = 70
# A long text is folded in stretches, which end between words if they can.
_STRETCH = re.compile(r".{1,500}\S{0,100}")
_MARKUP = re.compile(r"\[\[|\]\]|\*\*|^(?:#+|[-*>]) ", re.MULTILINE)


@dataclass(frozen=True)
class Excerpt:
    before: str
    match: str = ""
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.match + self.after


@dataclass(frozen=True)
class NoteHit:
    note: Note
    excerpt: Excerpt


@dataclass(frozen=True)
class Found:
    notes: list[NoteHit] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    history: list[Entry] = field(default_factory=list)
    # The kinds that have more hits than are given.
    more: list[str] = field(default_factory=list)


def search_campaign(member: Member, *, q: str = "") -> Found:
    """Search notes, Facts and the history. Gives 20 of each: their own lists take `q` too, and page on."""
    words = fold(q).split()[:MOST_WORDS]
    if not words:
        return Found()
    headings = sorted(
        list_notes(member, q=q).only(*HEADING),
        key=lambda note: (-sum(word in note.handle for word in words), len(note.title)),
    )
    facts = list(list_facts(member, q=q).exclude(status=FactStatus.WITHDRAWN).reverse()[: MOST_OF_EACH + 1])
    history = list(list_history(member, q=q)[: MOST_OF_EACH + 1])
    best = [note.id for note in headings[:MOST_OF_EACH]]
    notes = sorted(list_notes(member).filter(pk__in=best), key=lambda note: best.index(note.id))
    counts = {"notes": len(headings), "facts": len(facts), "history": len(history)}
    return Found(
        [NoteHit(note, excerpt(_readable(member, note), words)) for note in notes],
        facts[:MOST_OF_EACH],
        history[:MOST_OF_EACH],
        [kind for kind, count in counts.items() if count > MOST_OF_EACH],
    )


def _readable(member: Member, note: Note) -> str:
    return f"{note.text}\n{note.gm_note}" if member.is_gm else note.text


def excerpt(text: str, words: list[str]) -> Excerpt:
    """The text around the first of these folded words that it holds, or else its beginning."""
    text = " ".join(_MARKUP.sub("", text).split())
    stretches = list(_stretches(text))
    folded = "".join(stretch for _, stretch in stretches)
    word = next((word for word in words if word in folded), None)
    if word is None:
        return Excerpt(_beginning(text, 2 * AROUND))
    found = folded.index(word)
    start, end = _typed_place(stretches, found), _typed_place(stretches, found + len(word))
    return Excerpt(_ending(text[:start], AROUND), text[start:end], _beginning(text[end:], AROUND))


def _stretches(text: str) -> Iterator[tuple[str, str]]:
    """Each as typed and as folded. Some letters fold to 18, so it stops at a length that no real page has."""
    length = 0
    for typed in _STRETCH.findall(text):
        folded = fold(typed)
        yield typed, folded
        length += len(folded)
        if length > 3 * NoteText.longest:
            return


def _typed_place(stretches: list[tuple[str, str]], place: int) -> int:
    """Folding changes lengths (ß is ss), so find a place of the folded text in the text as it was typed."""
    passed = 0
    for typed, folded in stretches:
        if place <= len(folded):
            break
        passed += len(typed)
        place -= len(folded)
    return passed + bisect_left(range(len(typed)), place, key=lambda length: len(fold(typed[:length])))


def _beginning(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _ending(text: str, length: int) -> str:
    return text if len(text) <= length else f"…{text[-length:]}"
