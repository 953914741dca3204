"""Parsed wikitext becomes HTML, with its secrets and its passages for players set apart."""

import re
from collections.abc import Sequence
from html import escape

from wiki.moving.sources.copying import LONGEST_COPIED
from wiki.moving.sources.from_html import VOID
from wiki.moving.sources.tiddlywiki import filters, lists
from wiki.moving.sources.tiddlywiki.blocks import parse
from wiki.moving.sources.tiddlywiki.contents import WEB_ADDRESS, Contents, address_of
from wiki.moving.sources.tiddlywiki.marks import is_for_players, is_secret, names_a_secret
from wiki.moving.sources.tiddlywiki.store import Tiddler
from wiki.moving.sources.tiddlywiki.syntax import THIS_TIDDLER, Content, Node
from wiki.text.inline import PICTURE_FILE

_KEPT_ATTRIBUTES = ("href", "src", "alt", "width", "start", "colspan", "rowspan")
_HTML_NAME = re.compile(
    r"a|abbr|article|aside|audio|b|big|blockquote|br|button|caption|center|cite|code|col|colgroup|d[dlt]|del"
    r"|details|div|em|figcaption|figure|font|footer|h[1-6r]|header|i|iframe|img|input|ins|kbd|label|li|main"
    r"|mark|nav|[ou]l|p|pre|q|s|section|small|source|span|strike|strong|su[bp]|summary|t[dhrt]|table|tbody"
    r"|tfoot|thead|u|video"
)
_OWN = "It is the author's own template or macro, so the call is left out. Any address in it is kept."
_NO_LIVE_LIST = "A live list cannot follow this filter, so it is kept in the GM's note."
_GIVES_AWAY = "Players can read this private page's title in a link that has other words, as in TiddlyWiki."
_FIXED = "This filter names a private page, so its list is a secret, and is not live."
# As so many characters copied.
_COST_OF_A_LINK = 20


class Drawing:
    """Of one tiddler's text or field."""

    def __init__(self, contents: Contents, tiddler: Tiddler) -> None:
        self.contents, self.tiddler = contents, tiddler
        self.secrets: list[str] = []
        self.for_players: list[str] = []
        # Wikitext that cannot be carried over and has words in it.
        self.unused: list[str] = []
        # Its own fields that it shows in a secret.
        self.secret_fields: set[str] = set()
        self._keeps_lines = self._is_set_apart = self._is_in_secret = False

    def html(self, content: Content) -> str:
        return "".join(map(self._piece, content))

    def _piece(self, piece: Node | str) -> str:
        if isinstance(piece, str):
            return escape(piece).replace("\n", "<br>") if self._keeps_lines else escape(piece)
        if is_secret(piece):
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
        before, self._is_in_secret = self._is_in_secret, True
        html = self._apart(node)
        self._is_in_secret = before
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
            case "$link" if _is_worked_out(self._title(node["to"])):
                return self._widget(node)
            case "$link":
                return self._typed_link(self._title(node["to"]), self.html(node.children))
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
            # One that is never closed, such as <name of the inn>, was hardly meant as a tag.
            return (escape(node.typed) if node["unclosed"] else "") + self.html(node.children)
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
        self.contents.note(name, reason, self.tiddler.title)
        if node.name == "$definition" or any(" " in value.strip() for value in node.attributes.values()):
            self.unused.append(node.typed)
        return ""

    def _title(self, typed: str) -> str:
        if not typed or typed in THIS_TIDDLER:
            return self.tiddler.title[:LONGEST_COPIED]
        return self.contents.copying.of(self.tiddler[typed[4:-2]]) if typed.startswith("{{!!") else typed

    def _typed_link(self, target: str, words: str) -> str:
        if words.strip() not in ("", escape(target)) and self._gives_away(target) and not self._is_in_secret:
            self.contents.note(target, _GIVES_AWAY, self.tiddler.title)
        return self._link(target, words)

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
                self.contents.note(source, "This picture is not in the file.", self.tiddler.title)
        else:
            address = (
                address_of(source) if shown["text"] else self.contents.copying.of(shown["_canonical_uri"])
            )
        html = f'<img src="{escape(address)}" alt="{escape(words)}" width="{escape(width)}">'
        return self._from(source, html)

    def _from(self, title: str, html: str) -> str:
        """What is copied out of another tiddler that is private stays the GM's."""
        return (
            self._for_the_gm(html)
            if title != self.tiddler.title and self.contents.is_private(title)
            else html
        )

    def _for_the_gm(self, html: str) -> str:
        if self._is_in_secret:
            return html
        self.secrets.append(html)
        return ""

    def _standing_for(self, title: str, html: str) -> str:
        """A link or an embed in place of a transclusion, which did not show the title."""
        return self._for_the_gm(html) if self._gives_away(title) else html

    def _gives_away(self, title: str) -> bool:
        return title in self.contents.hidden and self.tiddler.title not in self.contents.hidden

    def _value(self, typed: str) -> str:
        if typed.startswith("{{") and "!!" in typed:
            title, _, field = typed.strip("{}").partition("!!")
            return self._field(self._title(title), field)
        words = self._title(typed) if typed else ""
        return "" if _is_worked_out(words) else escape(words)

    def _field(self, title: str, field: str) -> str:
        owner = self.contents.tiddlers.get(title)
        value = title if field == "title" else owner[field] if owner else ""
        if self._is_in_secret and title == self.tiddler.title:
            self.secret_fields.add(field)
        if field == "text":
            return self._embed(title)
        is_simple = len(value) <= LONGEST_COPIED and not re.search(r"@@|<|\{\{", value)
        if not is_simple or not self.contents.copying.allows(len(value)):
            return self._standing_for(title, self._link(title, escape(field)))
        html = self.html(parse(value, line=True))
        return self._for_the_gm(html) if names_a_secret(field) else self._from(title, html)

    def _embed(self, title: str) -> str:
        shown = self.contents.tiddlers.get(title)
        if shown and shown["type"].startswith("image/"):
            return self._image(title)
        if title not in self.contents.pages and (shown or title.startswith("$:/") or _is_worked_out(title)):
            return self._leave_out(f"{{{{{title}}}}}", _OWN, Node(""))
        return self._standing_for(title, f'<img src="{address_of(title)}">')

    def _braces(self, node: Node) -> str:
        title, _, field = node["reference"].partition("!!")
        if node["template"]:
            self._leave_out(f"{{{{||{node['template']}}}}}", _OWN, Node(""))
            self.contents.templates.add(node["template"])
            # It has parameters, which may be words.
            if node.typed.count("|") > 2:
                self.unused.append(node.typed)
            return self._standing_for(title, self._link(title)) if title in self.contents.pages else ""
        title, is_indexed, index = title.partition("##")
        if is_indexed:
            return self._standing_for(title, self._link(self._title(title), escape(index)))
        return self._field(self._title(title), field or "text")

    def _transclude(self, node: Node) -> str:
        title = self._title(node["tiddler"])
        shown = self.contents.tiddlers.get(title)
        if shown and shown.speaks_of_its_caller and not node["field"]:
            self.contents.templates.add(title)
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
            return self._address_in(first) if first in self.contents.pages else escape(first)
        if names_a_secret(name) and arguments:
            self.secrets.append(self.html(parse("\n\n".join(arguments).replace("<<", "< <"))))
            return ""
        self.contents.note(f"<<{name}>>", _OWN, self.tiddler.title)
        kept = {argument: self._address_in(argument) for argument in arguments}
        if any(not html and any(map(str.isalpha, argument)) for argument, html in kept.items()):
            self.unused.append(node.typed)
        return " ".join(filter(None, kept.values())) + self.html(node.children)

    def _address_in(self, argument: str) -> str:
        if argument in self.contents.pictures:
            return self._image(argument)
        if WEB_ADDRESS.match(argument):
            return (
                self._image(argument) if PICTURE_FILE.search(argument.split("?")[0]) else self._link(argument)
            )
        return self._standing_for(argument, self._link(argument)) if argument in self.contents.pages else ""

    def _list(self, typed: str, node: Node, heads: Sequence[str] = ()) -> str:
        # What is written around each row is kept once.
        words = self.html(lists.words_around(node.children))
        choice = filters.choice_of(typed, self._title(""))
        if node["emptyMessage"]:
            self.unused.append(node.typed)
        if choice is None and (titles := filters.titles_of(typed)):
            return words + _bullets([self._standing_for(title, self._link(title)) for title in titles])
        if choice and self.contents.secret_tags.isdisjoint([*choice.tags, *choice.without]):
            return f'{words}<pre lang="pages">{escape(lists.lines_of(choice, node.children, heads))}</pre>'
        if choice and (links := self._links_to(choice)):
            self.contents.note(typed.strip(), _FIXED, self.tiddler.title)
            return words + self._for_the_gm(f"<div>{escape(' · '.join(heads))}</div>{_bullets(links)}")
        self.contents.note(typed.strip(), _NO_LIVE_LIST, self.tiddler.title)
        self.unused.append("\n".join([*heads, node.typed]))
        return words

    def _links_to(self, choice: filters.Choice) -> list[str]:
        pages = self.contents.tagged.get(choice.tags[0], []) if choice.tags else self.contents.pages.values()
        if not self.contents.copying.allows(len(pages) * _COST_OF_A_LINK):
            return []
        chosen = (page.title for page in pages if choice.takes(page.tag_set))
        return [self._link(title) for title in sorted(chosen, key=str.casefold)]

    def _table(self, table: Node) -> str:
        """A list that makes a table's rows is a table itself. It takes over the head, or follows the rest."""
        rows: Content = []
        for piece in table.children:
            is_group = isinstance(piece, Node) and piece.name in ("tbody", "p") and not piece["class"]
            rows += piece.children if isinstance(piece, Node) and is_group else [piece]
        listings = [row for row in rows if isinstance(row, Node) and row.name == "$list"]
        others: Content = [row for row in rows if not (isinstance(row, Node) and row.name == "$list")]
        is_one_list = len(listings) == 1 and not is_secret(listings[0])
        if is_one_list and (heads := lists.heads_of(others, listings[0])):
            return self._list(listings[0]["filter"], listings[0], heads)
        return f"<table>{self.html(others)}</table>{self.html([*listings])}"


def _bullets(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


def _is_worked_out(value: str) -> bool:
    """From a variable, a filter or another tiddler."""
    return value.startswith(("<<", "{{", "`"))
