"""A text becomes clean HTML with slots in it. Typed HTML stays text, and nothing is loaded from elsewhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from html import escape
from zlib import crc32

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererProtocol
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from wiki.links import LINK
from wiki.text.allowance import MOST_SECONDS, Allowance, TooCostly, allowance_plugin
from wiki.text.blocks import DEEPEST, blocks_plugin
from wiki.text.inline import inline_plugin, slot_for, slot_token, words_of
from wiki.text.shaping import TONES, Lines, shaping_plugin, whole_footnotes_plugin
from wiki.text.slots import LinkTo, LiveList, PictureOf, Slot

LONGEST_ADDRESS = 8_000
LONGEST_REMEMBERED = 2_000
# What Obsidian's plug-ins would draw is kept, folded away.
PLUG_IN = re.compile(r"dataview|leaflet|statblock|mermaid|base$|query$|tasks$|ad-")
# Quotation marks are escaped in an attribute, and brackets in text, so nobody can type one of these.
_SLOT = re.compile(r'<slot name="(\d+)"></slot>')
_LINK_OR_EMBED = re.compile(f"!?{LINK.pattern}")
_BARE_ADDRESS = re.compile(r"(?<!\]\()(?:https?://|www\.)|@")
_MARKUP = re.compile(r"<(?!/?p>|br>)")
_PLAIN_LINE = re.compile(r"[^\W\d_](?:[^\W_]|[ ,;!?'\"’“”…—-]|\.(?!\w))*+")


@dataclass(frozen=True)
class Parsed:
    """The same for every viewer, so it may be remembered."""

    # HTML and slots, in order.
    pieces: tuple[str | Slot, ...]
    words: str
    # By anchor, where each heading's section and each named block is.
    parts: dict[str, Lines] = field(default_factory=dict)

    @property
    def length(self) -> int:
        return sum(len(piece) for piece in self.pieces if isinstance(piece, str))

    @property
    def links(self) -> list[LinkTo]:
        """Embeds too."""
        return [piece for piece in self.pieces if isinstance(piece, LinkTo)]

    @property
    def pictures(self) -> list[PictureOf]:
        return [piece for piece in self.pieces if isinstance(piece, PictureOf)]


class _Parser(MarkdownIt):
    """Leaves a link with an enormous address as text, since encoding it is one slow step."""

    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(url) if len(url) <= LONGEST_ADDRESS else ""

    def validateLink(self, url: str) -> bool:
        return bool(url) and super().validateLink(url)


def _read_enormous_address(state: StateInline, silent: bool) -> bool:
    """Keeps it from the plugin for bare addresses, which would drop the beginning of one that is refused."""
    if state.src[state.pos] not in ":@":
        return False
    word = (state.src.find(" ", state.pos) + 1 or len(state.src)) - state.src.rfind(" ", 0, state.pos)
    if silent or word < LONGEST_ADDRESS - len("mailto:"):
        return False
    state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _slot_tag(slot: Slot, env: EnvType) -> str:
    env["slots"].append(slot)
    return f'<slot name="{len(env["slots"]) - 1}"></slot>'


def _write_own(
    renderer: RendererProtocol, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    """The HTML of the tokens that our own rules make or change."""
    token = tokens[index]
    match token.type:
        case "slot":
            return _slot_tag(token.meta["slot"], env)
        case "tick" if token.meta["done"]:
            return '<input type="checkbox" disabled checked aria-label="Done">'
        case "tick":
            return '<input type="checkbox" disabled aria-label="To do">'
        case "table_open":
            return '<div class="prose-table" tabindex="0"><table>'
        case "table_close":
            return "</table></div>\n"
        case "properties_open":
            return '<details class="folded"><summary>Properties</summary><dl>'
        case "properties_close":
            return "</dl></details>\n"
    return _write_fence(token.info.strip(), token.content, env)


def _write_fence(label: str, content: str, env: EnvType) -> str:
    if label.lower() == "pages":
        return _slot_tag(LiveList(content), env)
    code = f"<pre><code>{escape(content)}</code></pre>\n"
    if PLUG_IN.match(label):
        return f'<details class="folded"><summary>{escape(label)}</summary>{code}</details>\n'
    return f'<p class="code-label">{escape(label)}</p>{code}' if label else code


def _align_by_attribute(tokens: list[Token]) -> None:
    """Pages allow no inline style."""
    for token in tokens:
        if token.attrs and (style := token.attrs.pop("style", None)):
            token.attrSet("data-align", str(style).removeprefix("text-align:"))


def _build_parser(*, footnotes: bool, addresses: bool) -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST + 2})
    # A reference repeats its address at each use, so a small text could swell to most of a gigabyte.
    parser.enable(["table", "strikethrough"]).disable("reference")
    parser.use(allowance_plugin).use(blocks_plugin).use(inline_plugin).use(shaping_plugin)
    if footnotes:
        parser.use(whole_footnotes_plugin)
    if addresses:
        parser.use(gfm_autolink_plugin)
        parser.inline.ruler.before("gfm_autolink_protocol", "enormous_address", _read_enormous_address)
    for kind in ("slot", "tick", "table_open", "table_close", "properties_open", "properties_close", "fence"):
        parser.add_render_rule(kind, _write_own)
    return parser


# Each plugin is asked at every step, so a text gets only those that it can need.
_parser_with = cache(_build_parser)
_block_parser = _build_parser(footnotes=True, addresses=False)
_block_parser.core.ruler.enableOnly(["normalize", "allowance_for_runs", "block"])

_cleaner = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "hr", "li", "mark", "ol", "p", "pre", "s", "strong", "ul"}
    | {"h2", "h3", "h4", "h5", "h6", "table", "tbody", "td", "th", "thead", "tr"}
    | {"dd", "details", "div", "dl", "dt", "input", "section", "slot", "summary", "sup"},
    attributes={
        "a": {"href", "title", "id"},
        "details": {"open"},
        "div": {"tabindex"},
        "input": {"type", "disabled", "checked", "aria-label"},
        "li": {"id", "value"},
        "ol": {"start"},
        "slot": {"name"},
        "td": {"data-align"},
        "th": {"data-align"},
    },
    allowed_classes={
        "a": {"remote-picture", "footnote-backref"},
        "details": {"callout", "folded", *TONES},
        "div": {"callout", "prose-table", *TONES},
        "li": {"task"},
        "p": {"callout-title", "code-label"},
        "section": {"footnotes"},
        "summary": {"callout-title"},
    },
    url_schemes={"http", "https", "mailto"},
)


@dataclass(frozen=True)
class _Job:
    text: str
    line: bool
    seconds: float = field(compare=False)


def parse(text: str, *, line: bool = False, seconds: float = MOST_SECONDS) -> Parsed:
    """May raise `TooCostly`. A `line`, such as a summary, has no blocks and its embeds are links."""
    if not text.strip():
        return Parsed((), "")
    # Most of what is said at a table has no markup at all.
    if _PLAIN_LINE.fullmatch(text):
        html = escape(text, quote=False)
        return Parsed((html if line else f"<p>{html}</p>\n",), text)
    job = _Job(text, line, seconds)
    return _remembered(job) if len(text) <= LONGEST_REMEMBERED else _parse(job)


def _parse(job: _Job) -> Parsed:
    # Footnotes of several texts can share a screen, so their ids begin with their text's checksum.
    checksum = f"{crc32(job.text.encode(errors='replace')):x}"
    env: EnvType = {"allowance": Allowance(job.seconds), "parts": {}, "slots": [], "docId": checksum}
    parser = _parser_with(
        footnotes="^" in job.text and not job.line, addresses=bool(_BARE_ADDRESS.search(job.text))
    )
    tokens = parser.parseInline(job.text, env) if job.line else parser.parse(job.text, env)
    _align_by_attribute(tokens)
    env["allowance"].spend(0)
    html = _cleaner.clean(parser.renderer.render(tokens, parser.options, env))
    pieces: list[str | Slot] = list(_SLOT.split(html))
    pieces[1::2] = [env["slots"][int(number)] for number in _SLOT.findall(html)]
    return Parsed(tuple(pieces), "\n".join(filter(None, _lines_of_words(tokens))), env["parts"])


_remembered = lru_cache(maxsize=1024)(_parse)


def _lines_of_words(tokens: list[Token]) -> Iterator[str]:
    number = ""
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            number = f"{token.info}{token.markup} "
        elif token.type == "inline":
            yield number + words_of(token.children or [])
            number = ""
        elif token.type == "code_block" or (token.type == "fence" and token.info.strip().lower() != "pages"):
            yield token.content.strip()


def blocks_of(text: str) -> list[Token]:
    """The blocks as they were typed, each with its lines. May raise `TooCostly`."""
    # Saving a page reads its blocks twice, and then parses it whole.
    return _block_parser.parse(text, {"allowance": Allowance(MOST_SECONDS / 3)})


@lru_cache(maxsize=4)
def _unless_too_costly(text: str, line: bool) -> Parsed | None:
    """Saving a page asks about each of its long texts several times."""
    try:
        return parse(text, line=line)
    except TooCostly:
        return None


def named_in(text: str, *, line: bool = False) -> Parsed:
    """For what a text links to and shows. One that is too costly is shown as typed, and so names nothing."""
    parsed = _unless_too_costly(text, line) if "[" in text else None
    return parsed or Parsed((), "")


def plain_words(text: str) -> str:
    """Without markup, a line for each block. For excerpts and search."""
    parsed = _unless_too_costly(text, False)
    return parsed.words if parsed else without_brackets(text)


def without_brackets(text: str) -> str:
    """As it was typed, but with each link as its words. For webhooks, and sentences that quote a text."""
    return _LINK_OR_EMBED.sub(_words_of_link, text)


def _words_of_link(link: re.Match[str]) -> str:
    slot = slot_for(link[1], embeds=link[0].startswith("!"))
    return words_of([slot_token(slot)]) if slot else link[0]


def has_markup(text: str) -> bool:
    """Drawn, it is more than its lines as they were typed."""
    try:
        return any(not isinstance(piece, str) or _MARKUP.search(piece) for piece in parse(text).pieces)
    except TooCostly:
        return True


def may_differ_by_viewer(text: str) -> bool:
    """A quick look for what a link, a picture or a live list must have."""
    return "[" in text or "```" in text or "~~~" in text
