"""One page's links and pictures, written so that Obsidian follows them."""

import re

from wiki.finder import Finder, Found
from wiki.links import LINK, bare_title, handle, spelled, split_heading
from wiki.moving.export.layout import Layout
from wiki.moving.markdown import TypedLink, rewrite, rewrite_links, rewrite_places, with_plain_lines
from wiki.moving.markers import PageMarker, PictureMarker
from wiki.reader import without_trimmings
from wiki.text.inline import slot_for
from wiki.text.slots import LinkTo, PictureOf

_TABLE_RULE = re.compile(r"^[ \t>|:]*+-[ \t:-]*+\|", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")


class LinkWriter:
    """A link that leads to no page of this edition stays as it was typed, which is what its reader sees."""

    def __init__(self, finder: Finder, layout: Layout, page: int) -> None:
        self._finder, self._layout, self._page = finder, layout, page
        # For `seal.TYPED_AS`.
        self.typed_as: dict[str, str] = {}

    def text(self, text: str, *, players_read: bool = False) -> str:
        self._finder.prepare(inside.partition("|")[0].strip() for inside in LINK.findall(text))

        def written(link: TypedLink) -> str | None:
            return self._link(link, players_read)

        return rewrite(
            with_plain_lines(text),
            lambda prose: _safe_in_tables(rewrite_links(prose, written)),
            lambda label, block: rewrite_places(block, written) if label.lower() == "pages" else block,
            indented=True,
        )

    def line(self, line: str, *, players_read: bool) -> str:
        return rewrite_links(line, lambda link: self._link(link, players_read))

    def _link(self, link: TypedLink, players_read: bool) -> str | None:
        slot = slot_for(f"{link.target}|{link.words}", embeds=link.embed)
        if isinstance(slot, PictureOf):
            return self._picture(slot, players_read)
        found = self._finder.find(link.target)
        return self._page_link(link, slot, found) if isinstance(slot, LinkTo) and found else None

    def _picture(self, picture: PictureOf, players_read: bool) -> str | None:
        row = self._layout.picture_named(picture.name, self._page)
        if row is None:
            return None
        size = "x".join(str(side) for side in (picture.width, picture.height) if side is not None)
        marker = PictureMarker("", picture.words, size)
        if players_read and self._layout.is_guessed(row, self._page):
            # An import would take the name for the GM's own word, and show them the picture.
            return f"`{marker.written(picture.name)}`"
        return marker.written(self._layout.picture_file(row.id, row.name))

    def _page_link(self, link: TypedLink, slot: LinkTo, found: Found) -> str | None:
        if not found.target.is_page:
            return None
        stem = self._layout.stems[found.target.id]
        name = split_heading(link.target)[0] if found.heading else link.target
        if name.lower() == stem.lower() and not link.by_address:
            return None
        words = without_trimmings(slot.words, found.target.name) if slot.words == link.target else slot.words
        written = PageMarker("", words, found.heading).in_full(stem)
        if other_name := self._other_name(name, found):
            self.typed_as[written] = PageMarker("", link.words, found.heading).in_full(spelled(other_name))
        return "!" * link.embed + written

    def _other_name(self, typed: str, found: Found) -> str | None:
        """The one that a link used, if it is sure to lead there again or the title is a secret."""
        page = found.target.id
        names = set(map(handle, self._layout.other_names[page])) - {handle(found.target.name)}
        name = next((each for each in (typed, bare_title(typed)) if handle(each) in names), None)
        is_worth_it = name and (page in self._layout.hidden or len(self._finder.holders(handle(name))) == 1)
        return name if is_worth_it else None


def _safe_in_tables(prose: str) -> str:
    """In Obsidian a link's bar would end its cell."""
    blocks = prose.split("\n\n")
    return "\n\n".join(
        LINK.sub(lambda link: _BAR.sub(r"\\|", link[0]), block) if _TABLE_RULE.search(block) else block
        for block in blocks
    )
