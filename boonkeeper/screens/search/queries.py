"""One search over notes, Facts and the history."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from campaign.models import Entry, Member
from campaign.recording.history import list_history
from campaign.search import MOST_WORDS, fold
from wiki.models import Note
from wiki.queries.notes import HEADING, list_notes
from world.models import Fact, FactStatus
from world.queries.facts import list_facts

MOST_OF_EACH = 20
AROUND = 70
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
    folded = fold(text)
    word = next((word for word in words if word in folded), None)
    if word is None:
        return Excerpt(_beginning(text, 2 * AROUND))
    start = end = folded.index(word)
    end += len(word)
    if not text.isascii():
        # Folding changes lengths (ß is ss), so find the same places in the text as it was typed.
        start, end = (
            bisect_left(range(len(text)), at, key=lambda n: len(fold(text[:n]))) for at in (start, end)
        )
    return Excerpt(_ending(text[:start], AROUND), text[start:end], _beginning(text[end:], AROUND))


def _beginning(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _ending(text: str, length: int) -> str:
    return text if len(text) <= length else f"…{text[-length:]}"
