"""Where our Markdown differs from what markdownify writes."""

import re
from textwrap import indent
from typing import Protocol
from urllib.parse import quote

from bs4 import Tag
from markdownify import ATX, MarkdownConverter

from wiki.moving.sources.from_html import tables
from wiki.moving.sources.from_html.escaping import BEFORE_LINK, EMPTY_LINE, GAP, escaped, settle, styled
from wiki.moving.sources.values import storable

# Among the tags around an element, it says that all must go on one line.
_LINE = "_line"
# The name for a `pre` that is written as prose.
KEEPS_LINES = "lines"
_ELSEWHERE = re.compile(r"https?://|mailto:", re.IGNORECASE)
# Text that is pasted from some editors has each bullet in a block of its own.
_LOOSE_BULLET = re.compile(r"^[●•○]\n\n(?=[^\n])", re.MULTILINE)
_WIDTH = re.compile(r"(\d{1,4})(?:px)?")


class Addresses(Protocol):
    """What a source's own addresses lead to. Each gives Markdown or a marker, or None for any other."""

    def link(self, address: str, words: str) -> str | None: ...

    def picture(self, address: str, words: str, width: str) -> str | None: ...


class Converter(MarkdownConverter):
    def __init__(self, addresses: Addresses) -> None:
        super().__init__(heading_style=ATX)
        self.addresses = addresses

    def write(self, root: Tag, *, line: bool = False) -> str:
        for numbered in [root, *root.find_all("ol")]:
            items = numbered.find_all("li", recursive=False) if numbered.name == "ol" else []
            for number, item in enumerate(items, tables.number_in(numbered, "start")):
                item["value"] = str(number)
        text = self.process_tag(root, {_LINE} if line else set())
        text = _LOOSE_BULLET.sub("- ", text)
        # A rule at the top could be taken for front matter.
        return settle(_on_one_line(text) if line else text).removeprefix("---\n\n")

    def process_tag(self, node: Tag, parent_tags: set[str]) -> str:
        if node.name == "table":
            return self._table(node, parent_tags)
        return super().process_tag(node, parent_tags)  # type: ignore[misc]

    def _table(self, table: Tag, around: set[str]) -> str:
        def block(cell: Tag) -> str:
            style = {"b"} if cell.name == "th" else set()
            cell.name = "div"
            return self.process_tag(cell, around | style)

        def line(cell: Tag) -> str:
            cell.name = "div"
            text = _on_one_line(self.process_tag(cell, around | {_LINE}))
            return re.sub(r"(\\.)|\|", lambda found: found[1] or "\\|", text)

        return tables.written(table, block, line, unroll=_LINE in around)

    def escape(self, text: str, parent_tags: set[str]) -> str:
        lines = text.split("\n") if KEEPS_LINES in parent_tags and "_inline" not in parent_tags else [text]
        return "\n".join(escaped(line, parent_tags) for line in lines)

    def _as_it_is(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    # `escape` styles each piece of text, as marks cannot stand around whole blocks.
    convert_b = convert_strong = convert_i = convert_em = convert_s = convert_del = _as_it_is
    convert_sub = _as_it_is

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"^{text}" if text.isdigit() else text

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_inline" in parent_tags:
            return f"{GAP}{text.strip()}{GAP}"
        return f"\n\n{text.strip()}\n\n"

    convert_p = convert_article = convert_section = convert_main = convert_header = convert_div
    convert_footer = convert_aside = convert_nav = convert_address = convert_center = convert_div
    convert_lines = convert_div
    convert_figure = convert_details = convert_summary = convert_dl = convert_dt = convert_dd = convert_div

    def _loose_cell(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Of a row that is a secret, and so is written without its table."""
        return f"{text}{GAP}"

    convert_td = convert_th = _loose_cell
    convert_tr = convert_div

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # The gap keeps two breaks from being joined into one.
        return "\n" if "pre" in parent_tags else GAP if "_inline" in parent_tags else f"{GAP}\n{GAP}"

    def convert_hr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" if _LINE in parent_tags else "\n\n---\n\n"

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = text.strip().replace("\n", GAP)
        if not text or _LINE in parent_tags or "_inline" in parent_tags:
            return self.convert_div(el, text, parent_tags)
        closed = " #" * text.endswith("#")
        return f"\n\n{'#' * n} {text}{closed}\n\n"

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _LINE not in parent_tags:
            text = indent(text.strip(), "> ", lambda line: True)
        return self.convert_div(el, text, parent_tags)

    def convert_list(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Only a list that counts from 1 may follow an item's words at once.
        tight = "li" in parent_tags and not el.has_attr("start")
        return ("\n" if tight else "\n\n") + text.strip() + "\n\n"

    convert_ul = convert_ol = convert_list

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        bullet = f"{el['value']}. " if el.has_attr("value") else "• " if _LINE in parent_tags else "- "
        return f"\n{bullet}{indent(text.strip(), ' ' * len(bullet)).lstrip()}\n" if text.strip() else ""

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags:
            return text
        code = " ".join(storable(text).split())
        ticks, pad = _more_ticks_than(code), " " * ("`" in code)
        span = styled(f"{ticks}{pad}{code}{pad}{ticks}", parent_tags) if code else ""
        return GAP * text[:1].isspace() + span + GAP * text[-1:].isspace()

    convert_kbd = convert_samp = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _LINE in parent_tags or "_inline" in parent_tags or "_noformat" in parent_tags:
            return self.convert_code(el, f" {text} ", parent_tags)
        label = re.sub(r"[^\w-]", "", str(el.get("lang", "")))
        lines = [line if line.strip() else EMPTY_LINE for line in storable(text).strip("\n").split("\n")]
        fence = _more_ticks_than(f"`` {text}")
        return "\n".join(["\n", fence + label, *lines, fence, "\n"]) if text.strip() or label else ""

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = storable(str(el.get("href", ""))).strip()
        if not address or "_noformat" in parent_tags or "a" in parent_tags:
            return text
        # What no link can hold stands before it.
        held = el.find(["img", "p", "div", "li", "table", "pre", "br"]) is not None
        shown = "" if held else storable(el.get_text())
        link = self.addresses.link(address, " ".join(shown.split()))
        if link is None and _ELSEWHERE.match(address):
            link = _link_elsewhere(address, shown)
        elif link is None:
            return text
        link = styled(BEFORE_LINK + link, parent_tags | _tags_around_all(el)) if link else ""
        return f"{text}{GAP}{link}" if held else GAP * shown[:1].isspace() + link + GAP * shown[-1:].isspace()

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address, words = (storable(str(el.get(name, ""))).strip() for name in ("src", "alt"))
        width = _WIDTH.fullmatch(str(el.get("width", "")))
        if "_noformat" in parent_tags:
            return words
        for name in filter(None, [str(el.get("data-gallery-id", "")), address]):
            if (picture := self.addresses.picture(name, words, width[1] if width else "")) is not None:
                return picture
        if _ELSEWHERE.match(address):
            return f"![{_words_of_link(words)}]({_quoted(address)})"
        return escaped(words or ("" if address.startswith("data:") else address))

    def convert_video(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = re.sub("^//", "https://", storable(str(el.get("src", ""))))
        return f"{text}{GAP}<{_quoted(address)}>{GAP}" if _ELSEWHERE.match(address) else text

    convert_audio = convert_iframe = convert_source = convert_video


def _on_one_line(text: str) -> str:
    return "<br>".join(filter(None, map(str.strip, text.split("\n"))))


def _more_ticks_than(code: str) -> str:
    return "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)


def _tags_around_all(link: Tag) -> set[str]:
    """Emphasis of all a link's words goes around the link."""
    names = set()
    while len(link.contents) == 1 and isinstance(link.contents[0], Tag):
        link = link.contents[0]
        names.add(link.name)
    return names


def _link_elsewhere(address: str, words: str) -> str:
    if words.strip() in ("", address):
        return f"<{_quoted(address)}>"
    return f"[{_words_of_link(words)}]({_quoted(address)})"


def _words_of_link(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<~=%&^]", r"\\\g<0>", " ".join(words.split()))


def _quoted(address: str) -> str:
    return quote(address.replace("%%", "%25%25"), safe="%/:?#@!$&'*+,;=~")
