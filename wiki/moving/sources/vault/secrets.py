"""The passages that a vault's writer meant for the GM. In doubt, a passage is one of them."""

import re

from wiki.moving.markdown import KEPT, fences_in, rewrite
from wiki.text.secrets import Split, split_secrets

_GM = r"(?:[gd]m|(?:game|dungeon)[ _-]?master)(?:['’]?s)?"
# All of the name of a property, a tag, a callout, a folder or a file.
_NAME = rf"secrets?|private|{_GM}(?:[ _-]?(?:notes?|only|secrets?|info|eyes only))?"
FOR_THE_GM = re.compile(_NAME, re.IGNORECASE)
# The start of a heading.
_SECTION = re.compile(
    rf"[\W_]*+(?:{_GM}[ _-]*(?:notes?|only|secrets?|info|eyes only)(?![^\W_])"
    rf"|(?:notes? )?for the {_GM}\b|(?:secrets?|{_GM})[\W_]*+$)",
    re.IGNORECASE,
)
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|$)(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|-{2,})[ \t]*")
# A line of its own that stands in for a heading, such as `**GM notes**` or `DM notes:`.
_LABEL = re.compile(rf"[#*_]{{0,6}}{_GM}[ _-]?notes?(?:[*_]{{0,3}}:.*|[*_]{{0,3}}\s*)", re.IGNORECASE)
_BELOW_HEADINGS = 7
_OTHER_CALLOUT = re.compile(rf"(>[ \t]*\[!)(?:{_NAME})(?=[\]|])", re.IGNORECASE)
_HTML_COMMENT = re.compile(rf"{KEPT}|<!--(?P<comment>(?s:.*?))(?:-->|\Z)")
# Stand-ins, which are taken out of every file as it is read, for the signs that make a block of code.
_DISARM, _REARM = str.maketrans("`~", "\ufdd2\ufdd3"), str.maketrans("\ufdd2\ufdd3", "`~")


def split_vault_secrets(text: str) -> Split:
    text, blocks = _open_up_blocks(text)
    if "[!" in text:
        text = rewrite(text, lambda prose: _OTHER_CALLOUT.sub(r"\1secret", prose))
    text, marked = split_secrets(text)
    text, comments = _without_html_comments(text)
    text, sections = _without_sections(text)
    secrets = [secret.translate(_REARM).strip() for secret in [*marked, *blocks, *comments, *sections]]
    return Split(text.translate(_REARM).strip("\n").rstrip(), list(filter(None, secrets)))


def _open_up_blocks(text: str) -> Split:
    """An `ad-note` block holds prose, and so may one that was never closed. Their secrets count."""
    lines: list[str | None] = [*text.split("\n")]
    secrets = []
    for label, start, end, closed in fences_in(text):
        block = [line or "" for line in lines[start:end]]
        if label.startswith("ad-") and FOR_THE_GM.fullmatch(label[3:]):
            secrets.append("\n".join(block[1 : -1 if closed else None]))
            lines[start:end] = [None] * len(block)
        elif label.startswith("ad-") or not closed:
            lines[start:end] = [line.translate(_DISARM) for line in block]
    return Split("\n".join(line for line in lines if line is not None), secrets)


def _without_html_comments(text: str) -> Split:
    if "<!--" not in text:
        return Split(text, [])
    # Blocks of code are blanked, and not cut out, as a comment may run over one.
    outside_code = rewrite(text, str, lambda _, block: " " * len(block))
    kept, comments, done = [], [], 0
    for found in _HTML_COMMENT.finditer(outside_code):
        if not found["kept"]:
            kept.append(text[done : found.start()])
            comments.append(text[slice(*found.span("comment"))])
            done = found.end()
    return Split("".join(kept) + text[done:], comments)


def _without_sections(text: str) -> Split:
    """A section runs to the next heading of its level or above."""
    lines = text.split("\n")
    if not any(_SECTION.match(line) or _LABEL.fullmatch(line) for line in lines):
        return Split(text, [])
    code = {number for fence in fences_in(text) for number in range(fence.start, fence.end)}
    kept: list[str] = []
    sections: list[list[str]] = []
    open_level = 0
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        level, words, is_sure = (0, "", False) if number in code else _heading(line, below)
        if is_sure and level <= open_level:
            open_level = 0
        if level and not open_level and _SECTION.match(words):
            open_level = level
            sections.append([])
        (sections[-1] if open_level else kept).append(line)
    return Split("\n".join(kept), ["\n".join(section) for section in sections])


def _heading(line: str, below: str) -> tuple[int, str, bool]:
    """Its level or 0, its words, and whether it may end a section. A line over `---` is often just a line."""
    if heading := _HEADING.fullmatch(line):
        return len(heading[1]), heading[2], True
    if line.strip() and (underline := _UNDERLINE.fullmatch(below)):
        return 1 if underline[1] else 2, line, bool(underline[1]) or len(below) == len(line) > 3
    return _BELOW_HEADINGS if _LABEL.fullmatch(line) else 0, line, False
