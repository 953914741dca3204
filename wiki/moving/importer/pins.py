"""The pins of a page that arrives, set against those that it has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from campaign.models import Member
from campaign.web.fields import Name
from wiki.finder import Finder
from wiki.limits import MOST_PINS
from wiki.links import handle, spelled
from wiki.models import Note, Pin
from wiki.moving.importer.belongings import Belongings, change_of
from wiki.moving.importer.fitting import Warn, storable
from wiki.moving.importer.origins import digest
from wiki.moving.shapes import SourcePage, SourcePin


class Pinboard:
    """`pages` are those that arrive, by their keys. `followed` are the ids of those that may change."""

    def __init__(self, gm: Member, pages: Mapping[str, Note], followed: Collection[int]) -> None:
        self._pages, self._finder = pages, Finder(gm)
        self._held: dict[int, list[Pin]] = defaultdict(list)
        pins = Pin.objects.filter(campaign=gm.campaign_id)
        # These come back as they were, if the removal of their page is undone.
        self._set_aside = set(pins.filter(note__gone=True).values_list("id", flat=True))
        for pin in pins.order_by("id"):
            if pin.map_id in followed:
                self._held[pin.map_id].append(pin)

    def match(self, found: Belongings, page: SourcePage, note: Note, warn: Warn) -> None:
        """A pin follows the source until it is moved, changed or removed here."""
        wanted = {pin.source_digest: pin for pin in self._wanted(page, warn)}
        staying, spoken_for = 0, set()
        for pin in self._held[note.id]:
            new = wanted.get(pin.source_digest)
            if not pin.follows_source or pin.id in self._set_aside:
                wanted.pop(pin.source_digest, None)
                if not pin.gone and new is None:
                    spoken_for.add(pin.note_id or pin.label)
            elif new and new.note_id == pin.note_id:
                del wanted[pin.source_digest]
                found.changes += change_of(pin, x=new.x, y=new.y, label=new.label, hidden=new.hidden)
            else:
                found.changes += change_of(pin, gone=True, source_digest="", follows_source=False)
                continue
            staying += not pin.gone
        # What the GM has pinned by hand gets no twin.
        fresh = [pin for pin in wanted.values() if (pin.note_id if pin.note else pin.label) not in spoken_for]
        found.new_pins = fresh[: max(MOST_PINS - staying, 0)]
        if left_out := len(fresh) - len(found.new_pins):
            warn(f"A map holds {MOST_PINS:,} pins, and the rest are left out. That is {left_out:,}.")

    def _wanted(self, page: SourcePage, warn: Warn) -> Iterator[Pin]:
        self._finder.prepare(spelled(each.title) for each in page.pins if each.title)
        counts: Counter[str] = Counter()
        for each in page.pins:
            # A pin in a vault has no id, so it is known by what it stands for there.
            known_as = each.key or handle(each.title) or each.page or f"label {handle(each.label)}"
            counts[known_as] += 1
            pin = self._pin(each, warn)
            if pin is None:
                continue
            pin.source_digest = digest([known_as, counts[known_as]])
            yield pin

    def _pin(self, wanted: SourcePin, warn: Warn) -> Pin | None:
        label = " ".join(storable(wanted.label).split())[: Name.longest]
        x, y = (min(max(share, 0.0), 1.0) for share in (wanted.x, wanted.y))
        pin = Pin(x=x, y=y, label=label, hidden=wanted.hidden, follows_source=True)
        if wanted.page or wanted.title:
            pin.note = self._pages.get(wanted.page or "") or self._page_here(wanted.title)
        if pin.note is None and (wanted.page or wanted.title):
            # That page may have been a secret, and its pin with it.
            pin.hidden, pin.label = True, label or storable(wanted.title)[: Name.longest]
            warn(f"A pin whose page does not arrive is {'hidden' if pin.label else 'left out'}.")
        if not pin.name:
            return None
        if (x, y) != (wanted.x, wanted.y):
            warn(f"A pin that lies off the picture is put at its edge. It is “{pin.name}”.")
        return pin

    def _page_here(self, title: str) -> Note | None:
        page_id = self._finder.page_id(spelled(title)) if title else None
        return Note.objects.only("title").get(pk=page_id) if page_id else None
