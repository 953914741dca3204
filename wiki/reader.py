"""Drawing texts for one viewer. The result depends on what they may see, so it is never kept."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from html import escape
from textwrap import dedent
from urllib.parse import quote, urlencode

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.images import SMALL_SIDE
from campaign.models import Member
from campaign.picture_sizes import Size
from wiki import live_lists
from wiki.finder import NAMES_IN_A_QUERY, Finder, Found
from wiki.links import LINK, anchor, bare_title, handle, spelled, split_heading
from wiki.models import Note, NotePicture, Secret
from wiki.queries.pictures import pictures_named
from wiki.targets import page_target
from wiki.text import allowance
from wiki.text.allowance import Allowance, TooCostly
from wiki.text.parsing import Parsed, parse
from wiki.text.shaping import Lines
from wiki.text.slots import Anchor, Embed, LinkTo, LiveList, PictureOf, Slot

DEEPEST_EMBED = 3
# For one text, with all that it embeds.
MOST_BOXES = 50
# Characters of HTML.
MOST_EMBEDDED = 500_000
# A long history is many short texts, and each brings a little time of its own.
SECONDS_FOR_EACH_TEXT = 0.005
# From an embed or a list, for the rest of the text around it.
SECONDS_KEPT_BACK = 0.1
TOO_COSTLY = (
    "This is shown as it was typed, because it has too many table cells, links or other marks to draw "
    "quickly. Splitting it into shorter pages may help."
)
LOOP = "It is not shown here, because it would then show itself without end."
TOO_DEEP = f"It is not shown here, because embeds go only {DEEPEST_EMBED} deep."
TOO_MUCH = "It is not shown here, because this text already shows as much as can be drawn quickly."
NO_SUCH_PART = "It has no such part."

# The pages and parts that are being drawn, from the outside in.
Trail = tuple[tuple[int | None, str], ...]


class Reader:
    """The texts of one screen, which share its time. A text that costs too much is shown as typed.

    Without `links`, as on the TV, links and pictures are drawn as their words.
    """

    def __init__(self, viewer: Member, *, links: bool = True) -> None:
        self.viewer = viewer
        self.links = links
        self.finder = Finder(viewer)
        self._seconds_left = allowance.MOST_SECONDS
        self._time = Allowance(0)
        self._boxes = self._characters_embedded = 0
        self._embedded: dict[int, Parsed] = {}
        self._anchors: set[str] = set()
        self._pictures: dict[int | None, dict[str, NotePicture | None]] = {}

    def html(self, text: str, *, page: int | None = None) -> SafeString:
        """`page` is the id of the page whose own text this is."""
        return self._within_time(text, line=False, trail=((page, ""),))

    def line(self, text: str) -> SafeString:
        """For a summary, a property or a sentence: links and emphasis, but no blocks."""
        return self._within_time(text, line=True, trail=((None, ""),))

    def renew_time(self) -> None:
        """For a screen that holds many pages' worth, such as the whole story: each gets a page's time."""
        self._seconds_left = allowance.MOST_SECONDS

    def prepare(self, lines: Iterable[str]) -> None:
        """Before many short texts are drawn, this looks up all their links in one query."""
        self.finder.prepare(target for line in lines for target in _typed_targets(line))

    def _within_time(self, text: str, *, line: bool, trail: Trail) -> SafeString:
        self._time = Allowance(max(self._seconds_left, SECONDS_FOR_EACH_TEXT))
        self._boxes = self._characters_embedded = 0
        try:
            return mark_safe(self._draw(self._parse(text, line=line), trail))
        except TooCostly:
            if line:
                return format_html("{}", text)
            plain = '<p class="notice">{}</p><p class="typed as-typed" tabindex="0">{}</p>'
            return format_html(plain, TOO_COSTLY, text)
        finally:
            self._seconds_left = self._time.seconds_left()

    def _parse(self, text: str, *, line: bool = False) -> Parsed:
        return parse(text, line=line, seconds=self._time.seconds_left())

    def _draw(self, parsed: Parsed, trail: Trail) -> str:
        targets = list({link.target for link in parsed.links})
        for start in range(0, len(targets), NAMES_IN_A_QUERY):
            self._time.spend(0)
            self.finder.prepare(targets[start : start + NAMES_IN_A_QUERY])
        self._find_pictures(parsed.pictures, trail)
        return "".join(
            piece if isinstance(piece, str) else self._fill(piece, trail) for piece in parsed.pieces
        )

    def _fill(self, slot: Slot, trail: Trail) -> str:
        self._time.spend(0)
        match slot:
            case Embed():
                return self._embed(slot, trail)
            case LinkTo():
                return self._link(slot, trail)
            case PictureOf():
                return self._picture(slot, trail)
            case LiveList():
                return self._live_list(slot, trail)
            case Anchor(name) if len(trail) == 1 and name not in self._anchors:
                self._anchors.add(name)
                return f'<span id="{escape(name)}" class="anchor"></span>'
        return ""

    def _find(self, target: str, trail: Trail) -> Found | None:
        """A link with no title is to a part of the page that it stands on."""
        found, (path, heading), (page, _) = self.finder.find(target), split_heading(target), trail[-1]
        if found is None and not path and page:
            return Found(page_target(page), heading)
        return found

    def _link(self, link: LinkTo, trail: Trail) -> str:
        words = escape(link.words)
        if not self.links:
            return f'<span class="note-name">{words}</span>'
        path, heading = split_heading(link.target)
        if not path and len(trail) == 1 and not self.finder.find(link.target):
            return f'<a href="#{quote(anchor(heading))}">{words}</a>'
        found = self._find(link.target, trail)
        if found is None:
            address = f"{self._new_page}?{urlencode({'title': bare_title(link.target)})}"
            return (
                f'<a href="{escape(address)}" class="note-link unwritten" title="Not written yet">{words}</a>'
            )
        target = found.target
        if not target.is_page:
            return f'<a href="{escape(target.url)}" class="game-link">{words}</a>'
        if link.words == link.target:
            words = escape(without_trimmings(link.words, target.name))
        part = f"#{quote(anchor(found.heading))}" if found.heading else ""
        address = self.finder.page_url(target.id) + part
        return f'<a href="{address}" class="note-link" data-note="{target.id}">{words}</a>'

    @cached_property
    def _new_page(self) -> str:
        return reverse("new_note", args=[self.viewer.campaign_id])

    def _find_pictures(self, pictures: list[PictureOf], trail: Trail) -> None:
        """A page's own picture comes before another of its name, so each page has its own answers."""
        page, _ = trail[-1]
        known = self._pictures.setdefault(page, {})
        if self.links and (new := {handle(picture.name) for picture in pictures} - known.keys()):
            known |= dict.fromkeys(new) | pictures_named(self.viewer, new, page)

    def _picture(self, picture: PictureOf, trail: Trail) -> str:
        words = picture.words or picture.name
        page, _ = trail[-1]
        row = self._pictures[page].get(handle(picture.name))
        if row is None:
            return f'<span class="missing-picture">{escape(words)}</span>'
        width = picture.width or row.picture.width
        context = {
            "id": row.picture_id,
            "words": words,
            "width": width,
            # With both, the browser keeps room for the picture, and the text does not jump as it arrives.
            "height": picture.height or round(width * row.picture.height / row.picture.width),
            "size": Size.SMALL if width <= SMALL_SIDE // 2 else Size.SCREEN,
        }
        return render_to_string("wiki/text/picture.html", context).strip()

    def _has_room(self) -> bool:
        return self._boxes <= MOST_BOXES and self._time.seconds_left() > SECONDS_KEPT_BACK

    @contextmanager
    def _share_of_time(self) -> Iterator[None]:
        """An embed or a list that runs out of time is left out, and the text around it is still drawn."""
        whole = self._time
        self._time = Allowance(whole.seconds_left() - SECONDS_KEPT_BACK)
        try:
            yield
        except TooCostly:
            pass
        finally:
            self._time = whole

    def _embed(self, embed: Embed, trail: Trail) -> str:
        link, found = self._link(embed, trail), self._find(embed.target, trail)
        # The first one too many says why, and the rest are links.
        if found is None or not found.target.is_page or self._boxes > MOST_BOXES:
            return link
        self._boxes += 1
        here = (found.target.id, anchor(found.heading) if found.heading else "")
        reason = TOO_MUCH
        if here in trail:
            reason = LOOP
        elif len(trail) > DEEPEST_EMBED:
            reason = TOO_DEEP
        elif self._has_room() and self._characters_embedded < MOST_EMBEDDED:
            with self._share_of_time():
                if parsed := self._part_of(*here):
                    self._characters_embedded += parsed.length
                    body = self._draw(parsed, (*trail, here))
                    return f'<div class="embed"><p class="embed-title">{link}</p>\n{body}</div>'
                reason = NO_SUCH_PART
        return f'<div class="embed"><p class="embed-title">{link}</p>\n<p class="unshown">{reason}</p></div>'

    def _part_of(self, note_id: int, part: str) -> Parsed | None:
        text = Note.seen_by(self.viewer).filter(pk=note_id).values_list("text", flat=True).first() or ""
        if note_id not in self._embedded:
            self._embedded[note_id] = self._parse(text)
        parsed = self._embedded[note_id]
        if not part:
            return parsed
        if part in parsed.parts:
            return self._lines_of(text, parsed.parts[part])
        # A section such as "GM notes" becomes a secret when its page is imported.
        for secret in Secret.seen_by(self.viewer).filter(note=note_id).values_list("text", flat=True):
            if lines := self._parse(secret).parts.get(part):
                return self._lines_of(secret, lines)
        return None

    def _lines_of(self, text: str, lines: Lines) -> Parsed:
        return self._parse(dedent("\n".join(text.split("\n")[lines.start : lines.end])))

    def _live_list(self, live: LiveList, trail: Trail) -> str:
        self._boxes += 1
        try:
            wanted = live_lists.read_list(live.source)
            reason = TOO_MUCH
            if self._has_room():
                with self._share_of_time():
                    return self._table(wanted, trail)
        except live_lists.Malformed as error:
            reason = f"This list cannot be drawn. {error}"
        return format_html('<p class="notice warn">{}</p><pre><code>{}</code></pre>', reason, live.source)

    def _table(self, wanted: live_lists.Wanted, trail: Trail) -> str:
        pages = live_lists.pages_for(self.finder, wanted)
        shown = list(pages[: live_lists.MOST_ROWS])
        cells = [[live_lists.cell(note, column) for column in wanted.columns] for note in shown]
        parsed = []
        for texts in cells:
            self._time.spend(0)
            parsed.append([self._parse(text, line=True) for text in texts])
        self.finder.prepare(link.target for row in parsed for each in row for link in each.links)
        rows = []
        for note, row in zip(shown, parsed, strict=True):
            self._time.spend(0)
            drawn = [mark_safe(self._draw(each, (*trail, (note.id, "")))) for each in row]
            rows.append({"note": note, "url": self.links and self.finder.page_url(note.id), "cells": drawn})
        more = pages.count() - len(shown) if len(shown) == live_lists.MOST_ROWS else 0
        context = {"wanted": wanted, "rows": rows, "more": more, "is_gm": self.viewer.is_gm}
        return render_to_string("wiki/text/live_list.html", context)


def _typed_targets(text: str) -> list[str]:
    """A quick guess, which at worst looks up a name too many."""
    return [inside.partition("|")[0].strip() for inside in LINK.findall(text)]


def without_trimmings(typed: str, title: str) -> str:
    """A link's own name, without the folders or stand-in signs that it needed to find its page."""
    if typed == spelled(title):
        return title
    return typed if handle(typed) == handle(title) or "/" in title else typed.rpartition("/")[2]
