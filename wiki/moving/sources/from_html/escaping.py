"""Keeping plain text plain in our Markdown.

Whether a sign is markup depends on its neighbours, which a piece of HTML text does not know. So a piece
gets stand-ins, and `settle` decides about them once the lines are whole.
"""

import re
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from wiki.moving.sources.values import storable

# A space that goes at either end of a line. To `str.strip` it is one.
GAP = "\x1f"
# A backslash, if what follows would begin a block.
_UNLESS_FIRST = "\ufdd2"
# Stands before a link, which an exclamation mark would turn into an embed.
BEFORE_LINK = "\ufdd3"
# Fills an empty line of code, so that it is not dropped.
EMPTY_LINE = "\ufdd4"


class _Style(NamedTuple):
    tags: set[str]
    mark: str
    opens: str
    closes: str


# From the outside in. Italics take underscores, as an asterisk beside a number means "times".
_STYLES = (
    _Style({"mark"}, "==", "\ufdd5", "\ufdd6"),
    _Style({"s", "del", "strike"}, "~~", "\ufdd7", "\ufdd8"),
    _Style({"b", "strong", "dt", "summary"}, "**", "\ufdd9", "\ufdda"),
    _Style({"i", "em", "cite"}, "_", "\ufddb", "\ufddc"),
)
_STYLE_SIGNS = "".join(style.opens + style.closes for style in _STYLES)
_SIGN = r"[\\`*\[\]~]|<(?! )|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{1,32};)|\^(?=[\w-]{4})|==+|%%+|^[=%]"
_SIGNS = re.compile(_SIGN)
_ADDRESS_OR_SIGN = re.compile(rf"(?P<address>\bhttps?://[^\s<>|`]{{0,2000}}[\w/=])|{_SIGN}")
_BEGINS_A_BLOCK = re.compile(r"^(?:\d{0,9}(?=[.)](?: |$))|(?=[-+>#|]|:-))")
_FIRST_IN_LINE = re.compile(rf"^((?:[ >]|- |\d{{1,9}}\. )*+\d*+){_UNLESS_FIRST}", re.MULTILINE)
_GAP_AT_AN_END = re.compile(rf"(?<![^\n ]){GAP}|{GAP}(?![^\n ])")


def plain(text: str) -> str:
    """As one line that shows as it is."""
    return settle(escaped(text))


def escaped(text: str, tags: Collection[str] = ()) -> str:
    """A piece of text that stands inside these tags."""
    text = storable(text)
    words = _ADDRESS_OR_SIGN.sub(_escape, " ".join(text.split()))
    words = _BEGINS_A_BLOCK.sub(rf"\g<0>{_UNLESS_FIRST}", words)
    return GAP * text[:1].isspace() + styled(words, tags) + GAP * text[-1:].isspace()


def _escape(found: re.Match[str]) -> str:
    if not found["address"]:
        return "".join(f"\\{sign}" for sign in found[0])
    # A backslash would become part of the address.
    return f"<{found[0].replace('%%', '%25%25')}>" if _SIGNS.search(found[0]) else found[0]


def styled(markdown: str, tags: Collection[str]) -> str:
    for style in reversed(_STYLES) if markdown else ():
        if not style.tags.isdisjoint(tags):
            markdown = f"{style.opens}{markdown}{style.closes}"
    return markdown


def settle(text: str) -> str:
    text = _GAP_AT_AN_END.sub("", re.sub(f"{GAP}+", GAP, text)).replace(GAP, " ")
    for style in _STYLES:
        text = text.replace(style.closes + style.opens, "").replace(f"{style.closes} {style.opens}", " ")
    for style in reversed(_STYLES):
        text = re.sub(f"{style.opens}([^{style.closes}]*+){style.closes}", partial(_marked, style.mark), text)
    text = _FIRST_IN_LINE.sub(r"\1\\", text).replace(_UNLESS_FIRST, "")
    text = text.replace(f"!{BEFORE_LINK}", "\\!").replace(BEFORE_LINK, "")
    return re.sub(r"\n(?: *+\n){2,}", "\n\n", text).strip().replace(EMPTY_LINE, "")


def _marked(mark: str, run: re.Match[str]) -> str:
    """Where Markdown would not take the marks for emphasis, and so show them, they are left out."""
    words, rest = run[1], ""
    reach = len(_STYLE_SIGNS)
    before = run.string[max(run.start() - reach, 0) : run.start()].rstrip(_STYLE_SIGNS)[-1:]
    after = run.string[run.end() : run.end() + reach].lstrip(_STYLE_SIGNS + _UNLESS_FIRST)[:1]
    if after.isalnum() and words[-1] in ":.,;?" and words[-2:-1].isalnum():
        words, rest = words[:-1], words[-1]
    opens = _is_edge(before) or (mark == "**" and words[0].isalnum())
    closes = bool(rest) or _is_edge(after) or (mark == "**" and words[-1].isalnum())
    return f"{mark}{words}{mark}{rest}" if opens and closes and mark[0] not in (before, after) else run[1]


def _is_edge(character: str) -> bool:
    return not character.isalnum()
