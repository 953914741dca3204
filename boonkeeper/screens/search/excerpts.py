"""A line of a longer text, around what was searched for and without its markup."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from campaign.search import searchable
from campaign.web.fields import NoteText
from wiki.text.parsing import plain_words

AROUND = 70
# Only one stretch of a long text is parsed. It ends with a paragraph if it can, or else a line or a word.
_STRETCH = re.compile(r".{1,1500}\Z|.{1,1500}\n\n|.{1,1500}\n|.{1,1500}\s|.{1,1500}", re.DOTALL)
# What is left of a link, an emphasis or a table that began in another stretch.
_CUT_MARKUP = re.compile(r"!?\[\[|\]\]|\*\*|\|")
# Some letters fold to 18, so the search stops at a length that no real page has.
MOST_SEARCHED = 3 * NoteText.longest


@dataclass(frozen=True)
class Excerpt:
    before: str
    match: str = ""
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.match + self.after


def excerpt(text: str, terms: list[str]) -> Excerpt:
    """The words around the first of these searchable terms that the text holds, or else its beginning."""
    stretch = _stretch_with(text, terms)
    words = plain_words(stretch)
    if stretch != text:
        words = _CUT_MARKUP.sub(" ", words)
    words = " ".join(words.split())
    folded = searchable(words)
    term = next((term for term in terms if term in folded), None)
    if term is None:
        return Excerpt(_beginning(words, 2 * AROUND))
    found = folded.index(term)
    start, end = _typed_length(words, found + 1) - 1, _typed_length(words, found + len(term))
    return Excerpt(_ending(words[:start], AROUND), words[start:end], _beginning(words[end:], AROUND))


def _stretch_with(text: str, terms: list[str]) -> str:
    stretches, searched = _STRETCH.findall(text), 0
    for stretch in stretches:
        folded = searchable(stretch)
        if any(term in folded for term in terms):
            return stretch
        searched += len(folded)
        if searched > MOST_SEARCHED:
            break
    return stretches[0] if stretches else ""


def _typed_length(text: str, folded_length: int) -> int:
    """Folding changes lengths (ß is ss), so find how much of the typed text makes so much folded text."""
    return bisect_left(range(len(text)), folded_length, key=lambda length: len(searchable(text[:length])))


def _beginning(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0] or text[:length]}…"


def _ending(text: str, length: int) -> str:
    return text if len(text) <= length else f"…{text[-length:].split(' ', 1)[-1] or text[-length:]}"
