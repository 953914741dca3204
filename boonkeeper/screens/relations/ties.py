"""Who is tied to whom, for one viewer. Only the ties of the nodes that are asked about are looked up."""

from collections.abc import Collection, Iterator
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Member
from frameworks.models import Character
from heroes.boon_pages import pages_of_boons
from heroes.models import Boon, Hero
from rulebook.boons import KITH
from wiki.finder import Finder, links_seen_by, names_seen_by
from wiki.links import handle, stem
from wiki.models import Note, NoteKind
from wiki.targets import sheet_target

PAGE, HERO, CHARACTER, KITH_ALONE = "page", "hero", "character", "kith"
# Filing ties only these together. A page of another kind joins the web by a named relation.
FILED_KINDS = (NoteKind.PERSON, NoteKind.FACTION, NoteKind.PLACE)


class Key(NamedTuple):
    """A page, a Hero, a character, or the Boon of a Kith who has no page."""

    kind: str
    id: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.id}"


class TieKind(StrEnum):
    """The closest first."""

    RELATION = auto()
    KITH = auto()
    PARENT = auto()


class Tie(NamedTuple):
    source: Key
    target: Key
    kind: TieKind
    name: str
    # The id of the secret that holds it.
    secret: int | None = None
    # For a relation: the `stem` of its link.
    written_as: str = ""

    def other_than(self, end: Key) -> Key:
        return self.target if end == self.source else self.source


def ids_of(keys: Collection[Key], kind: str) -> list[int]:
    return [key.id for key in keys if key.kind == kind]


class Ties:
    def __init__(self, viewer: Member) -> None:
        self.viewer = viewer
        self._finder = Finder(viewer)

    @cached_property
    def people(self) -> dict[Key, Hero | Character]:
        if self.viewer.campaign.is_gnosis:
            heroes = Hero.seen_by(self.viewer).only("name", "former_names", "portrait", "high_concept")
            return {Key(HERO, hero.id): hero for hero in heroes}
        characters = Character.seen_by(self.viewer).only("name", "former_names", "portrait")
        return {Key(CHARACTER, character.id): character for character in characters}

    @cached_property
    def kith(self) -> dict[int, Boon]:
        boons = Boon.seen_by(self.viewer).filter(kind__in=KITH, hero__in=ids_of(self.people, HERO))
        return {boon.id: boon for boon in boons.only("hero", "name", "kind", "description")}

    def touching(self, keys: Collection[Key]) -> list[Tie]:
        """Those with either end among these, the closest first."""
        pages = ids_of(keys, PAGE)
        names = [*names_seen_by(self.viewer).filter(note__in=pages).values_list("handle", flat=True)]
        for key in self.people.keys() & keys:
            names += sheet_target(key.kind, self.people[key]).names
        ties = [
            *self._relations(Q(note__in=pages)),
            *self._relations(Q(handle__in={stem(name) for name in names})),
            *self._kith_ties,
            *self._filings(Q(pk__in=pages), pages),
            *self._filings(Q(parent__in=pages), pages),
        ]
        return _distinct([tie for tie in ties if tie.source in keys or tie.target in keys])

    def among(self, keys: Collection[Key]) -> list[Tie]:
        """Those with both ends among these. It follows links only forwards, so a hub costs no more."""
        pages = ids_of(keys, PAGE)
        filings = self._filings(Q(pk__in=pages, parent__in=pages), pages)
        ties = [*self._relations(Q(note__in=pages)), *self._kith_ties, *filings]
        return _distinct([tie for tie in ties if tie.source in keys and tie.target in keys])

    def _relations(self, wanted: Q) -> Iterator[Tie]:
        links = links_seen_by(self.viewer).exclude(relation="").filter(wanted)
        rows = list(links.order_by("note__sort_key", "id").values_list("note", "title", "relation", "secret"))
        titles = {title for _, title, _, _ in rows}
        self._finder.prepare(titles)
        ends = {title: found.target for title in titles if (found := self._finder.find(title))}
        for page, title, name, secret in rows:
            end = ends.get(title)
            if end and end.kind in (PAGE, HERO, CHARACTER):
                yield Tie(Key(PAGE, page), Key(end.kind, end.id), TieKind.RELATION, name, secret, stem(title))

    @cached_property
    def _kith_ties(self) -> list[Tie]:
        pages = pages_of_boons(self.viewer, self.kith.values())
        return [
            Tie(
                Key(HERO, boon.hero_id),
                Key(PAGE, pages[boon.id]) if boon.id in pages else Key(KITH_ALONE, boon.id),
                TieKind.KITH,
                boon.get_kind_display(),
            )
            for boon in self.kith.values()
        ]

    def _filings(self, wanted: Q, of_any_kind: list[int]) -> Iterator[Tie]:
        seen = Note.seen_by(self.viewer).filter(Q(kind__in=FILED_KINDS) | Q(pk__in=of_any_kind))
        filed = list(
            seen.filter(wanted).exclude(parent=None).order_by("sort_key", "id").values_list("id", "parent")
        )
        parents = set(seen.filter(pk__in={parent for _, parent in filed}).values_list("id", flat=True))
        for page, parent in filed:
            if parent in parents:
                yield Tie(Key(PAGE, page), Key(PAGE, parent), TieKind.PARENT, "In")


def _distinct(ties: list[Tie]) -> list[Tie]:
    """A relation that is both a property and a secret is no secret."""
    found: dict[tuple[Key, Key, str], Tie] = {}
    for tie in ties:
        same = (tie.source, tie.target, handle(tie.name))
        if tie.source != tie.target and (same not in found or (found[same].secret and not tie.secret)):
            found[same] = tie
    return list(found.values())
