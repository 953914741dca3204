"""A note's Markdown as HTML. Typed HTML stays text, and nothing is loaded from elsewhere."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from wiki.links import LINK

# From a link's title to its address, and whether a page is there.
Locate = Callable[[str], tuple[str, bool]]


def _read_link(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    # While it looks ahead for a Markdown link's end, the parser must see plain brackets.
    if silent or state.linkLevel or link is None or not link[1].strip():
        return False
    token = state.push("note_link", "a", 0)
    token.meta["title"] = link[1].strip()
    token.content = (link[2] or "").strip() or link[1].strip()
    state.pos = link.end()
    return True


def _write_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    address, found = env["locate"](token.meta["title"])
    marks = 'class="note-link"' if found else 'class="note-link unwritten" title="Not written yet"'
    return f'<a href="{escape(address)}" {marks}>{escape(token.content)}</a>'


def _lower_headings(state: StateCore) -> None:
    """The page's title is its only first-level heading."""
    for token in state.tokens:
        if token.tag == "h1":
            token.tag = "h2"


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 12})
# A reference repeats its address at each use, so a small note could swell to most of a gigabyte.
_markdown.enable(["table", "strikethrough"]).disable(["image", "reference"])
_markdown.inline.ruler.before("link", "note_link", _read_link)
_markdown.core.ruler.push("lower_headings", _lower_headings)
_markdown.add_render_rule("note_link", _write_link)

_cleaner = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}
    | {"h2", "h3", "h4", "h5", "h6", "table", "tbody", "td", "th", "thead", "tr"},
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    allowed_classes={"a": {"note-link", "unwritten"}},
    url_schemes={"http", "https", "mailto"},
)


def to_html(text: str, locate: Locate) -> SafeString:
    return mark_safe(_cleaner.clean(_markdown.render(text, {"locate": locate})))
