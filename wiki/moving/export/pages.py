"""A page as a Markdown file, with links that work in Obsidian."""

import re
import sys
from functools import cache

import yaml

from campaign.models import Member
from wiki.finder import Finder
from wiki.links import LINK, split_heading
from wiki.models import Note, Secret
from wiki.moving import seal
from wiki.moving.export.layout import Layout
from wiki.moving.markdown import TypedLink, rewrite, rewrite_links, rewrite_places, with_plain_lines
from wiki.moving.markers import PageMarker, PictureMarker
from wiki.reader import without_trimmings
from wiki.text.inline import slot_for
from wiki.text.slots import PictureOf

_TABLE_RULE = re.compile(r"^[ \t>|:]*+-[ \t:-]*+\|", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")


class PageWriter:
    def __init__(self, viewer: Member, layout: Layout) -> None:
        self.viewer = viewer
        self.layout = layout
        self._finder = Finder(viewer)
        self._find = cache(self._finder.find)

    def file(self, note: Note, secrets: list[Secret]) -> str:
        """`secrets` are those that the viewer knows."""
        front = yaml.safe_dump(
            self._front_matter(note), allow_unicode=True, sort_keys=False, width=sys.maxsize
        )
        text = self._text(note.text, note.id)
        if not self.viewer.is_gm:
            # What they have been told is no secret to them.
            told = [self._callout("[!note] Told", secret.text, note.id) for secret in secrets]
            return seal.sealed(front, "\n\n".join(filter(None, [text, *told])), [])
        passages = [("" if secret.hidden else seal.TOLD, secret.text) for secret in secrets]
        passages += [(seal.RUNNING_NOTES, note.gm_note)] if note.gm_note else []
        callouts = [self._callout(f"[!secret] {title}", passage, note.id) for title, passage in passages]
        return seal.sealed(front, text, callouts)

    def _front_matter(self, note: Note) -> dict[str, object]:
        layout = self.layout
        pictures = layout.pictures_of[note.id].values()
        values: dict[str, object] = {
            "title": note.title != layout.stems[note.id] and note.title,
            "kind": str(note.kind),
            "summary": self._line(note.summary, note.id),
            "aliases": note.other_names,
            "tags": note.tags,
            "parent": note.id in layout.astray and f"[[{layout.stems[layout.parents[note.id]]}]]",
            "image": note.image_id and f"[[{layout.picture_file(note.image_id, note.id)}]]",
            "pictures": [f"[[{layout.picture_file(each.id, note.id)}|{each.name}]]" for each in pictures],
            "resolved": note.resolved,
            "locked": note.locked,
        }
        if self.viewer.is_gm:
            values |= {
                "private": note.hidden,
                "opposition": note.opposition,
                "circumstances": note.circumstances,
            }
        values = {key: value for key, value in values.items() if value}
        taken = set(seal.OWN_KEYS)
        for each in note.properties:
            key, number = each["name"], 1
            while key.lower() in taken or (number == 1 and seal.NUMBERED.search(key)):
                number += 1
                key = f"{each['name']} ({number})"
            taken.add(key.lower())
            values[key] = self._line(each["value"], note.id)
        return values

    def _callout(self, head: str, text: str, page: int) -> str:
        return "\n".join(
            f"> {line}" if line else ">" for line in [head.strip(), *self._text(text, page).split("\n")]
        )

    def _text(self, text: str, page: int) -> str:
        self._finder.prepare(inside.partition("|")[0].strip() for inside in LINK.findall(text))
        return rewrite(
            with_plain_lines(text),
            lambda prose: self._prose(prose, page),
            lambda label, block: self._live_list(block, page) if label.lower() == "pages" else block,
        )

    def _prose(self, prose: str, page: int) -> str:
        if not _TABLE_RULE.search(prose):
            return self._line(prose, page)
        # In Obsidian a link's bar would end its cell.
        return "\n".join(
            LINK.sub(lambda link: _BAR.sub(r"\\|", link[0]), line) if "|" in LINK.sub("", line) else line
            for line in self._line(prose, page).split("\n")
        )

    def _line(self, text: str, page: int) -> str:
        return rewrite_links(text, lambda link: self._link(link, page))

    def _live_list(self, block: str, page: int) -> str:
        return rewrite_places(block, lambda link: self._link(link, page))

    def _link(self, link: TypedLink, page: int) -> str | None:
        """One that leads to no page of this edition stays as it was typed, which is what its reader sees."""
        slot = slot_for(f"{link.target}|{link.words}", embeds=link.embed)
        if isinstance(slot, PictureOf):
            row = self.layout.picture_named(slot.name, page)
            size = "x".join(str(side) for side in (slot.width, slot.height) if side is not None)
            return row and PictureMarker("", slot.words, size).written(self.layout.picture_file(row.id, page))
        found = self._find(link.target)
        if slot is None or found is None or not found.target.is_page:
            return None
        stem = self.layout.stems[found.target.id]
        name = split_heading(link.target)[0] if found.heading else link.target
        if name.lower() == stem.lower() and not link.by_address:
            return None
        words = without_trimmings(slot.words, found.target.name) if slot.words == link.target else slot.words
        return PageMarker("", words, found.heading, link.embed).in_full(stem)
