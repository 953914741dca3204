"""A note's Markdown as HTML. Typed HTML stays text, and nothing is loaded from elsewhere."""

from collections.abc import Callable, Sequence
from html import escape
from time import thread_time
from typing import Any

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from wiki.allowance import Allowance, TooCostly, allowance_plugin
from wiki.links import LINK

# From a link's title to its address, and whether a page is there.
Locate = Callable[[str], tuple[str, bool]]

# Of processor time, for all the texts of one page.
MOST_SECONDS = 0.7
# A quote takes one level, and a list two.
DEEPEST = 30
LONGEST_ADDRESS = 8_000
# Five characters become a long tag, which must also be written and cleaned.
STEPS_FOR_A_LINK = 4
TOO_COSTLY = (
    "This is shown as it was typed, because it has too many table cells, links or other marks to draw "
    "quickly. Splitting it into shorter pages may help."
)


class _Parser(MarkdownIt):
    """Leaves a link with an enormous address as text, since encoding it is one slow step."""

    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(url) if len(url) <= LONGEST_ADDRESS else ""

    def validateLink(self, url: str) -> bool:
        return bool(url) and super().validateLink(url)


def _read_deep_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """What is nested too deeply is a paragraph. Past `maxNesting` the parser would drop it."""
    return state.level >= DEEPEST and paragraph(state, start, end, silent)


def _read_link(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    # While it looks ahead for a Markdown link's end, the parser must see plain brackets.
    if silent or state.linkLevel or link is None or not link[1].strip():
        return False
    token = state.push("note_link", "a", 0)
    state.env["allowance"].spend(STEPS_FOR_A_LINK)
    # Looked up here, so that the time counts against the allowance.
    token.meta["target"] = state.env["locate"](link[1].strip())
    token.content = (link[2] or "").strip() or link[1].strip()
    state.pos = link.end()
    return True


def _write_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    address, found = token.meta["target"]
    marks = 'class="note-link"' if found else 'class="note-link unwritten" title="Not written yet"'
    return f'<a href="{escape(address)}" {marks}>{escape(token.content)}</a>'


def _lower_headings(state: StateCore) -> None:
    """The page's title is its only first-level heading."""
    for token in state.tokens:
        if token.tag == "h1":
            token.tag = "h2"


_markdown = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST + 2})
# A reference repeats its address at each use, so a small note could swell to most of a gigabyte.
_markdown.enable(["table", "strikethrough"]).disable(["image", "reference"])
_markdown.use(allowance_plugin)
_markdown.block.ruler.before("table", "deep_block", _read_deep_block)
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


class Renderer:
    """Draws the texts of one page, which share its time. A text that costs too much is shown as typed."""

    def __init__(self, locate: Locate) -> None:
        self.locate = locate
        self.seconds_left = MOST_SECONDS

    def html(self, text: str) -> SafeString:
        if not text:
            return SafeString()
        started = thread_time()
        env = {"locate": self.locate, "allowance": Allowance(self.seconds_left)}
        try:
            return mark_safe(_cleaner.clean(_markdown.render(text, env)))
        except TooCostly:
            plain = '<p class="notice">{}</p><p class="typed as-typed" tabindex="0">{}</p>'
            return format_html(plain, TOO_COSTLY, text)
        finally:
            self.seconds_left -= thread_time() - started
