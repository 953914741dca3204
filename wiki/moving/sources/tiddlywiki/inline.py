"""Wikitext inside a paragraph, by TiddlyWiki's rules.

One departure: in TiddlyWiki, emphasis, code or a tag that is never closed takes in the rest of the tiddler.
Here emphasis and code end with their paragraph, and a tag with what it stands in, so that no slip moves
words into a passage for the players.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape

from wiki.moving.sources.from_html import VOID
from wiki.moving.sources.tiddlywiki import syntax
from wiki.moving.sources.tiddlywiki.marks import is_secret
from wiki.moving.sources.tiddlywiki.syntax import Content, Node

DEEPEST_WIKITEXT = 40
# What a run of text ends at. A tag's end is given as text, such as "</div>".
Ends = tuple[re.Pattern[str] | str, ...]

END_OF_LINE = re.compile(r"\n")
END_OF_PARAGRAPH = re.compile(r"\n[^\S\n]*+\n")
END_OF_CELL = re.compile(r"\|")
# "@@.gm" and "@@color:red;" begin another passage, although TiddlyWiki would end the present one there.
_END_OF_STYLE = re.compile(r"@@(?!\.[^\W\d]|[\w-]{1,60}+:[^\n;@]{1,200}+;)")
_END_OF_CONDITION = re.compile(r"<%\s*+endif\s*+%>")
_ELSE = re.compile(r"<%\s*+else(?:[^%]|%(?<!<%)(?!>))*+%>")
_EMPHASIS = {"''": "b", "//": "i", "__": "u", "~~": "s", "^^": "sup", ",,": "sub"}
_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞŐŰ", "a-zß-öø-ÿőű"
_NEXT = re.compile(
    r'(?P<address>~?\b(?:file|https?|mailto|ftp|irc|news|skype):(?:[^\s<>{}\[\]`|"\\^@]|@(?!@))*[\w/])'
    r"|(?P<system>~?\$:/[\w/.-]++)"
    rf"|(?P<camel>~?(?<![\w-])[{_UPPER}]++[{_LOWER}]++[{_UPPER}][^\W_]*+)"
    r"""|''|//|__|~~|\^\^|,,|@@|"{3}|``?|-{2,}+|&#?[a-zA-Z\d]{2,8};|\{\{|[\[<|\n]"""
)
_CODE = {ticks: re.compile(rf"{ticks}((?:(?!\n\n|\n@@|{ticks})(?s:.))*+){ticks}") for ticks in ("`", "``")}
_CLOSING_TAG = re.compile(r"</[a-zA-Z$][a-zA-Z\d$.-]*+>")


class Unreadable(Exception):
    """With the end of a sentence that says why."""


class InlineParser(ABC):
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self._depth = 0

    @abstractmethod
    def blocks(self, ends: Ends) -> Content: ...

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > DEEPEST_WIKITEXT:
            raise Unreadable(f"is nested more than {DEEPEST_WIKITEXT} deep")
        yield
        self._depth -= 1

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def skip(self, sign: str) -> bool:
        found = self.text.startswith(sign, self.position)
        self.position += len(sign) * found
        return found

    def is_at(self, ends: Ends) -> bool:
        text, position = self.text, self.position
        return position >= len(text) or any(
            text.startswith(end, position) if isinstance(end, str) else end.match(text, position)
            for end in ends
        )

    def run(self, ends: Ends) -> Content:
        """Up to one of the ends, which is left for the caller to take."""
        content: Content = []
        with self.deeper():
            while found := _NEXT.search(self.text, self.position):
                content.append(self.text[self.position : found.start()])
                self.position = found.start()
                if self.is_at(ends):
                    return content
                piece = self._markup(found[0], ends)
                if piece is None:
                    piece, self.position = _simple(found), found.end()
                content.append(piece)
        content.append(self.text[self.position :])
        self.position = len(self.text)
        return content

    def _markup(self, sign: str, ends: Ends) -> Node | str | None:
        match sign:
            case "[":
                return self._link_or_image()
            case "<":
                return self.comment() or self._call() or self._condition(ends) or self.element(ends)
            case "{{":
                return self._transclusion()
            case "@@":
                return self._styled(ends)
            case '"""':
                self.skip(sign)
                self.skip("\n")
                lines = self.run((sign, *_beyond_lines(ends)))
                self.skip(sign)
                return Node("$lines", lines)
            case "`" | "``":
                return Node("code", [code[1]]) if (code := self.take(_CODE[sign])) else None
            case _ if sign in _EMPHASIS:
                self.skip(sign)
                words = self.run((sign, END_OF_PARAGRAPH, *ends))
                self.skip(sign)
                return Node(_EMPHASIS[sign], words)
        return None

    def _link_or_image(self) -> Node | None:
        if link := self.take(syntax.LINK):
            words, _, target = link[0][2:-2].partition("|")
            return Node("$link", [words], {"to": target or words})
        if link := self.take(syntax.EXTERNAL_LINK):
            words, _, target = link[1].rpartition("|")
            return Node("a", [words or target], {"href": target.strip()})
        if image := self.take(syntax.IMAGE):
            words, _, source = image["inside"].rpartition("|")
            named = {"tooltip": words.strip(), "source": source.strip()}
            return Node("$image", [], syntax.attributes_in(image["attributes"]) | named)
        return None

    def comment(self) -> Node | None:
        if not self.skip("<!--"):
            return None
        end = self.text.find("-->", self.position)
        end = len(self.text) if end < 0 else end
        inside, self.position = self.text[self.position : end], end + len("-->")
        return Node("$comment", typed=inside.strip("-"))

    def _call(self) -> Node | None:
        if call := self.take(syntax.CALL):
            return Node("$macrocall", [], syntax.arguments_in(call[2]) | {"$name": call[1]}, call[0])
        return None

    def _transclusion(self) -> Node | None:
        if found := self.take(syntax.FILTERED):
            return Node("$list", [], {"filter": found[0][3:-3].partition("||")[0]}, found[0])
        if found := self.take(syntax.TRANSCLUSION):
            named = {"reference": found[1].strip(), "template": (found[2] or "").strip()}
            return Node("$braces", [], named, found[0])
        return None

    def _condition(self, ends: Ends) -> Node | None:
        if self.take(_ELSE):
            return Node("br")
        if (found := self.take(syntax.CONDITION)) is None:
            return None
        node = Node("$if", [], {"filter": found[1]}, found[0])
        node.children = self._inside(node, _END_OF_CONDITION, ends)
        self.take(_END_OF_CONDITION)
        return node

    def element(self, ends: Ends) -> Node | str | None:
        if self.take(_CLOSING_TAG):
            return ""
        if (tag := self.take(syntax.TAG)) is None:
            return None
        node = Node(tag["name"], [], syntax.attributes_in(tag["attributes"]), tag[0])
        if not tag["closed"] and node.name.lower() not in VOID:
            node.children = self._inside(node, f"</{node.name}>", ends)
            self.skip(f"</{node.name}>")
        return node

    def _inside(self, node: Node, end: re.Pattern[str] | str, ends: Ends) -> Content:
        """An empty line after a tag begins blocks. Only its own end closes a secret."""
        ends = (end,) if is_secret(node) else (end, *_beyond_lines(ends))
        content = self.blocks(ends) if self.is_at((END_OF_PARAGRAPH,)) else self.run(ends)
        note_if_open(node, closed=self.position < len(self.text) and self.is_at((end,)))
        return content

    def _styled(self, ends: Ends) -> Node:
        style = self.take(syntax.STYLE)
        assert style is not None
        node = Node("span", [], {"class": (style[2] or "").replace(".", " "), "style": style[1]})
        node.children = self._inside(node, _END_OF_STYLE, ends)
        self.take(_END_OF_STYLE)
        return node


def note_if_open(node: Node, *, closed: bool) -> None:
    if not closed:
        node.attributes["unclosed"] = "yes"


def _beyond_lines(ends: Ends) -> Ends:
    """A tag may span lines, paragraphs, cells and signs of emphasis."""
    spanned = (END_OF_LINE, END_OF_PARAGRAPH, END_OF_CELL, *_EMPHASIS)
    return tuple(end for end in ends if end not in spanned)


def _simple(found: re.Match[str]) -> Node | str:
    typed = found[0]
    if found["camel"]:
        return Node("$camel", typed=typed)
    if found["address"] and not typed.startswith("~"):
        return Node("a", [typed], {"href": typed})
    if found["address"] or found["system"]:
        return typed.removeprefix("~")
    return {"--": "–", "---": "—"}.get(typed) or unescape(typed)
