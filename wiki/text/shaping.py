"""Rules that reshape the blocks once they are read: callouts, tasks, footnotes, headings and embeds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from wiki.links import anchor
from wiki.text.inline import slot_token, words_of
from wiki.text.slots import Anchor, Embed, LinkTo

CALLOUT = re.compile(r"\[!([^\[\]|\n]{1,40})(?:\|[^\[\]\n]{0,200})?\]([+-]?)[ \t]*(.*)\n?")
SECRET_CALLOUTS = ("secret", "gm")
# Obsidian's kinds of callout, by the tone that each takes here. Any other is a plain note, and so is a
# [!secret] that was not moved out of its text, as it would only look hidden.
TONES = {
    "good": ("success", "check", "done", "tip", "hint", "important"),
    "warn": ("question", "help", "faq", "warning", "caution", "attention"),
    "bad": ("failure", "fail", "missing", "danger", "error", "bug"),
    "precision": ("info", "todo", "abstract", "summary", "tldr"),
    "pain": ("quote", "cite"),
}
_TONE_OF = {kind: tone for tone, kinds in TONES.items() for kind in kinds}
# Obsidian takes any sign as a tick. A letter or a digit in brackets is more likely a label.
_TASK = re.compile(r"\[([ xX]|[^\w\s\[\]])\]\s+")
# Shorter ones could be arithmetic.
_BLOCK_NAME = re.compile(r"(?:^|\s)(\^[A-Za-z\d-]{4,60})$")


class Lines(NamedTuple):
    start: int
    end: int | None


def shaping_plugin(markdown: MarkdownIt) -> None:
    """A parse then fills `env["parts"]` with the `Lines` of each heading's section and each named block."""
    markdown.core.ruler.before("inline", "callouts", _callouts)
    markdown.core.ruler.before("inline", "list_items", _list_items)
    markdown.core.ruler.before("inline", "block_names", _block_names)
    markdown.core.ruler.push("headings", _headings)
    markdown.core.ruler.push("embeds", _place_embeds)


def whole_footnotes_plugin(markdown: MarkdownIt) -> None:
    markdown.use(footnote_plugin)
    markdown.core.ruler.before("footnote_tail", "every_footnote", _keep_every_footnote)


def _opening_text(tokens: list[Token], index: int) -> Token | None:
    """The text of the paragraph with which the block at this index begins."""
    return tokens[index + 2] if tokens[index + 1].type == "paragraph_open" else None


def callout_at(tokens: list[Token], index: int) -> re.Match[str] | None:
    text = _opening_text(tokens, index) if tokens[index].type == "blockquote_open" else None
    return CALLOUT.match(text.content) if text else None


def _callouts(state: StateCore) -> None:
    if "[!" not in state.src:
        return
    shaped: list[Token] = []
    tags: list[str] = []
    for index, token in enumerate(state.tokens):
        shaped.append(token)
        if callout := callout_at(state.tokens, index):
            shaped += _open_callout(token, callout)
            opener, text, closer = state.tokens[index + 1 : index + 4]
            text.content = text.content[callout.end() :]
            opener.hidden = closer.hidden = not text.content
        if token.type == "blockquote_open":
            tags.append(token.tag)
        elif token.type == "blockquote_close":
            token.tag = tags.pop()
    state.tokens = shaped


def _open_callout(quote: Token, callout: re.Match[str]) -> list[Token]:
    kind, fold, title = callout.groups()
    quote.tag, title_tag = ("details", "summary") if fold else ("div", "p")
    quote.attrSet("class", f"callout {_TONE_OF.get(kind.lower(), '')}".strip())
    if fold == "+":
        quote.attrSet("open", "")
    return [
        Token("title_open", title_tag, 1, attrs={"class": "callout-title"}, block=True),
        Token("inline", "", 0, content=title or kind[0].upper() + kind[1:], children=[]),
        Token("title_close", title_tag, -1, block=True),
    ]


def _list_items(state: StateCore) -> None:
    shaped: list[Token] = []
    # By depth, the number that was typed before the latest item.
    numbers: dict[int, str] = {}
    for index, token in enumerate(state.tokens):
        shaped.append(token)
        if token.type == "ordered_list_open":
            numbers.pop(token.level + 1, None)
        if token.type != "list_item_open":
            continue
        # A table of results may skip numbers. Only "1. 1. 1." asks to be counted.
        if token.info and numbers.get(token.level, token.info) != token.info:
            token.attrSet("value", int(token.info))
        numbers[token.level] = token.info
        text = _opening_text(state.tokens, index)
        if text and (task := _TASK.match(text.content)):
            text.content = text.content[task.end() :]
            token.attrSet("class", "task")
            shaped.append(Token("tick", "", 0, meta={"done": task[1] != " "}))
    state.tokens = shaped


def _block_names(state: StateCore) -> None:
    """A name at a paragraph's end is that paragraph's. On a line of its own, it is the block's before it."""
    if "^" not in state.src:
        return
    shaped: list[Token] = []
    before = latest = None
    for index, token in enumerate(state.tokens):
        if token.level == 0 and token.map and token.type != "inline":
            before, latest = latest, token.map
        in_paragraph = token.type == "inline" and state.tokens[index - 1].type == "paragraph_open"
        if in_paragraph and token.map and (named := _BLOCK_NAME.search(token.content)):
            token.content = token.content[: named.start()]
            start, end = token.map if token.content or before is None else before
            state.env["parts"].setdefault(anchor(named[1]), Lines(start, end))
            shaped.insert(-1, slot_token(Anchor(anchor(named[1]))))
            shaped[-1].hidden = state.tokens[index + 1].hidden = shaped[-1].hidden or not token.content
        shaped.append(token)
    state.tokens = shaped


def _keep_every_footnote(state: StateCore) -> None:
    """The plugin would drop a footnote that is never cited, has a taken label, or is inside another."""
    labels: set[str] = set()
    depth = 0
    for index, token in enumerate(state.tokens):
        if not token.type.startswith("footnote_reference_"):
            continue
        depth += token.nesting
        if depth > (1 if token.nesting == 1 else 0):
            token.type = "text"
        elif token.nesting == 1:
            if token.meta["label"] in labels:
                token.meta["label"] += f" {index}"
            label, footnotes = token.meta["label"], state.env["footnotes"]
            labels.add(label)
            if footnotes["refs"].get(f":{label}", -1) < 0:
                footnotes["list"][len(footnotes["list"])] = {"label": label, "count": 0}


def _headings(state: StateCore) -> None:
    # The sections that are still open: each one's tag, anchor and first line.
    sections: list[tuple[str, str, int]] = []
    parts = state.env["parts"]
    for index, token in enumerate(state.tokens):
        if token.type == "heading_open" and token.map:
            inline = state.tokens[index + 1].children or []
            name, line = anchor(words_of(inline)), token.map[0]
            inline.insert(0, slot_token(Anchor(name)))
            while sections and sections[-1][0] >= token.tag:
                _, ended, start = sections.pop()
                if parts[ended].start == start:
                    parts[ended] = Lines(start, line)
            sections.append((token.tag, name, line))
            parts.setdefault(name, Lines(line, None))
        # The page's title is its only first-level heading.
        if token.tag == "h1":
            token.tag = "h2"


def _place_embeds(state: StateCore) -> None:
    """An embed is a box, which HTML allows in neither a <p>, a heading nor emphasis."""
    if "![" not in state.src:
        return
    for index, block in enumerate(state.tokens):
        for token, depth in _embeds_in(block):
            around = state.tokens[index - 1 : index + 2 : 2]
            types = [each.type for each in around]
            if not depth and types == ["paragraph_open", "paragraph_close"]:
                around[0].tag = around[1].tag = "div"
            elif depth or types != ["td_open", "td_close"]:
                token.meta["slot"] = LinkTo(token.meta["slot"].target, token.meta["slot"].words)


def _embeds_in(block: Token) -> Iterator[tuple[Token, int]]:
    depth = 0
    for token in block.children or []:
        depth += token.nesting
        if isinstance(token.meta.get("slot"), Embed):
            yield token, depth
