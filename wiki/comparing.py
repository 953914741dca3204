"""Two wordings of a text side by side: line by line, and within a changed line word by word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

# Matching can try every pair of pieces, or more. Past this many, a stretch shows as replaced whole.
MOST_PAIRS = 250_000
# Unchanged lines that are shown on each side of a change.
CONTEXT = 2
_WORD = re.compile(r"\w+|\s+|[^\w\s]")

Change = Literal["same", "removed", "added", "skipped"]


@dataclass(frozen=True)
class Piece:
    change: Change
    text: str


def compare(before: str, after: str) -> list[Piece]:
    return [piece for piece in _Comparison().of_texts(before, after) if piece.text]


class _Comparison:
    def __init__(self) -> None:
        self.pairs_left = MOST_PAIRS

    def of_texts(self, before: str, after: str) -> Iterator[Piece]:
        for old, new in self._stretches(before.splitlines(keepends=True), after.splitlines(keepends=True)):
            if old != new:
                yield from self._of_words("".join(old), "".join(new))
            elif len(old) > 2 * CONTEXT + 1:
                yield Piece("same", "".join(old[:CONTEXT]))
                yield Piece("skipped", f"{len(old) - 2 * CONTEXT:,} lines unchanged")
                yield Piece("same", "".join(old[-CONTEXT:]))
            else:
                yield Piece("same", "".join(old))

    def _of_words(self, before: str, after: str) -> Iterator[Piece]:
        for old, new in self._stretches(_WORD.findall(before), _WORD.findall(after)):
            if old == new:
                yield Piece("same", "".join(old))
            else:
                yield Piece("removed", "".join(old))
                yield Piece("added", "".join(new))

    def _stretches(self, old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
        """Both lists, cut into stretches that are by turns the same and different."""
        start = _shared_start(old, new)
        end = _shared_start(old[start:][::-1], new[start:][::-1])
        old_middle, new_middle = old[start : len(old) - end], new[start : len(new) - end]
        yield old[:start], new[:start]
        pairs = len(old_middle) * len(new_middle)
        if pairs > self.pairs_left:
            yield old_middle, new_middle
        else:
            self.pairs_left -= pairs
            matcher = SequenceMatcher(str.isspace, old_middle, new_middle)
            for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
                yield old_middle[old_from:old_to], new_middle[new_from:new_to]
        yield old[len(old) - end :], new[len(new) - end :]


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))
