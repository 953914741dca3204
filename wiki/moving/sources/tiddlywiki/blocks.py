"""Wikitext's blocks, by TiddlyWiki's rules: paragraphs, headings, lists, quotes, code and tables."""

import re

from wiki.moving.sources.tiddlywiki import syntax
from wiki.moving.sources.tiddlywiki.inline import (
    DEEPEST_WIKITEXT,
    END_OF_CELL,
    END_OF_LINE,
    END_OF_PARAGRAPH,
    Ends,
    InlineParser,
    Unreadable,
    note_if_open,
)
from wiki.moving.sources.tiddlywiki.marks import is_secret
from wiki.moving.sources.tiddlywiki.syntax import Content, Node

LONGEST_WIKITEXT = 1_000_000
_SPACE = re.compile(r"\s*+")
_CLASSES = re.compile(r"(?:\.[^\s.]++)*+")
_PRAGMA = re.compile(
    r"\\(?:define|procedure|function|widget|import|rules|whitespace|parameters|parsermode)\b.*"
)
_LONG_DEFINITION = re.compile(r"\\(?:define|procedure|function|widget)\s[^)]*+\)\s*+")
_TO_ITS_END = re.compile(r"(?s:.*?)(?:\n[^\S\n]*+\\end\b.*|\Z)")
_CODE = re.compile(r"```([\w-]*+)\n((?s:.*?))(?:(?<=\n)```[^\S\n]*+$|\Z)", re.MULTILINE)
_TYPED = re.compile(r"\$\$\$.*\n((?s:.*?))(?:(?<=\n)\$\$\$|\Z)")
_RULE = re.compile(r"-{3,}+[^\S\n]*+$", re.MULTILINE)
_HEADING = re.compile(r"!{1,6}")
_ITEM = re.compile(r"[*#;:>]++")
# By its sign, the tags of a list and of its items.
_LISTS = {
    "*": ("ul", "li"),
    "#": ("ol", "li"),
    ";": ("dl", "dt"),
    ":": ("dl", "dd"),
    ">": ("blockquote", "div"),
}
_QUOTE = re.compile(r"<<<++")
_OPENS_STYLE = re.compile(rf"{syntax.STYLE.pattern}[^\S\n]*+\n")
_CLOSES_STYLE = re.compile(r"@@[^\S\n]*+$", re.MULTILINE)
_ROW = re.compile(r"\|.*\|([fhck]?)[^\S\n]*+$", re.MULTILINE)
_END_OF_ROW = re.compile(r"\|[fhck]?[^\S\n]*+(?:\n|\Z)")
# It joins a neighbour, or it has signs for its alignment and for being a head.
_CELL = re.compile(r"\|(?:[~<>](?=\|)|(?:\^(?!\^(?!\^))|,(?!,(?!,)))? *+(!?))")


def parse(text: str, *, line: bool = False) -> Content:
    if len(text) > LONGEST_WIKITEXT:
        raise Unreadable(f"is longer than {LONGEST_WIKITEXT:,} characters")
    parser = _Parser(text)
    return parser.run(()) if line else parser.definitions() + parser.blocks(())


class _Parser(InlineParser):
    def definitions(self) -> Content:
        found: Content = []
        while self.take(_SPACE):
            start = self.position
            if comment := self.comment():
                found.append(comment)
            elif pragma := self.take(_PRAGMA):
                if _LONG_DEFINITION.fullmatch(pragma[0]):
                    self.take(_TO_ITS_END)
                found.append(Node("$definition", typed=self.text[start : self.position]))
            else:
                break
        return found

    def blocks(self, ends: Ends) -> Content:
        content: Content = []
        with self.deeper():
            while self.take(_SPACE) and not self.is_at(ends):
                content.append(self._block(ends))
        return content

    def _block(self, ends: Ends) -> Node | str:
        if comment := self.comment():
            return comment
        if code := self.take(_CODE):
            return Node("$codeblock", [], {"language": code[1], "code": code[2]})
        if typed := self.take(_TYPED):
            return Node("$codeblock", [], {"code": typed[1]})
        if self.take(_RULE):
            return Node("hr")
        if heading := self.take(_HEADING):
            return self._line(f"h{len(heading[0])}", ends)
        if quote := self.take(_QUOTE):
            return self._quote(quote[0], ends)
        if self.is_at((_ITEM,)):
            return self._list(ends)
        if self.is_at((_OPENS_STYLE,)):
            return self._styled_blocks(ends)
        if self.is_at((_ROW,)):
            return self._table(ends)
        tag = syntax.TAG.match(self.text, self.position)
        if tag and END_OF_PARAGRAPH.match(self.text, tag.end()):
            return self.element(ends) or ""
        return Node("p", self.run((END_OF_PARAGRAPH, *ends)))

    def _classes(self) -> dict[str, str]:
        classes = self.take(_CLASSES)
        return {"class": classes[0].replace(".", " ")} if classes else {}

    def _line(self, name: str, ends: Ends) -> Node:
        classes = self._classes()
        return Node(name, self.run((END_OF_LINE, *ends)), classes)

    def _quote(self, signs: str, ends: Ends) -> Node:
        end = re.compile(rf"{signs}(?!<)")
        classes = self._classes()
        content: Content = [Node("p", [Node("cite", self.run((END_OF_LINE, *ends)))])]
        content += self.blocks((end, *ends))
        if self.take(end):
            content.append(Node("p", [Node("cite", self.run((END_OF_LINE, *ends)))]))
        return Node("blockquote", content, classes)

    def _list(self, ends: Ends) -> Node:
        # From the outside in, each open list and its latest item.
        opened: list[tuple[Node, Node]] = []
        while not self.is_at(ends) and (signs := _ITEM.match(self.text, self.position)):
            tags = [_LISTS[sign] for sign in signs[0][: DEEPEST_WIKITEXT // 2]]
            if opened and opened[0][0].name != tags[0][0]:
                break
            self.position = signs.end()
            for depth, (list_tag, item_tag) in enumerate(tags):
                is_last, is_open = (
                    depth == len(tags) - 1,
                    depth < len(opened) and opened[depth][0].name == list_tag,
                )
                if is_open and not is_last:
                    continue
                holder = opened[depth][0] if is_open else Node(list_tag)
                if depth and not is_open:
                    opened[depth - 1][1].children.append(holder)
                item = self._line(item_tag, ends) if is_last else Node(item_tag)
                holder.children.append(item)
                opened[depth:] = [(holder, item)]
            self.take(_SPACE)
        return opened[0][0]

    def _styled_blocks(self, ends: Ends) -> Node:
        styles: list[re.Match[str]] = []
        while not (styles and self.is_at((_CLOSES_STYLE,))) and (style := self.take(_OPENS_STYLE)):
            styles.append(style)
        classes = " ".join(style[2] or "" for style in styles).replace(".", " ")
        node = Node("div", [], {"class": classes, "style": "".join(style[1] for style in styles)})
        node.children = self.blocks((_CLOSES_STYLE,) if is_secret(node) else (_CLOSES_STYLE, *ends))
        note_if_open(node, closed=self.take(_CLOSES_STYLE) is not None)
        return node

    def _table(self, ends: Ends) -> Node:
        table = Node("table")
        while row := _ROW.match(self.text, self.position):
            cells: list[Node] = []
            while not self.take(_END_OF_ROW) and (cell := self.take(_CELL)):
                name = "th" if cell[1] or row[1] == "h" else "td"
                cells.append(Node(name, self.run((END_OF_CELL, END_OF_LINE, *ends))))
            if row[1] == "k":
                table.attributes["class"] = row[0].replace("|", " ")
            elif row[1] == "c":
                words = [Node("span", cell.children) for cell in cells]
                table.children.append(Node("caption", [*words]))
            else:
                table.children.append(Node("tr", [*cells]))
        return table
