"""What an import would do: which pages arrive, change or are kept, and as what. It writes nothing."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import partial

from campaign.models import Change, Member
from campaign.recording.transactions import give_way
from wiki.links import handle
from wiki.models import Note, NotePicture, Pin, Secret
from wiki.moving.importer import fitting, own_export
from wiki.moving.importer.belongings import Belongings, Holdings, change_of
from wiki.moving.importer.choices import Choices, no_room
from wiki.moving.importer.filing import Node, Parents, settle
from wiki.moving.importer.naming import Names
from wiki.moving.importer.origins import digest, origin_of, recognise, text_of, wording_of
from wiki.moving.importer.pictures import Gallery
from wiki.moving.importer.pins import Pinboard
from wiki.moving.markers import fill
from wiki.moving.shapes import Remark, Source, SourcePage
from wiki.services.notes import remember_title
from wiki.shapes import GMS_ALONE, Origin

# No player sees a change to these, so it must not show in a page's `version`.
UNSEEN = {*GMS_ALONE, "origin", "private_in_source"}


class Fate(StrEnum):
    NEW = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    KEPT = auto()


@dataclass(eq=False)
class Arrival:
    """One page of the source."""

    page: SourcePage
    # The page as it is here, if it has come before, and as it will be.
    here: Note | None
    note: Note
    # It stays as it is here.
    kept: bool = False
    # It was exported from this campaign. Its file can change only its words, and it keeps its `origin`.
    is_own: bool = False
    # Its parent, if that has no id yet.
    new_parent: "Arrival | None" = None
    depth: int = 1
    belongings: Belongings = field(default_factory=Belongings)
    fate: Fate = Fate.KEPT

    @property
    def node(self) -> Node:
        return self.here.id if self.here else f"new {self.page.key}"

    def changes(self) -> list[Change]:
        """To rows that are here."""
        return [*(change_of(self.here, **self.note.state()) if self.here else ()), *self.belongings.changes]


class Plan:
    def __init__(
        self, gm: Member, source: Source, pages: Sequence[SourcePage], gallery: Gallery, choices: Choices
    ) -> None:
        self.gm, self._source, self._choices = gm, source, choices
        # The campaign as of this entry is what the plan rests on.
        self.seq = gm.campaign.seq
        self._version = self.seq + 1
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []
        # The keys of the rows that it needs to find as they are.
        self.relied_on: set[str] = set()
        self.arrivals: dict[str, Arrival] = {}

        self._own = {} if choices.again is False else own_export.own_pages(source, gm.campaign_id)
        imported = Note.seen_by(gm, even_gone=True).filter(origin__isnull=False).defer(*Note.derived)
        imported = imported.exclude(pk__in=[note.id for note in self._own.values()])
        others = replace(source, pages=[page for page in source.pages if page.key not in self._own])
        self._earlier = recognise(others, imported.iterator(), self._version, choices.again)
        self.again = bool(self._earlier.pages or self._own)
        self._in_source = {page.key: page for page in source.pages}
        self._picture_digests = {picture_id: each for each, picture_id in gallery.ids.items()}
        self.names = Names(gm, self._version)

        followed = self._admit(pages)
        self._targets = {key: self._link_to(each) for key, each in self.arrivals.items()}
        self._holdings = Holdings(gm, gallery, self._followed_ids(followed))
        for arrival in followed:
            self._word(arrival)
            give_way()
        self._file()
        # An export's stamp cannot tell whether its pins are out of date.
        self._pin([arrival for arrival in followed if not arrival.is_own])
        for arrival in self.arrivals.values():
            self._decide(arrival)
            give_way()
        self.warnings += self._left_behind()

    def _warn(self, page: SourcePage, reason: str) -> None:
        self.warnings.append(Remark(fitting.title_of(page), reason))

    def _admit(self, pages: Sequence[SourcePage]) -> list[Arrival]:
        """Match the pages with those that are here, and name them. Gives those that follow the source."""
        self.names.prepare(
            name for page in pages for name in [fitting.title_of(page), *fitting.other_names_of(page)]
        )
        followed = [each for each in map(self._match, pages) if each and not each.kept]
        # A title goes before another page's other name, and a page for the table before a private twin.
        for arrival in sorted(followed, key=lambda each: each.page.private):
            self.names.claim(arrival.note, arrival.note.title)
        for arrival in followed:
            for name in arrival.note.other_names:
                self.names.claim(arrival.note, name)
        for arrival in followed:
            if not arrival.here and self.names.has_twin(arrival.note):
                self._warn(arrival.page, "Something else has this name too. Each link reaches its own.")
        return followed

    def _match(self, page: SourcePage) -> Arrival | None:
        is_own = page.key in self._own
        here = self._own[page.key] if is_own else self._earlier.pages.get(digest(page.key))
        if here and here.gone:
            self.skipped.append(Remark(here.title, "It was removed here, and stays so."))
            return None
        note = copy(here) if here else Note(author_id=self.gm.id)
        arrival = self.arrivals[page.key] = Arrival(page, here, note, is_own=is_own)
        if here and is_own and own_export.is_unchanged(here, page):
            arrival.kept, arrival.fate = True, Fate.UNCHANGED
            return arrival
        if here and (reason := (own_export.why_kept if is_own else _why_kept)(here, page)):
            self.skipped.append(Remark(here.title, reason))
            arrival.kept = True
            if is_own:
                return arrival
            # Revealing many pages at once goes by the mark, which stays as long as the words that had it.
            note.private_in_source |= page.private
            note.origin = origin_of(here) | {"key": digest(page.key)}
            self.relied_on.update(change["row"] for change in arrival.changes())
            return arrival
        note.title, note.other_names = fitting.title_of(page), fitting.other_names_of(page)
        if here:
            remember_title(note, here)
            names = {*map(handle, note.other_names), *f"{note.aliases}\n{note.gm_aliases}".split("\n")}
            note.claims = {name: rank for name, rank in here.claims.items() if name in {note.handle, *names}}
        return arrival

    def _followed_ids(self, followed: list[Arrival]) -> set[int]:
        """With the pages that took the rest of a long one, which are matched only once it is worded."""
        ids = set()
        for arrival in followed:
            here, number = arrival.here, 1
            while here:
                ids.add(here.id)
                number += 1
                here = self._earlier.pages.get(digest(fitting.key_of_piece(arrival.page.key, number)))
        return ids

    def _link_to(self, arrival: Arrival) -> str:
        """A title that a hidden page was given here is a secret, so links go on using the source's."""
        note = arrival.note
        if arrival.kept and note.hidden:
            note = Note(id=note.id, title=fitting.title_of(arrival.page), claims=note.claims)
        return self.names.target(note)

    def _target(self, key: str) -> str:
        if key not in self._targets:
            self._targets[key] = self.names.dead_end(fitting.title_of(self._in_source[key]))
        return self._targets[key]

    def _word(self, arrival: Arrival) -> None:
        warn = partial(self._warn, arrival.page)
        written = partial(fill, page=self._target, picture=self._holdings.picture_name)
        whole = fitting.fitted(arrival.page, written, warn, gnosis=self.gm.campaign.is_gnosis)
        arrival.page, *rest = fitting.in_pieces(whole, warn)
        if rest:
            self._admit(rest)
        pieces = [arrival, *(self.arrivals[page.key] for page in rest if page.key in self.arrivals)]
        for piece, onward in zip(pieces, [*pieces[1:], None], strict=True):
            if onward and onward.page.text:
                link = f"Continued in [[{self._link_to(onward)}]]."
                piece.page = replace(piece.page, text=f"{piece.page.text}\n\n{link}")
            if not piece.kept:
                self._take_words(piece)

    def _take_words(self, arrival: Arrival) -> None:
        page, note = arrival.page, arrival.note
        note.kind, note.summary, note.text, note.gm_note = page.kind, page.summary, page.text, page.gm_note
        note.tags = list(page.tags)
        note.properties = [{"name": each.name, "value": each.value} for each in page.properties]
        note.opposition, note.circumstances = page.opposition, list(page.circumstances)
        if arrival.is_own:
            page = replace(page, secrets=self._holdings.with_held_secrets(page, note))
        else:
            note.private_in_source = page.private
        arrival.belongings = self._holdings.belongings(page, note, hidden=self._choices.hidden)

    def _pin(self, followed: list[Arrival]) -> None:
        pages = {key: each.note for key, each in self.arrivals.items()}
        board = Pinboard(self.gm, pages, {each.here.id for each in followed if each.here})
        for arrival in followed:
            board.match(arrival.belongings, arrival.page, arrival.note, partial(self._warn, arrival.page))
            self.relied_on.update(f"note:{pin.note_id}" for pin in arrival.belongings.new_pins if pin.note_id)
            give_way()

    def _file(self) -> None:
        """A page that was moved here stays where it is."""
        parents: Parents = dict(Note.objects.filter(campaign=self.gm.campaign_id).values_list("id", "parent"))
        had: dict[Node | None, str] = {None: ""}
        had |= {note.id: origin_of(note)["key"] for note in self._earlier.pages.values()}
        had |= {note.id: digest(key) for key, note in self._own.items()}
        keys = had | {each.node: digest(key) for key, each in self.arrivals.items()}
        by_node = {arrival.node: arrival for arrival in self.arrivals.values()}
        movable = {
            node: each
            for node, each in by_node.items()
            if not (each.kept or each.is_own)
            and (not each.here or origin_of(each.here)["parent"] == had.get(parents[node]))
        }
        parents |= {node: self._parent_of(each.page) for node, each in movable.items()}
        depths = settle(parents, movable, lambda node, reason: self._warn(by_node[node].page, reason))
        self._filed = {node: keys.get(parents[node], "") for node in movable}
        for node, arrival in movable.items():
            parent = parents[node]
            arrival.depth = depths[node]
            arrival.new_parent = by_node[parent] if isinstance(parent, str) else None
            arrival.note.parent_id = parent if isinstance(parent, int) else None
            if not arrival.here or arrival.here.parent_id != parent:
                # As for any move: no undo may close a loop later.
                while parent:
                    self.relied_on.update([f"note:{parent}"] if isinstance(parent, int) else [])
                    parent = parents[parent]

    def _parent_of(self, page: SourcePage) -> Node | None:
        """The nearest above it that arrives."""
        key, passed = page.parent, set()
        while key in self._in_source and key not in self.arrivals and key not in passed:
            passed.add(key)
            key = self._in_source[key].parent
        return self.arrivals[key].node if key in self.arrivals else None

    def _follow_the_source(self, arrival: Arrival) -> bool:
        """In all but its words. Gives whether the import leaves it hidden with nobody's say."""
        page, here, note = arrival.page, arrival.here, arrival.note
        was = note.origin
        picture_id = self._holdings.picture_id(page.main_picture)
        origin: Origin = {
            "source": self._earlier.source,
            "key": digest(page.key),
            "text": text_of(self._in_source.get(page.key, page)),
            "wording": wording_of(note),
            "parent": self._filed.get(arrival.node, was["parent"] if was else ""),
            "picture": self._picture_digests.get(picture_id or 0, ""),
            "private": page.private,
            "locked": page.locked,
            "resolved": page.resolved,
            "hidden_at": was["hidden_at"] if was else 0,
        }
        # Each of these follows the source until it is changed here.
        if not was or was["picture"] == (self._picture_digests.get(note.image_id) if note.image_id else ""):
            note.image_id = picture_id
        note.locked = page.locked if not was or was["locked"] != page.locked else note.locked
        note.resolved = page.resolved if not was or was["resolved"] != page.resolved else note.resolved
        is_ours_to_hide = not here or (here.version == origin["hidden_at"] and not here.known_to)
        if is_ours_to_hide:
            note.hidden = self._choices.hidden or page.private
        elif note.hidden and not (self._choices.hidden or page.private):
            self._warn(page, "The source does not mark it private, but it stays hidden, as you left it.")
        is_reworded = was and was["wording"] != origin["wording"]
        if is_reworded and note.private_in_source and (not note.hidden or note.known_to):
            self._warn(page, "The source marks it private, but you revealed it. Players read its new words.")
        note.origin = origin
        return is_ours_to_hide and note.hidden

    def _decide(self, arrival: Arrival) -> None:
        if arrival.kept:
            return
        here, note = arrival.here, arrival.note
        is_hidden_by_us = not arrival.is_own and self._follow_the_source(arrival)
        changed = {
            column for column, value in note.state().items() if here and value != getattr(here, column)
        }
        if not here or arrival.new_parent or changed - UNSEEN:
            note.version = self._version
            if not arrival.is_own:
                origin_of(note)["hidden_at"] = note.version if is_hidden_by_us else 0
        is_updated = bool(changed or arrival.new_parent or arrival.belongings)
        arrival.fate = Fate.NEW if not here else Fate.UPDATED if is_updated else Fate.UNCHANGED
        if arrival.fate != Fate.UNCHANGED:
            pictures = [note.image_id, *(row.picture_id for row in arrival.belongings.new_pictures)]
            self.relied_on.update(f"picture:{each}" for each in pictures if each)
            self.relied_on.update(change["row"] for change in arrival.belongings.changes)
            self.relied_on.update([here.key] if here else [])

    def _left_behind(self) -> Iterator[Remark]:
        """Unless only a few files were sent again."""
        sent = set(map(digest, [*self._in_source, *self.arrivals]))
        missing = [note for key, note in self._earlier.pages.items() if key not in sent and not note.gone]
        if 2 * len(missing) <= len(self._earlier.pages):
            for note in missing:
                yield Remark(note.title, "The source no longer has this page. It stays here.")

    def lack_of_room(self) -> str:
        """Why the campaign cannot hold it, or nothing."""
        arrivals = self.arrivals.values()
        for model, kind, count in (
            (Note, "pages", sum(not each.here for each in arrivals)),
            (Secret, "secrets", sum(len(each.belongings.new_secrets) for each in arrivals)),
            (NotePicture, "pictures on pages", sum(len(each.belongings.new_pictures) for each in arrivals)),
            (Pin, "pins", sum(len(each.belongings.new_pins) for each in arrivals)),
        ):
            total = count and count + model.objects.filter(campaign=self.gm.campaign_id, gone=False).count()
            if model.most and total > model.most:
                return no_room(kind, model.most, total)
        return ""


def _why_kept(here: Note, page: SourcePage) -> str:
    exposed = "The source now marks it private, but players see it here."
    is_exposed = page.private and not origin_of(here)["private"] and (not here.hidden or here.known_to)
    if origin_of(here)["wording"] != wording_of(here):
        edited = "It was edited here since it was imported, so it is kept as it is."
        return f"{exposed} {edited}" if is_exposed else edited
    return f"{exposed} It is kept until you hide it." if is_exposed else ""
