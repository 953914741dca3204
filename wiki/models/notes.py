from collections.abc import Iterator, Mapping
from typing import Any, Self

from django.db import models
from django.db.models import Q, QuerySet

from campaign.models import Concealable, GameText, Json, Member, Picture, Refs, Viewer
from campaign.models.gms_part import WithGmsPart
from campaign.search import searchable
from wiki.links import LONGEST_HANDLE, handle
from wiki.models.lookups import Link, Lookup, NameKind, NoteName, NoteTag, links_in
from wiki.shapes import GMS_ALONE, Opposition, Origin, PlaceCircumstance, Property
from wiki.sorting import LONGEST_KEY, sort_key

# Columns from which nothing is derived, and those from which a page's names are.
DERIVING_NOTHING = {"version", "hidden", "known_to", "locked", "parent_id", "origin", "private_in_source"}
NAMING = {"title", "other_names", "aliases", "gm_aliases", "claims"}


class NoteKind(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"
    ITEM = "item"
    LORE = "lore"
    THREAD = "thread"
    OTHER = "other"


class Note(Concealable, WithGmsPart):
    """A page of the campaign's wiki."""

    title = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices=NoteKind, default=NoteKind.OTHER)
    summary = models.CharField(max_length=500, blank=True)
    text = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    tags: "models.JSONField[list[str], list[str]]" = Json(holds=list[str], default=list, blank=True)
    # The API calls these `aliases`.
    other_names: "models.JSONField[list[str], list[str]]" = Json(holds=list[str], default=list, blank=True)
    properties: "models.JSONField[list[Property], list[Property]]" = Json(
        holds=list[Property], default=list, blank=True
    )
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # For a thread.
    resolved = models.BooleanField(default=False)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    image = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")

    hidden = models.BooleanField(default=False)
    # The players who may see it although it is hidden.
    known_to = Refs(to="member")
    # Only the GM can edit it.
    locked = models.BooleanField(default=False)

    # What it brings into a Gnosis scene. Both are the GM's alone.
    opposition: "models.JSONField[Opposition | None, Opposition | None]" = Json(
        holds=Opposition | None, null=True, blank=True
    )
    circumstances: "models.JSONField[list[PlaceCircumstance], list[PlaceCircumstance]]" = Json(
        holds=list[PlaceCircumstance], default=list, blank=True
    )

    # The handles of its earlier titles, so that renaming breaks no link. The twin's were had in secret.
    aliases = GameText(blank=True, longest=None)
    gm_aliases = GameText(blank=True, gm_only=True, longest=None)
    # By handle, the rank of each name that it has or had. See `wiki.claims`.
    claims: "models.JSONField[dict[str, int], dict[str, int]]" = Json(
        holds=dict[str, int], default=dict, blank=True
    )

    # If it was imported. Revealing many pages at once skips one that its source marked private.
    origin: "models.JSONField[Origin | None, Origin | None]" = Json(
        holds=Origin | None, null=True, blank=True
    )
    private_in_source = models.BooleanField(default=False)

    sort_key = models.CharField(max_length=LONGEST_KEY, blank=True)
    # What the index filters by: its names, summary and tags.
    heading_words = GameText(blank=True, longest=None)
    # For search. The GM's words are apart, so that no player's query touches a secret.
    words = GameText(blank=True, longest=None)
    gm_words = GameText(blank=True, gm_only=True, longest=None)

    # Set by `scenes.queries.showings.handouts_of`. Naming `Pin` here would be an import circle.
    first_pins: list[Any]

    derived = ("sort_key", "heading_words", "words", "gm_words")
    most = 5_000
    leaves_its_note = True
    removal_may_hide = True
    # A parent may be a secret too. Where it is not, the edit raises `version` itself.
    gms_columns = frozenset([*GMS_ALONE, "parent_id"])

    class Meta:
        # The name that it has in every released database.
        db_table = "world_note"
        indexes = [
            # Lists and counts of pages read this alone, and never a page's long text.
            models.Index(
                fields=["campaign", "sort_key", "id", "gone", "hidden", "known_to", "kind", "parent"],
                name="note_index",
            ),
        ]

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hidden=False) | Q(known_to__has=player.id)

    @classmethod
    def is_gms_note(cls, before: Mapping[str, object] | None) -> bool:
        return before is not None and before.keys() <= {"version", "gm_note", "opposition", "circumstances"}

    def set_aside(self) -> None:
        """It becomes the GM's alone."""
        self.hidden, self.known_to = True, []

    def undo_blockers(self, before: dict[str, object] | None, member: Viewer) -> Q:
        """A player's undo is an edit too, so a lock that came after it stands in the way."""
        return Q(touched__contains=f" {self.key} ") if self.locked and not member.is_gm else Q()

    @classmethod
    def derive(cls, rows: QuerySet[Self]) -> None:
        notes = list(rows)
        cls._derive_words(notes)
        cls._derive_tags(notes)
        cls._derive_names_and_links(notes)

    @classmethod
    def derive_after(cls, rows: QuerySet[Self], changed: frozenset[str]) -> None:
        """Finding a page's links means parsing it, which a change to thousands of pages must not wait for."""
        changed -= DERIVING_NOTHING
        if changed == {"tags"}:
            notes = list(rows)
            cls._derive_words(notes)
            cls._derive_tags(notes)
        elif changed == {"gone"}:
            notes = list(rows)
            cls._derive_tags(notes)
            cls._derive_names_and_links(notes)
        elif changed:
            cls.derive(rows)

    @classmethod
    def put_off_deriving(cls, rows: QuerySet[Self], changed: frozenset[str]) -> None:
        """Meanwhile links still find these pages, and nothing finds one by the words that it had."""
        if changed <= DERIVING_NOTHING:
            return
        super().put_off_deriving(rows, changed)
        NoteTag.objects.filter(note__in=rows).delete()
        Link.objects.filter(note__in=rows, secret=None).delete()
        if changed & NAMING:
            NoteName.objects.filter(note__in=rows).delete()
            notes = rows.filter(gone=False).only("campaign", *NAMING)
            NoteName.objects.bulk_create(name for note in notes for name in note._names())

    @classmethod
    def _derive_words(cls, notes: list[Self]) -> None:
        for note in notes:
            cls.objects.filter(pk=note.pk).update(**note.derived_columns())

    @classmethod
    def _derive_tags(cls, notes: list[Self]) -> None:
        NoteTag.objects.filter(note__in=notes).delete()
        NoteTag.objects.bulk_create(tag for note in notes if not note.gone for tag in note._tags())

    @classmethod
    def _derive_names_and_links(cls, notes: list[Self]) -> None:
        NoteName.objects.filter(note__in=notes).delete()
        Link.objects.filter(note__in=notes, secret=None).delete()
        standing = [note for note in notes if not note.gone]
        NoteName.objects.bulk_create(name for note in standing for name in note._names())
        Link.objects.bulk_create(link for note in standing for link in note._links())

    def derived_columns(self) -> dict[str, str]:
        values = [f"{each['name']} {each['value']}" for each in self.properties]
        heading = "\n".join([self.title, *self.other_names, self.summary, *self.tags])
        return {
            "sort_key": sort_key(self.title),
            "heading_words": searchable(heading),
            "words": searchable("\n".join([heading, *values, self.text])),
            "gm_words": searchable(self.gm_note),
        }

    def lookups(self) -> list[Lookup]:
        return [*self._names(), *self._tags(), *self._links()]

    def _names(self) -> Iterator[NoteName]:
        # Of the ways in which it has one name, the last one here counts.
        names = dict.fromkeys(self.gm_aliases.split("\n"), (NameKind.FORMER, True))
        names |= dict.fromkeys(self.aliases.split("\n"), (NameKind.FORMER, False))
        names |= dict.fromkeys(map(handle, self.other_names), (NameKind.OTHER, False))
        names[self.handle] = (NameKind.TITLE, False)
        for name, (kind, gm_only) in names.items():
            if name:
                yield NoteName(
                    campaign_id=self.campaign_id,
                    note=self,
                    handle=name[:LONGEST_HANDLE],
                    words=searchable(name),
                    kind=kind,
                    rank=self.claims.get(name, 0),
                    gm_only=gm_only,
                )

    def _tags(self) -> Iterator[NoteTag]:
        for folded, tag in {handle(tag): tag[:200] for tag in self.tags}.items():
            yield NoteTag(campaign_id=self.campaign_id, note=self, handle=folded, name=tag)

    def _links(self) -> Iterator[Link]:
        yield from links_in(self.summary, self.campaign_id, self.id, line=True)
        yield from links_in(self.text, self.campaign_id, self.id)
        yield from links_in(self.gm_note, self.campaign_id, self.id, gm_only=True)
        for each in self.properties:
            yield from links_in(
                each["value"], self.campaign_id, self.id, line=True, relation=each["name"][:200]
            )

    @property
    def handle(self) -> str:
        return handle(self.title)
