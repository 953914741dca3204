"""Taking `%%comments%%`, and `[!secret]` or `[!gm]` callouts, out of a text."""

import re
from textwrap import dedent
from typing import NamedTuple

from markdown_it.token import Token

from wiki.text.allowance import TooCostly
from wiki.text.parsing import blocks_of
from wiki.text.shaping import CALLOUT, SECRET_CALLOUTS, callout_at

_MAY_HOLD_A_SECRET = re.compile(r"%%|\[!(?:secret|gm)\b", re.IGNORECASE)
_CODE_OR_COMMENT = re.compile(r"\\[\\`%]|(?<!`)(`{1,3}+)(?!`)[^\n]{1,500}?(?<!`)\1(?!`)|%%")
# A callout's mark below its quote's first line. Obsidian would show it, but its writer meant a secret.
_LATE_CALLOUT = re.compile(r"([ \t>]*>)[ \t]*\[!(?:secret|gm)[\]|]", re.IGNORECASE)


class Split(NamedTuple):
    public: str
    secrets: list[str]


def split_secrets(text: str) -> Split:
    """Code is left alone. In doubt a passage is secret: a comment that is not closed runs to the end."""
    if not _MAY_HOLD_A_SECRET.search(text):
        return Split(text, [])
    typed = re.sub(r"\r\n?", "\n", text)
    public, comments = _without_comments(typed)
    public, callouts = _without_callouts(public)
    if public == typed:
        return Split(text, [])
    return Split(public.strip("\n").rstrip(), [passage for passage in comments + callouts if passage])


def _blocks(text: str) -> list[Token]:
    try:
        return blocks_of(text)
    except TooCostly:
        # It will be shown as typed. Nothing in it counts as code, and callouts are found by their lines.
        return []


def _without_comments(text: str) -> Split:
    lines = text.split("\n")
    for token in _blocks(text):
        if token.type == "fence" and token.map:
            for number in range(*token.map):
                lines[number] = " " * len(lines[number])
    outside_fences = "\n".join(lines)
    kept, comments = [], []
    copied = position = 0
    while found := _CODE_OR_COMMENT.search(outside_fences, position):
        position = found.end()
        if found[0] != "%%":
            continue
        start, close = found.start(), text.find("%%", position)
        close = len(text) if close < 0 else close
        comments.append(dedent(text[position:close]).strip())
        position = close + 2
        kept.append(text[copied:start])
        copied = position + _gap(text, start, position)
        if text[position : position + 1] in ("", "\n", ".", ","):
            kept[-1] = kept[-1].rstrip(" ")
    return Split("".join(kept) + text[copied:], comments)


def _gap(text: str, start: int, end: int) -> int:
    """How much of the space after a passage goes with it, so that no hole shows where it stood."""
    before, after = f"\n\n{text[max(start - 2, 0) : start]}", text[end : end + 2]
    for space in ("\n\n", "\n", " "):
        if before.endswith(space) and after.startswith(space):
            return len(space)
    return 1 if before.endswith("\n") and after.startswith(" ") else 0


def _without_callouts(text: str) -> Split:
    lines, tokens = text.split("\n"), _blocks(text)
    # By its first line, where each secret callout ends.
    ends: dict[int, int] = {}
    code: set[int] = set()
    for index, token in enumerate(tokens):
        if token.type == "fence" and token.map:
            code.update(range(*token.map))
        elif token.map and (callout := callout_at(tokens, index)) and callout[1].lower() in SECRET_CALLOUTS:
            ends[token.map[0]] = token.map[1]
    kept: list[str] = []
    passages = []
    number = 0
    while number < len(lines):
        end = ends.get(number) or (None if number in code else _end_of_late_callout(lines, number))
        if end is None:
            kept.append(lines[number])
            number += 1
            continue
        passages.append(_unquoted(lines[number:end]))
        between_blanks = kept[-1:] == [""] and lines[end : end + 1] == [""]
        number = end + 1 if between_blanks else end
    return Split("\n".join(kept), passages)


def _end_of_late_callout(lines: list[str], start: int) -> int | None:
    if not _LATE_CALLOUT.match(lines[start]):
        return None
    return next((end for end in range(start, len(lines)) if not lines[end].strip()), len(lines))


def _unquoted(lines: list[str]) -> str:
    """A callout's title and body, without the marks that made it one."""
    marks, opening, rest = lines[0].partition("[!")
    quoting = re.compile(rf"^(?:[ \t]*> ?){{1,{max(marks.count('>'), 1)}}}")
    callout = CALLOUT.match(opening + rest)
    body = [quoting.sub("", line) for line in lines[1:]]
    return "\n".join([callout[3] if callout else lines[0], *body]).strip()
