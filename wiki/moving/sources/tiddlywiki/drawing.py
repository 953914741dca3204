"""Parsed wikitext becomes HTML, with its secrets and its passages for players set apart."""

import re
from collections.abc import Iterator
from html import escape

from wiki.moving.sources.from_html import VOID
from wiki.moving.sources.tiddlywiki import filters
from wiki.moving.sources.tiddlywiki.blocks import parse
from wiki.moving.sources.tiddlywiki.contents import WEB_ADDRESS, Contents, address_of, property_name
from wiki.moving.sources.tiddlywiki.marks import is_for_players, is_secret, names_a_secret
from wiki.moving.sources.tiddlywiki.store import Tiddler
from wiki.moving.sources.tiddlywiki.syntax import Content, Node
from wiki.text.inline import PICTURE_FILE

# A longer field is linked to, so that naming it many times cannot swell a page.
LONGEST_COPIED = 500
_THIS_TIDDLER = ("<<currentTiddler>>", "{{!!title}}")
_KEPT_ATTRIBUTES = ("href", "src", "alt", "width", "start", "colspan", "rowspan")
_HTML_NAME = re.compile(
    r"a|abbr|article|aside|audio|b|big|blockquote|br|button|caption|center|cite|code|col|colgroup|d[dlt]|del"
    r"|details|div|em|figcaption|figure|font|footer|h[1-6r]|header|i|iframe|img|input|ins|kbd|label|li|main"
    r"|mark|nav|[ou]l|p|pre|q|s|section|small|source|span|strike|strong|su[bp]|summary|t[dhrt]|table|tbody"
    r"|tfoot|thead|u|video"
)
_OWN = "It is the author's own template or macro, so the call is left out. Any address in it is kept."


class Drawing:
    """Of one tiddler's text or field."""

    def __init__(self, contents: Contents, tiddler: Tiddler) -> None:
        self.contents, self.tiddler = contents, tiddler
        self.secrets: list[str] = []
        self.for_players: list[str] = []
        # Wikitext that cannot be carried over and has words in it.
        self.unused: list[str] = []
        self._keeps_lines = self._is_set_apart = False

    def html(self, content: Content) -> str:
        return "".join(map(self._piece, content))

    def _piece(self, piece: Node | str) -> str:
        if isinstance(piece, str):
            return escape(piece).replace("\n", "<br>") if self._keeps_lines else escape(piece)
        if piece.name == "$comment" or is_secret(piece):
            return self._secret(piece)
        if self.tiddler.is_private and is_for_players(piece) and not self._is_set_apart:
            self.for_players.append(f"<div>{self._apart(piece)}</div>")
            return ""
        return self._node(piece)

    def _apart(self, node: Node) -> str:
        before, self._is_set_apart = self._is_set_apart, True
        html = self._node(node)
        self._is_set_apart = before
        return html

    def _secret(self, node: Node) -> str:
        if node.name in ("td", "th"):
            self._secret(Node("div", node.children))
            return "<td></td>"
        html = self._apart(node)
        self.secrets.append(f"<table>{html}</table>" if node.name == "tr" else html)
        return ""

    def _node(self, node: Node) -> str:
        match node.name:
            case "$comment":
                return self.html(parse(node.typed.replace("<!--", " ")))
            case "$lines":
                before, self._keeps_lines = self._keeps_lines, True
                html = self.html(node.children)
                self._keeps_lines = before
                return html
            case "$codeblock":
                language = "" if node["language"].lower() == "pages" else node["language"]
                return f'<pre lang="{escape(language)}">{escape(node["code"])}</pre>'
            case "$camel":
                return self._camel_case(node.typed)
            case "$link":
                return self._link(self._title(node["to"]), self.html(node.children))
            case "$image":
                return self._image(node["source"], node["tooltip"] or node["alt"], node["width"])
            case "$text":
                return self._value(node["text"])
            case "$view":
                return self._field(self._title(node["tiddler"]), node["field"] or "text")
            case "$braces":
                return self._braces(node)
            case "$transclude" if not node["variable"]:
                return self._transclude(node)
            case "$macrocall" | "$transclude":
                return self._macro(node["name"] if node.name == "$macrocall" else node["variable"], node)
            case "$list":
                return self._list(node["filter"], node)
            case "$definition":
                return self._leave_out(node.typed.split("(")[0], "A definition has no use here.", node)
            case "table":
                return self._table(node)
            case "style" | "script":
                return ""
        return self._widget(node) if node.name.startswith("$") else self._element(node)

    def _element(self, node: Node) -> str:
        name = node.name.lower()
        if not _HTML_NAME.fullmatch(name):
            # Such as <name of the inn>, which was hardly meant as a tag.
            return escape(node.typed) + self.html(node.children)
        if name == "img" and node["src"] in self.contents.pictures:
            return self._image(node["src"], node["alt"], node["width"])
        attributes = "".join(f' {key}="{escape(node[key])}"' for key in _KEPT_ATTRIBUTES if node[key])
        # Wikitext lets a paragraph hold blocks, and HTML does not.
        name = "div" if name == "p" else name
        return f"<{name}{attributes}>" + ("" if name in VOID else f"{self.html(node.children)}</{name}>")

    def _widget(self, node: Node) -> str:
        self._leave_out(
            f"<{node.name}>", "This widget does nothing here. The words inside it are kept.", node
        )
        return self.html(node.children)

    def _leave_out(self, name: str, reason: str, node: Node) -> str:
        self.contents.leave_out(name, reason, self.tiddler.title)
        if node.name == "$definition" or any(" " in value.strip() for value in node.attributes.values()):
            self.unused.append(node.typed)
        return ""

    def _title(self, typed: str) -> str:
        if not typed or typed in _THIS_TIDDLER:
            return self.tiddler.title[:LONGEST_COPIED]
        return self.tiddler[typed[4:-2]][:LONGEST_COPIED] if typed.startswith("{{!!") else typed

    def _link(self, target: str, words: str = "") -> str:
        address = target if WEB_ADDRESS.match(target) else address_of(target)
        shown = words if words.strip() else escape(target)
        if address != target or target.lower().startswith(("http", "mailto")) or shown == escape(target):
            return f'<a href="{escape(address)}">{shown}</a>'
        return f"{shown} ({escape(target)})"

    def _camel_case(self, word: str) -> str:
        if not self.contents.links_camel_case:
            return word
        return self._link(word) if word in self.contents.pages else word.removeprefix("~")

    def _image(self, source: str, words: str = "", width: str = "") -> str:
        source = self._title(source) if source else ""
        shown = self.contents.tiddlers.get(source)
        if shown is None:
            address = source
            if not WEB_ADDRESS.match(source):
                self.contents.leave_out(source, "This picture is not in the file.", self.tiddler.title)
        else:
            address = address_of(source) if shown["text"] else shown["_canonical_uri"][: LONGEST_COPIED * 4]
        html = f'<img src="{escape(address)}" alt="{escape(words)}" width="{escape(width)}">'
        return self._from(source, html)

    def _from(self, title: str, html: str) -> str:
        """What is copied out of another tiddler that is private stays the GM's."""
        if title == self.tiddler.title or not self.contents.is_private(title):
            return html
        self.secrets.append(html)
        return ""

    def _value(self, typed: str) -> str:
        if typed.startswith("{{") and "!!" in typed:
            title, _, field = typed.strip("{}").partition("!!")
            return self._field(self._title(title), field)
        return escape(self._title(typed) if typed else "")

    def _field(self, title: str, field: str) -> str:
        owner = self.contents.tiddlers.get(title)
        value = title if field == "title" else owner[field] if owner else ""
        if field == "text" or len(value) > LONGEST_COPIED or re.search(r"@@|<|\{\{", value):
            return self._embed(title) if field == "text" else self._link(title, escape(field))
        html = self.html(parse(value, line=True))
        if names_a_secret(field):
            self.secrets.append(html)
            return ""
        return self._from(title, html)

    def _embed(self, title: str) -> str:
        shown = self.contents.tiddlers.get(title)
        if shown and shown["type"].startswith("image/"):
            return self._image(title)
        if title not in self.contents.pages and (shown or title.startswith("$:/")):
            return self._leave_out(f"{{{{{title}}}}}", _OWN, Node(""))
        return f'<img src="{address_of(title)}">'

    def _braces(self, node: Node) -> str:
        title, _, field = node["reference"].partition("!!")
        if node["template"]:
            self._leave_out(f"{{{{||{node['template']}}}}}", _OWN, Node(""))
            self.unused += [node.typed] * (node.typed.count("|") > 2)
            return self._link(title) if title and not field else ""
        title, is_indexed, index = title.partition("##")
        if is_indexed:
            return self._link(self._title(title), escape(index))
        return self._field(self._title(title), field or "text")

    def _transclude(self, node: Node) -> str:
        title = self._title(node["tiddler"])
        shown = self.contents.tiddlers.get(title)
        if shown and shown.speaks_of_its_caller and not node["field"]:
            return self._leave_out(f"{{{{||{title}}}}}", _OWN, Node(""))
        return self._field(title, node["field"] or "text") + self.html(node.children)

    def _macro(self, name: str, node: Node) -> str:
        arguments = [value for key, value in node.attributes.items() if not key.startswith("$")]
        first = arguments[0] if arguments else ""
        if name == "currentTiddler":
            return escape(self._title(""))
        if name == "list-links":
            return self._list(node["filter"] or first, node)
        if (name == "toc" or name.startswith("toc-")) and first:
            return self._list(f"[tag[{self._title(node['tag'] or first)}]]", node)
        if name == "tabs" and (titles := filters.titles_of(node["tabsList"] or first)):
            return "".join(f"<div>{self._embed(title)}</div>" for title in titles)
        if name == "tag" and first:
            return self._link(first) if first in self.contents.pages else escape(first)
        if names_a_secret(name) and arguments:
            self.secrets.append(self.html(parse("\n\n".join(arguments).replace("<<", "< <"))))
            return ""
        self._leave_out(f"<<{name}>>", _OWN, node)
        return " ".join(filter(None, map(self._address_in, arguments))) + self.html(node.children)

    def _address_in(self, argument: str) -> str:
        if argument in self.contents.pictures:
            return self._image(argument)
        if WEB_ADDRESS.match(argument):
            return (
                self._image(argument) if PICTURE_FILE.search(argument.split("?")[0]) else self._link(argument)
            )
        return self._link(argument) if argument in self.contents.pages else ""

    def _list(self, typed: str, node: Node) -> str:
        inside = list(_all_in(node.children))
        fields = [_field_shown(piece) for piece in inside if isinstance(piece, Node)]
        columns = [property_name(name) for name in dict.fromkeys(fields) if name not in ("", "title")]
        lines = filters.live_list(typed, self._title(""), columns)
        # What is written around each row is kept once.
        has_words = any(isinstance(piece, str) and re.search(r"\w", piece) for piece in inside)
        words = self.html(_without_fields(node.children)) if has_words else ""
        if node["emptyMessage"]:
            self.unused.append(node.typed)
        if lines is not None:
            return f'{words}<pre lang="pages">{escape(lines)}</pre>'
        if titles := filters.titles_of(typed):
            return f"{words}<ul>{''.join(f'<li>{self._link(title)}</li>' for title in titles)}</ul>"
        reason = "A live list can choose pages only by their tags, so this filter is shown as code."
        self.contents.leave_out(typed.strip(), reason, self.tiddler.title)
        return f"<div><code>{escape(typed)}</code></div>{words}"

    def _table(self, table: Node) -> str:
        """A list that makes a table's rows is a table itself, and follows what is left of that one."""
        rows: Content = []
        for piece in table.children:
            is_group = isinstance(piece, Node) and piece.name in ("tbody", "p") and not piece["class"]
            rows += piece.children if isinstance(piece, Node) and is_group else [piece]
        lists: Content = [row for row in rows if isinstance(row, Node) and row.name == "$list"]
        others: Content = [row for row in rows if not (isinstance(row, Node) and row.name == "$list")]
        return f"<table>{self.html(others)}</table>{self.html(lists)}"


def _all_in(content: Content) -> Iterator[Node | str]:
    for piece in content:
        yield piece
        if isinstance(piece, Node):
            yield from _all_in(piece.children)


def _field_shown(node: Node) -> str:
    """Of each tiddler in a list."""
    if node.name == "$braces" and node["reference"].startswith("!!"):
        return node["reference"][2:]
    return node["field"] if node.name in ("$view", "$transclude") and not node["tiddler"] else ""


def _without_fields(content: Content) -> Content:
    kept: Content = []
    for piece in content:
        if isinstance(piece, str):
            kept.append(piece)
        elif not _field_shown(piece) and not (piece.name == "$link" and piece["to"] in ("", *_THIS_TIDDLER)):
            name = "div" if piece.name in ("tr", "td", "th") else piece.name
            kept.append(Node(name, _without_fields(piece.children), piece.attributes, piece.typed))
        else:
            kept += _without_fields(piece.children)
    return kept
