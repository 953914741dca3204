"""Finding the links in a Markdown text, to write them another way and leave all else as it was typed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from wiki.links import LINK
from wiki.text.allowance import TooCostly
from wiki.text.parsing import blocks_of

# A pattern that begins with this passes over escaped signs and code, which it finds as the group `kept`.
KEPT = r"(?P<kept>\\[\\`\[!<#]|(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`))"
_ADDRESS = r"<(?P<bracketed>[^<>\n]{1,1000}+)>|(?P<address>(?:[^\s()]|\([^\s()]{0,200}+\)){1,1000}+)"
_LINKS = re.compile(
    rf"{KEPT}|(?P<embed>!?)(?:(?P<double>{LINK.pattern})"
    rf'|\[(?P<words>[^\[\]]{{0,1000}}+)\]\((?:{_ADDRESS})(?: "(?P<title>[^"\n]{{0,500}}+)")?\))'
)
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//|\?", re.IGNORECASE)
_EMPHASIS = re.compile(r"[*`]|~~|==|\b_|_\b")
_FENCE = re.compile(r" {0,3}(`{3,}+|~{3,}+)([^`]*+)")
# Nested lists are passed over, or most pages would need a parse.
_INDENTED_LINK = re.compile(r"^(?=[ >]{0,20}(?: {4}|\t))[ \t>]++(?![-*+] |\d++\. )[^\[\n]*+\[", re.MULTILINE)
_PLACES_OF_A_LIST = re.compile(r"^[ \t>]*in[ \t]*:.*", re.IGNORECASE | re.MULTILINE)


class Fence(NamedTuple):
    """A block of code, with the lines from `start` up to `end`."""

    label: str
    start: int
    end: int
    closed: bool


@dataclass(frozen=True)
class TypedLink:
    target: str
    # For a picture, also its size.
    words: str
    embed: bool
    # It was written [words](address).
    by_address: bool = False


def with_plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def fences_in(text: str, *, indented: bool = False) -> list[Fence]:
    """With `indented`, also the code that is only indented, if it may hold a link."""
    kinds = ["fence"] if "```" in text or "~~~" in text else []
    kinds += ["code_block"] if indented and _INDENTED_LINK.search(text) else []
    try:
        tokens = blocks_of(f"{text}\n") if kinds else []
    except TooCostly:
        return list(_fences_by_line(text.split("\n")))
    spans = [(token, token.map[0], token.map[1]) for token in tokens if token.type in kinds and token.map]
    return [
        Fence(token.info.strip(), start, end, token.content.count("\n") == end - start - 2)
        for token, start, end in spans
    ]


def _fences_by_line(lines: list[str]) -> Iterator[Fence]:
    """For a text that is too long to parse. It finds those that are in no quote or list."""
    opening, start = None, 0
    for number, line in enumerate(lines):
        fence = _FENCE.fullmatch(line)
        if fence and not opening:
            opening, start = fence, number
        elif fence and opening and fence[1].startswith(opening[1]) and not fence[2].strip():
            yield Fence(opening[2].strip(), start, number + 1, closed=True)
            opening = None
    if opening:
        yield Fence(opening[2].strip(), start, len(lines), closed=False)


def rewrite(
    text: str,
    prose: Callable[[str], str],
    code: Callable[[str, str], str] | None = None,
    *,
    indented: bool = False,
) -> str:
    """`prose` changes each run of lines outside code. `code` gets each block of code, after its label."""
    lines, pieces, done = text.split("\n"), [], 0
    for fence in fences_in(text, indented=indented):
        if done < fence.start:
            pieces.append(prose("\n".join(lines[done : fence.start])))
        block, done = "\n".join(lines[fence.start : fence.end]), fence.end
        pieces.append(code(fence.label, block) if code else block)
    if done < len(lines):
        pieces.append(prose("\n".join(lines[done:])))
    return "\n".join(pieces)


def rewrite_links(prose: str, written: Callable[[TypedLink], str | None]) -> str:
    """A link for which `written` gives None stays as it is, and so does one to another site."""

    def replacement(found: re.Match[str]) -> str:
        link = None if found["kept"] else _typed(found)
        return (written(link) if link else None) or found[0]

    return _LINKS.sub(replacement, prose) if "[" in prose else prose


def rewrite_places(live_list: str, written: Callable[[TypedLink], str | None]) -> str:
    """The same, for the links of a live list's `in:`."""
    return _PLACES_OF_A_LIST.sub(lambda line: rewrite_links(line[0], written), live_list)


def _typed(found: re.Match[str]) -> TypedLink | None:
    embed = bool(found["embed"])
    if found["double"]:
        target, _, words = found["double"][2:-2].replace("\\|", "|").partition("|")
        return TypedLink(target.strip(), words.strip(), embed)
    address = found["bracketed"] or found["address"]
    if _ELSEWHERE.match(address):
        return None
    words = _EMPHASIS.sub("", found["words"])
    return TypedLink(
        unquote(address), f"{words} ({found['title']})" if found["title"] else words, embed, True
    )
