"""Tables that are derived from pages and secrets, to find them by. They are in no entry and no file.

A page that is gone has no rows here but its secrets' links. Whoever reads them for a player must keep to the
pages that the player may see.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.db import models

from campaign.models import Campaign
from wiki.links import handle, linked_handles

if TYPE_CHECKING:
    from wiki.models.notes import Note

# Some letters fold to 18, and PostgreSQL cannot index long text.
LONGEST_HANDLE = 400


class Lookup(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    handle = models.CharField(max_length=LONGEST_HANDLE)

    class Meta:
        abstract = True


class NameKind(models.TextChoices):
    TITLE = "title"
    OTHER = "other"
    FORMER = "former"


class NoteName(Lookup):
    """A name by which a link finds a page."""

    note = models.ForeignKey("wiki.Note", models.CASCADE, related_name="name_rows")
    kind = models.CharField(max_length=10, choices=NameKind)
    # A title that the page had only while it was hidden.
    gm_only = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "handle", "note"], name="note_by_name")]


class NoteTag(Lookup):
    note = models.ForeignKey("wiki.Note", models.CASCADE, related_name="tag_rows")
    # As it was typed on this page.
    name = models.CharField(max_length=200)

    class Meta:
        indexes = [models.Index(fields=["campaign", "handle", "note", "name"], name="note_by_tag")]


class LinkKind(models.TextChoices):
    LINK = "link"
    EMBED = "embed"
    PICTURE = "picture"


class Link(Lookup):
    """A name that a page links to. What it leads to depends on who is reading."""

    note = models.ForeignKey("wiki.Note", models.CASCADE, related_name="link_rows")
    kind = models.CharField(max_length=10, choices=LinkKind, default=LinkKind.LINK)
    # The name as it was typed.
    title = models.CharField(max_length=200)
    # The name of the property that it is in, if any.
    relation = models.CharField(max_length=200, blank=True)
    # It is in the page's `gm_note`.
    gm_only = models.BooleanField(default=False)
    # It is in this secret of the page.
    secret = models.ForeignKey("wiki.Secret", models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign", "handle", "note"], name="link_by_name")]


def names_of(note: "Note") -> Iterator[NoteName]:
    def name(folded: str, kind: NameKind, *, gm_only: bool = False) -> NoteName:
        short = folded[:LONGEST_HANDLE]
        return NoteName(campaign_id=note.campaign_id, note=note, handle=short, kind=kind, gm_only=gm_only)

    yield name(note.handle, NameKind.TITLE)
    for other in note.other_names:
        yield name(handle(other), NameKind.OTHER)
    for former in filter(None, note.aliases.split("\n")):
        yield name(former, NameKind.FORMER)
    for former in filter(None, note.gm_aliases.split("\n")):
        yield name(former, NameKind.FORMER, gm_only=True)


def tags_of(note: "Note") -> Iterator[NoteTag]:
    by_handle = {handle(tag)[:LONGEST_HANDLE]: tag[:200] for tag in note.tags}
    for folded, tag in by_handle.items():
        yield NoteTag(campaign_id=note.campaign_id, note=note, handle=folded, name=tag)


def links_of(note: "Note") -> Iterator[Link]:
    yield from links_in(f"{note.summary}\n\n{note.text}", note.campaign_id, note.id)
    yield from links_in(note.gm_note, note.campaign_id, note.id, gm_only=True)
    for each in note.properties:
        yield from links_in(each["value"], note.campaign_id, note.id, relation=each["name"][:200])


def links_in(
    text: str,
    campaign_id: int,
    note_id: int,
    *,
    relation: str = "",
    gm_only: bool = False,
    secret_id: int | None = None,
) -> Iterator[Link]:
    for linked in linked_handles(text):
        yield Link(
            campaign_id=campaign_id,
            note_id=note_id,
            handle=linked[:LONGEST_HANDLE],
            title=linked[:200],
            relation=relation,
            gm_only=gm_only,
            secret_id=secret_id,
        )
