"""Where links lead for one viewer. Only what that viewer may see takes part."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaign.models import Member
from campaign.search import fold
from wiki.links import Reading, handle, readings, spelled, stem
from wiki.models import Link, LinkKind, NameKind, Note, NoteName, Secret
from wiki.targets import Target, page_target, surroundings
from wiki.text.parsing import named_in

NAMES_IN_A_QUERY = 900
_PRECEDENCE: list[str] = [NameKind.TITLE, NameKind.OTHER, NameKind.FORMER]

# A link that leads nowhere is tried against every scene and play session, on each page that has it.
_handle_of = lru_cache(maxsize=10_000)(handle)


class Found(NamedTuple):
    target: Target
    heading: str = ""


class Holder(NamedTuple):
    """A page that has a name. These sort into the queue for it: see `wiki.claims`."""

    rank: int
    precedence: int
    hidden: bool
    id: int
    title: str
    parent: int | None

    @property
    def target(self) -> Target:
        return page_target(self.id, self.title)


def of_seen_pages(viewer: Member) -> Q:
    """For a look-up table. Each row's page is checked by its key, so the cost does not grow with the wiki."""
    rows = Q(campaign_id=viewer.campaign_id)
    if viewer.is_gm:
        return rows
    return rows & Q(Exists(Note.seen_by(viewer).filter(pk=OuterRef("note"))))


def names_seen_by(viewer: Member) -> QuerySet[NoteName]:
    names = NoteName.objects.filter(of_seen_pages(viewer))
    return names if viewer.is_gm else names.filter(gm_only=False)


def links_seen_by(viewer: Member) -> QuerySet[Link]:
    """The links and embeds that the viewer can read. `Finder.find(link.title)` says where each leads."""
    links = Link.objects.filter(of_seen_pages(viewer)).exclude(kind=LinkKind.PICTURE)
    told = Secret.seen_by(viewer).filter(pk=OuterRef("secret"), note__gone=False)
    links = links.filter(Q(secret=None) | Q(Exists(told)))
    return links if viewer.is_gm else links.filter(gm_only=False)


def _may_name(text: str, stems: set[str]) -> bool:
    folded = " ".join(fold(text).split())
    return any(name in folded for name in stems)


class Finder:
    """It remembers what it has looked up, so make one for each viewer and request."""

    def __init__(self, viewer: Member) -> None:
        self.viewer = viewer
        self._holders: dict[str, list[Holder]] = {}
        self._readings: dict[str, list[Reading]] = {}
        self._others: dict[str, list[Target]] = {}

    def prepare(self, targets: Iterable[str]) -> None:
        """Look up many links in one query."""
        new = {target: readings(target) for target in targets if target not in self._readings}
        self._readings |= new
        self._load(name for ways in new.values() for way in ways for name in (way.name, way.folder))

    def find(self, target: str) -> Found | None:
        """`target` is what stands between a link's brackets, before any bar."""
        if target not in self._readings:
            self.prepare([target])
        latecomer = None
        for reading in self._readings[target]:
            holder = self._holder_for(reading)
            if holder and (holder.rank <= 0 or reading.mark):
                return Found(holder.target, reading.heading)
            if other := self._other(reading):
                return Found(other)
            if holder and latecomer is None:
                latecomer = Found(holder.target, reading.heading)
        return latecomer

    def page_id(self, target: str) -> int | None:
        found = self.find(target)
        return found.target.id if found and found.target.is_page else None

    def holders(self, name: str) -> list[Holder]:
        self._load([name])
        return self._holders.get(name, [])

    def link_text(self, note: Note) -> str:
        """What to write between the brackets to reach this page and no other."""
        title = spelled(note.title)
        # For a player, the title of a hidden page would lead to its twin.
        if self.page_id(title) == note.id and not (len(self.holders(note.handle)) > 1 and note.hidden):
            return title
        marks = {holder.id: mark for mark, holder in self._marked(note.handle).items()}
        return f"{title}~{marks[note.id]}" if note.id in marks else title

    def link_text_of(self, other: Target) -> str:
        """The same, for a Hero or anything else that is no page."""
        name = spelled(other.name)
        if self.leads_to(name, other.kind, other.id):
            return name
        return f"{other.kind.title()}/{name.replace('/', '／')}"

    def twins(self, note: Note) -> list[Target]:
        """Whatever else answers to this page's title."""
        twins = [holder.target for holder in self.holders(note.handle) if holder.id != note.id]
        found = self.find(spelled(note.title))
        if found and not (found.target.is_page and found.target.id == note.id):
            twins.insert(0, found.target)
        return list(dict.fromkeys(twins))

    def links_to(self, kind: str, row_id: int, names: Iterable[str]) -> QuerySet[Link]:
        """The links on pages that lead to a target with these names."""
        links = links_seen_by(self.viewer).filter(handle__in={stem(name) for name in names})
        typed = set(links.values_list("title", flat=True))
        self.prepare(typed)
        return links.filter(title__in=[target for target in typed if self.leads_to(target, kind, row_id)])

    def links_to_page(self, note_id: int) -> QuerySet[Link]:
        return self.links_to("page", note_id, self._names_of(note_id))

    def backlinks(self, note_id: int) -> QuerySet[Note]:
        """The other pages that link to this one, in text that the viewer can read."""
        sources = self.links_to_page(note_id).values("note")
        return Note.seen_by(self.viewer).filter(pk__in=sources).exclude(pk=note_id)

    def mentions(self, target: Target) -> list[Target]:
        """The scenes, sheets and other places outside the wiki whose texts link to this."""
        stems = self.stems_of(target)
        places = [
            mention.where
            for mention in surroundings().mentions(self.viewer, stems)
            if self.is_linked_in(mention.text, target, stems)
        ]
        return [
            place for place in dict.fromkeys(places) if (place.kind, place.id) != (target.kind, target.id)
        ]

    def stems_of(self, target: Target) -> set[str]:
        """Any link to the target has one of these as its `stem`."""
        return {stem(name) for name in (self._names_of(target.id) if target.is_page else target.names)}

    def is_linked_in(self, text: str, target: Target, stems: set[str]) -> bool:
        # Most texts can be passed over without a parse.
        return _may_name(text, stems) and any(
            stem(link.target) in stems and self.leads_to(link.target, target.kind, target.id)
            for link in named_in(text).links
        )

    def unwritten(self) -> QuerySet[Link]:
        """The links that lead nowhere. `links.bare_title(link.title)` is the page that each asks for."""
        named = names_seen_by(self.viewer).filter(handle=OuterRef("handle"))
        links = links_seen_by(self.viewer).filter(~Exists(named)).exclude(title__startswith="#")
        typed = set(links.values_list("title", flat=True))
        self.prepare(typed)
        return links.exclude(title__in=[target for target in typed if self.find(target)])

    def _names_of(self, note_id: int) -> Iterable[str]:
        return names_seen_by(self.viewer).filter(note=note_id).values_list("handle", flat=True)

    def leads_to(self, target: str, kind: str, row_id: int) -> bool:
        found = self.find(target)
        return found is not None and (found.target.kind, found.target.id) == (kind, row_id)

    def _load(self, names: Iterable[str]) -> None:
        new = sorted({name for name in names if name and name not in self._holders})
        self._holders |= {name: [] for name in new}
        columns = ("handle", "rank", "kind", "note__hidden", "note", "note__title", "note__parent")
        for start in range(0, len(new), NAMES_IN_A_QUERY):
            rows = names_seen_by(self.viewer).filter(handle__in=new[start : start + NAMES_IN_A_QUERY])
            for name, rank, kind, *page in rows.values_list(*columns):
                self._holders[name].append(Holder(rank, _PRECEDENCE.index(kind), *page))
        for name in new:
            self._holders[name].sort()

    def _holder_for(self, reading: Reading) -> Holder | None:
        if reading.mark:
            return self._marked(reading.name).get(reading.mark)
        holders = self._holders[reading.name]
        folders = {folder.id for folder in self._holders.get(reading.folder, [])}
        if filed := next((holder for holder in holders if holder.parent in folders), None):
            # The folder singles it out, however late it came by its name.
            return filed._replace(rank=0)
        names_another_kind = reading.folder and self._other(reading)
        return holders[0] if holders and not names_another_kind else None

    def _marked(self, name: str) -> dict[str, Holder]:
        """A page's mark is the number of the entry that gave it the name, which an import keeps."""
        marked: dict[str, Holder] = {}
        counts: defaultdict[int, int] = defaultdict(int)
        for holder in self.holders(name):
            number = abs(holder.rank)
            counts[number] += 1
            marked[f"{number}.{counts[number]}" if counts[number] > 1 else str(number)] = holder
        return marked

    def _other(self, reading: Reading) -> Target | None:
        if reading.mark:
            return None
        named = self._others_named(reading.name)
        return next((other for other in named if reading.folder in ("", other.kind)), None)

    def _others_named(self, name: str) -> Iterator[Target]:
        """It reads no further than it must, so a link to a Hero does not load every scene ever played."""
        yield from self._others.get(name, [])
        for its_name, other in self._unread_others:
            self._others.setdefault(its_name, []).append(other)
            if its_name == name:
                yield other

    @cached_property
    def _unread_others(self) -> Iterator[tuple[str, Target]]:
        """With the handle of each name. Former ones come last, so they yield to any that is in use."""
        former: list[tuple[str, Target]] = []
        for other in surroundings().targets(self.viewer):
            former += [(name, other) for name in other.names[1:]]
            yield _handle_of(other.name), other
        yield from former

    def page_url(self, note_id: int) -> str:
        before, _, after = self._any_page_url.rpartition("0")
        return f"{before}{note_id}{after}"

    @cached_property
    def _any_page_url(self) -> str:
        # Reversing an address costs more than all the rest of a link.
        return reverse("note", args=[0])
