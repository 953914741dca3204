"""Links and pictures on their way in.

Only a reader knows where a link led, and only the importer knows what its target will be called. So a reader
puts `str(PageMarker(...))` in a text, and the importer calls `fill`. A marker is a run of letters and digits
between two characters that Unicode keeps for such use, so no converter escapes it and no split cuts it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wiki.links import handle, spelled

_MARKER = re.compile("\ufdd0([LEP])((?:[0-9a-f]{2})*+)x((?:[0-9a-f]{2})*+)x((?:[0-9a-f]{2})*+)\ufdd1")
_BREAKS_A_LINK = re.compile(r"[\[\]`]|\\$|%(?=%)")
# With a target, it must fit in `wiki.links.LINK`.
LONGEST_WORDS = 250


@dataclass(frozen=True)
class PageMarker:
    key: str
    # What the source showed, as plain text. Without any, the link shows its page's title.
    words: str = ""
    # A heading's words, or a block's `^name`.
    heading: str = ""
    embed: bool = False

    def __str__(self) -> str:
        return _packed("E" if self.embed else "L", self.key, self.words, self.heading)

    def written(self, target: str) -> str:
        """`target` is what reaches the page from between brackets, as `Finder.link_text` gives it."""
        words = " ".join(self.words.split())
        if not self.heading and handle(words) == handle(target) and spelled(words) in (words, target):
            return f"{'!' * self.embed}[[{spelled(words)}]]"
        return self.in_full(target)

    def in_full(self, target: str) -> str:
        """With its words, even where they would do as the target."""
        words, rest = _fitted(self.words)
        heading = f"#{spelled(self.heading)[:200]}" if self.heading else ""
        return f"{'!' * self.embed}[[{target}{heading}{'|' * bool(words)}{words}]]{rest}"


@dataclass(frozen=True)
class PictureMarker:
    key: str
    words: str = ""
    # "200" or "100x145".
    size: str = ""

    def __str__(self) -> str:
        return _packed("P", self.key, self.words, self.size)

    def written(self, name: str) -> str:
        words, rest = _fitted(self.words)
        return f"![[{'|'.join(filter(None, [name, words, self.size]))}]]{rest}"


Marker = PageMarker | PictureMarker


def markers_in(text: str) -> Iterator[Marker]:
    return map(_unpacked, _MARKER.finditer(text))


def rewritten(text: str, written: Callable[[Marker], str]) -> str:
    return _MARKER.sub(lambda found: written(_unpacked(found)), text)


def fill(text: str, page: Callable[[str], str], picture: Callable[[str], str]) -> str:
    """Write each marker as `[[...]]`. The functions give, by key, a page's target and a picture's name."""

    def written(found: re.Match[str]) -> str:
        marker = _unpacked(found)
        return marker.written(page(marker.key) if isinstance(marker, PageMarker) else picture(marker.key))

    return _MARKER.sub(written, text)


def _fitted(words: str) -> tuple[str, str]:
    """The words that a link can hold, and those that must follow it."""
    words = " ".join(words.split())
    cut = len(words) if len(words) <= LONGEST_WORDS else max(words.rfind(" ", 0, LONGEST_WORDS), 0)
    return _BREAKS_A_LINK.sub(lambda sign: spelled(sign[0]).replace("%", "％"), words[:cut]), words[cut:]


def _packed(letter: str, *parts: str) -> str:
    return f"\ufdd0{letter}{'x'.join(part.encode(errors='replace').hex() for part in parts)}\ufdd1"


def _unpacked(found: re.Match[str]) -> Marker:
    key, words, last = (bytes.fromhex(part).decode(errors="replace") for part in found.groups()[1:])
    return (
        PictureMarker(key, words, last) if found[1] == "P" else PageMarker(key, words, last, found[1] == "E")
    )
