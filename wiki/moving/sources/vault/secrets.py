"""The passages that a vault's writer meant for the GM. In doubt, a passage is one of them."""

import re
from textwrap import dedent

from django.utils.html import strip_tags

from wiki.links import LINK
from wiki.moving.markdown import KEPT, fences_in, rewrite
from wiki.text.secrets import Split, split_secrets

_GM = r"(?:[gd]m|(?:game|dungeon)[ _-]?master)(?:['’]?s)?"
_GMS_OWN = rf"{_GM}[ _-]?(?:notes?|only|secrets?|info(?:rmation)?|eyes only)"
# All of the name of a tag, a callout, a folder or a file.
FOR_THE_GM = re.compile(rf"secrets?|private|{_GMS_OWN}|{_GM}", re.IGNORECASE)
# The start of a property's name, as in `secret_identity`.
GMS_PROPERTY = re.compile(rf"(?:{FOR_THE_GM.pattern})(?![^\W_])", re.IGNORECASE)
# Somewhere in a heading or a callout's title.
_GMS_TITLE = re.compile(
    rf"(?<![^\W_])(?:{_GMS_OWN}|for the {_GM})(?![^\W_])|\({_GM}\)|^[\W_]*+(?:secrets?|{_GM})[\W_]*+$",
    re.IGNORECASE,
)
# A line that stands in for a heading, such as `**GM notes**` or `DM only: he lies`.
_LABEL = re.compile(rf"[#*_]{{0,6}} ?{_GMS_OWN}[*_]{{0,3}}(?::.*|\s*)", re.IGNORECASE)
# A line such as `**Secret:** he lies`, and Dataview's `secret_identity:: the Duke`.
_FIELD = re.compile(
    rf"[*_]{{0,3}}(?:(?P<dataview>{GMS_PROPERTY.pattern}[\w -]{{0,50}}+[*_]{{0,3}}::)|secrets?[*_]{{0,3}}:)",
    re.IGNORECASE,
)
_WORTH_A_LOOK = re.compile(r"[gd]m|master|secret|private", re.IGNORECASE)

_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|$)(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|-{2,})[ \t]*")
_BELOW_HEADINGS = 7
_ITEM = re.compile(r"([ \t]*+)(?:[-*+]|\d{1,9}[.)])[ \t]++(.*)")
_QUOTED = re.compile(
    r"^(?P<quote>[ \t]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(?:>[ \t]*+)++)"
    r"(?:\[!(?P<kind>[^\[\]|\n]{1,40}+)(?:\|[^\[\]\n]{0,200}+)?\][+-]?[ \t]*+)?(?P<words>.*)",
    re.MULTILINE,
)
_ADMONITION_TITLE = re.compile(r"[ \t>]*+title:(.*)")
_DEEPEST_ADMONITION = 3
# Markdown's other comments, HTML's and `[//]: # (words)`, and Dataview's `[secret:: words]`.
_COMMENT = re.compile(
    rf"{KEPT}|<!--(?P<html>(?s:.*?))(?:-->|\Z)|^\[[^\[\]^\n]{{1,20}}\]: (?:#|<>) [(\"](?P<bare>.*)[)\"] *$"
    rf"|\[(?P<field>(?i:{GMS_PROPERTY.pattern})[\w -]{{0,50}}+::(?:[^\[\]\n]|{LINK.pattern}){{0,2000}}+)\]",
    re.MULTILINE,
)
_TAG = re.compile(
    rf"{KEPT}|<(?P<closes>/?)(?P<name>div|section|span|p|aside|details)\b(?P<attributes>[^<>]{{0,500}}+)>"
    r"(?=\s{0,200}+<summary>(?P<summary>[^\n]{0,200}?)</summary>|)",
    re.IGNORECASE,
)
_CLASSES = re.compile(r"""\bclass=["']?([\w -]*+)""", re.IGNORECASE)
_UNSEEN = re.compile(r"display: *+none", re.IGNORECASE)
_FOOTNOTE = re.compile(r"^\[\^([^\[\]\s]++)\]:.*(?:\n(?!\[\^|#).+|\n++(?: {4}|\t).*)*+", re.MULTILINE)
_CITATION = re.compile(r"\[\^([^\[\]\s]++)\](?!:)")
# Stand-ins, which are taken out of every file as it is read, for the signs that make a block of code.
_DISARM, _REARM = str.maketrans("`~", "\ufdd2\ufdd3"), str.maketrans("\ufdd2\ufdd3", "`~")


def split_vault_secrets(text: str, depth: int = 0) -> Split:
    text, blocks = _open_up_blocks(text, depth)
    is_worth_a_look = bool(_WORTH_A_LOOK.search(text))
    if is_worth_a_look:
        text = rewrite(text, lambda prose: _QUOTED.sub(_as_secret_callout, prose))
    text, secrets = split_secrets(text)
    for step in [_without_comments, _without_elements, *([_without_sections] if is_worth_a_look else [])]:
        text, passages = step(text)
        secrets += passages
    text, secrets = _with_their_footnotes(text, secrets + blocks)
    secrets = [secret.translate(_REARM).strip() for secret in secrets]
    return Split(text.translate(_REARM).strip("\n").rstrip(), list(filter(None, secrets)))


def _open_up_blocks(text: str, depth: int) -> Split:
    """An `ad-note` block holds prose, and so may one that was never closed. Their secrets count."""
    lines = text.split("\n")
    kept, secrets, done = [], [], 0
    for label, start, end, closed in fences_in(text):
        kept += lines[done:start]
        block, done = lines[start:end], end
        inside, is_admonition = block[1 : -1 if closed else None], label.startswith("ad-")
        if is_admonition and _is_the_gms_admonition(label, inside):
            secrets.append("\n".join(inside))
        elif is_admonition and closed and depth < _DEEPEST_ADMONITION:
            public, passages = split_vault_secrets("\n".join(inside), depth + 1)
            kept += [block[0], public, block[-1]] if passages else block
            secrets += passages
        elif is_admonition or not closed:
            kept += [line.translate(_DISARM) for line in block]
        else:
            kept += block
    return Split("\n".join(kept + lines[done:]), secrets)


def _is_the_gms_admonition(label: str, lines: list[str]) -> bool:
    titles = filter(None, map(_ADMONITION_TITLE.match, lines[:5]))
    return bool(FOR_THE_GM.fullmatch(label[3:])) or any(_GMS_TITLE.search(title[1]) for title in titles)


def _as_secret_callout(line: re.Match[str]) -> str:
    """`[!dm]`, `[!note] GM notes`, and a heading or label of the GM's inside any quote."""
    kind, words = line["kind"], line["words"]
    is_secret = FOR_THE_GM.fullmatch(kind) or _GMS_TITLE.search(words) if kind else _opens_a_secret(words)
    return f"{line['quote']}[!secret] {words}" if is_secret else line[0]


def _opens_a_secret(line: str) -> bool:
    heading = _HEADING.fullmatch(line)
    return bool(_GMS_TITLE.search(heading[2]) if heading else _LABEL.fullmatch(line) or _FIELD.match(line))


def _without_comments(text: str) -> Split:
    if not any(sign in text for sign in ("<!--", "]: ", "::")):
        return Split(text, [])
    kept, comments, done = [], [], 0
    for found in _COMMENT.finditer(_outside_code(text)):
        if not found["kept"]:
            kept.append(text[done : found.start()])
            inside = next(name for name in ("html", "bare", "field") if found[name] is not None)
            comments.append(text[slice(*found.span(inside))])
            done = found.end()
    return Split("".join(kept) + text[done:], comments)


def _outside_code(text: str) -> str:
    """Blocks of code are blanked, and not cut out, as a secret may run over one."""
    return rewrite(text, str, lambda _, block: " " * len(block))


def _without_elements(text: str) -> Split:
    """Such as `<div class="secret">`. One that is never closed runs to the end."""
    kept, secrets, done = [], [], 0
    opening, depth = None, 0
    for tag in _TAG.finditer(_outside_code(text) if "<" in text else ""):
        if opening is None and tag["name"] and _is_the_gms_element(tag):
            opening = tag
            kept.append(text[done : tag.start()])
        if opening and (tag["name"] or "").lower() == opening["name"].lower():
            depth += -1 if tag["closes"] else 1
            if not depth:
                secrets.append(text[opening.end() : tag.start()])
                opening, done = None, tag.end()
    if opening:
        return Split("".join(kept), [*secrets, text[opening.end() :]])
    return Split("".join(kept) + text[done:], secrets)


def _is_the_gms_element(tag: re.Match[str]) -> bool:
    classes = " ".join(_CLASSES.findall(tag["attributes"])).split()
    is_marked = any(map(FOR_THE_GM.fullmatch, classes)) or _UNSEEN.search(tag["attributes"])
    return not tag["closes"] and bool(is_marked or _GMS_TITLE.search(strip_tags(tag["summary"] or "")))


def _without_sections(text: str) -> Split:
    """A section runs to the next heading of its level or above, and a list's item to the next item."""
    lines = text.split("\n")
    code = {number for fence in fences_in(text) for number in range(fence.start, fence.end)}
    kept, sections, number = [], [], 0
    while number < len(lines):
        end = None if number in code else _end_of_section(lines, number, code) or _end_of_item(lines, number)
        end = end or (None if number in code else _end_of_field(lines, number))
        if end:
            sections.append(dedent("\n".join(lines[number:end])))
        else:
            kept.append(lines[number])
        number = end or number + 1
    return Split("\n".join(kept), sections)


def _end_of_section(lines: list[str], start: int, code: set[int]) -> int | None:
    level, words, _ = _heading(lines, start)
    if not level or not _GMS_TITLE.search(words):
        return None
    for number in range(start + 1, len(lines)):
        other, _, is_sure = _heading(lines, number)
        if is_sure and other <= level and number not in code:
            return number
    return len(lines)


def _heading(lines: list[str], number: int) -> tuple[int, str, bool]:
    """Its level or 0, its words, and whether it may end a section. A line over `---` is often just a line."""
    line, below = lines[number], "".join(lines[number + 1 : number + 2])
    if heading := _HEADING.fullmatch(line):
        return len(heading[1]), heading[2], True
    if line.strip() and (underline := _UNDERLINE.fullmatch(below)):
        return 1 if underline[1] else 2, line, bool(underline[1]) or len(below) == len(line) > 3
    return _BELOW_HEADINGS if _LABEL.fullmatch(line.lstrip()) else 0, line, False


def _end_of_item(lines: list[str], start: int) -> int | None:
    item = _ITEM.fullmatch(lines[start])
    if item is None or not _opens_a_secret(item[2]):
        return None
    for number in range(start + 1, len(lines)):
        line = lines[number]
        is_outside = line.strip() and _indent(line) <= _indent(item[0])
        if is_outside and (_ITEM.fullmatch(line) or _HEADING.fullmatch(line)):
            return number
        if is_outside and not lines[number - 1].strip():
            return number - 1
    return len(lines)


def _end_of_field(lines: list[str], start: int) -> int | None:
    """Dataview's is one line, and any other its paragraph. A label alone takes the paragraph below it."""
    line = lines[start].lstrip()
    field = _FIELD.match(line)
    if field is None or field["dataview"]:
        return field and start + 1
    first = start + (1 if line[field.end() :].strip("*_ ") else 2)
    return next((number for number in range(first, len(lines)) if not lines[number].strip()), len(lines))


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _with_their_footnotes(text: str, secrets: list[str]) -> Split:
    """A footnote that only secrets cite goes with the first of them."""
    if not secrets or "[^" not in text:
        return Split(text, secrets)
    citing = {label: n for n in reversed(range(len(secrets))) for label in _CITATION.findall(secrets[n])}
    in_public = set(_CITATION.findall(text))
    parts = [[secret] for secret in secrets]

    def moved(footnote: re.Match[str]) -> str:
        if footnote[1] in in_public or footnote[1] not in citing:
            return footnote[0]
        parts[citing[footnote[1]]].append(footnote[0])
        return ""

    text = _FOOTNOTE.sub(moved, text)
    return Split(text, ["\n\n".join(each) for each in parts])
