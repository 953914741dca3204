"""HTML becomes our Markdown. It is read as a browser would, and nothing that it names is loaded."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

import nh3
from bs4 import BeautifulSoup, Comment, Tag

from wiki.moving.sources.from_html.converter import KEEPS_LINES, Addresses, Converter
from wiki.moving.sources.from_html.escaping import plain

__all__ = ["MEANS_SECRET", "VOID", "Addresses", "Converted", "plain", "to_markdown", "without_tags"]

DEEPEST_HTML = 100
MOST_TAGS = 100_000
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# Whole names of classes and fields, such as "gm", "gm-note" and "dm_only".
MEANS_SECRET = re.compile(r"(?:[gd]m|secrets?|private)(?:[-_ ]?(?:notes?|only|secrets?|info|text))?", re.I)
# Their end tags may be left out. With each, the open ones that a new one ends.
_IN_A_CELL = {"p", "li", "dd", "dt", "option"}
_IN_A_TABLE = _IN_A_CELL | {"td", "th", "tr", "tbody", "tfoot", "thead"}
_ENDS = {
    "p": {"p"},
    "option": {"option"},
    "li": {"p", "li"},
    **{name: {"p", "dd", "dt"} for name in ("dd", "dt")},
    **{name: _IN_A_CELL | {"td", "th"} for name in ("td", "th")},
    "tr": _IN_A_CELL | {"td", "th", "tr"},
    **dict.fromkeys(("tbody", "tfoot", "thead"), _IN_A_TABLE),
}
_TAG = re.compile(
    r"""<!--(?s:.*?)(?:-->|\Z)|<(/?)([a-zA-Z][^\s/>]*+)(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+(?:>|\Z)"""
)
# Word processors leave comments too, such as "StartFragment" and "[if mso]>...".
_WRITTEN_COMMENT = re.compile(r"(?!\s*+\[)\s*+\S++\s++\S")

_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS
    | {"address", "audio", "font", "iframe", "main", "section", "source", "tfoot", "video"},
    clean_content_tags={"script", "style", "title"},
    attributes={
        "*": {"class", "src"},
        "a": {"href"},
        "img": {"alt", "width", "data-gallery-id"},
        "ol": {"start"},
        "pre": {"lang"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
    },
    url_schemes=nh3.ALLOWED_URL_SCHEMES | {"data", "file"},
    strip_comments=False,
    link_rel=None,
)


class Converted(NamedTuple):
    text: str
    secrets: list[str]
    # Why all of it is among the secrets, as plain words.
    fault: str = ""


def to_markdown(html: str, addresses: Addresses, *, line: bool = False) -> Converted:
    """Comments, and elements with a class such as "gm", are secrets. A `line` has no blocks."""
    if line and "<" not in html:
        return Converted(plain(unescape(html)), [])
    # Reading can add tags of its own, so the result is measured too.
    if fault := _past_a_limit(html) or _past_a_limit(whole := _cleaner.clean(html)):
        words = plain(without_tags(html, gap=" "))
        return Converted(
            "",
            [words],
            f"Its text cannot be converted, and its words are kept in a secret. Its HTML {fault}.",
        )
    soup, converter = BeautifulSoup(whole, "html.parser"), Converter(addresses)
    _free_links(soup)
    secrets = list(filter(None, _take_secrets(soup, converter)))
    return Converted(converter.write(soup, line=line), secrets)


def without_tags(html: str, gap: str = "") -> str:
    return unescape(_TAG.sub(gap, html))


def _past_a_limit(html: str) -> str:
    """Parsers slow down with depth, so it is measured before they start."""
    opened: list[str] = []
    for count, tag in enumerate(_TAG.finditer(html)):
        name = (tag[2] or "br").lower()
        if count >= MOST_TAGS:
            return f"has more than {MOST_TAGS:,} tags"
        if tag[1]:
            _close(opened, name)
        elif name not in VOID:
            while opened and opened[-1] in _ENDS.get(name, ()):
                opened.pop()
            opened.append(name)
        if len(opened) > DEEPEST_HTML:
            return f"is nested more than {DEEPEST_HTML} deep"
    return ""


def _close(opened: list[str], name: str) -> None:
    """A browser may ignore an end tag that is out of its turn, so that one closes nothing."""
    for depth in reversed(range(len(opened))):
        if opened[depth] == name:
            del opened[depth:]
            return
        if opened[depth] not in _ENDS:
            return


def _free_links(soup: BeautifulSoup) -> None:
    """Markdown's code holds no link or picture, so code that has one becomes prose."""
    for code in soup.find_all(["pre", "code", "kbd", "samp"]):
        if code.find(["a", "img"]):
            code.name = "span" if code.name != "pre" else KEEPS_LINES


def _take_secrets(parent: Tag, converter: Converter) -> Iterator[str]:
    for child in parent.contents:
        if isinstance(child, Comment) and _WRITTEN_COMMENT.match(child):
            yield plain(without_tags(child, gap=" "))
        elif isinstance(child, Tag) and any(map(MEANS_SECRET.fullmatch, child.get_attribute_list("class"))):
            yield converter.write(child)
            child.clear()
            child.attrs = {}
        elif isinstance(child, Tag):
            yield from _take_secrets(child, converter)
