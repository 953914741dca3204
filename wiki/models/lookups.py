"""Tables that are derived from pages and secrets, to find them by. They are in no entry and no file.

A page that is gone has no rows here but its secrets' links. Whoever reads them for a player must keep to the
pages that the player may see.
"""

from collections.abc import Iterator

from django.db import models

from campaign.models import Campaign
from wiki.links import LONGEST_HANDLE, handle, stem
from wiki.text.parsing import named_in
from wiki.text.slots import Embed


class Lookup(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    handle = models.CharField(max_length=LONGEST_HANDLE)

    # Its rows change only with theirs, so a live piece need not read it again after any other entry.
    derived_from = ("note", "secret")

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
    # The name as `campaign.search.searchable` leaves it.
    words = models.TextField(default="")
    # Of the pages with one name, a link leads to the lowest. See `wiki.claims`.
    rank = models.IntegerField(default=0)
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
    # As it was typed, with any folder and heading. The `handle` is its `stem`, or a picture's whole name.
    title = models.TextField()
    # The name of the property that it is in, if any.
    relation = models.CharField(max_length=200, blank=True)
    # It is in the page's `gm_note`.
    gm_only = models.BooleanField(default=False)
    # It is in this secret of the page.
    secret = models.ForeignKey("wiki.Secret", models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign", "handle", "note"], name="link_by_name")]


def links_in(
    text: str,
    campaign_id: int,
    note_id: int,
    *,
    line: bool = False,
    relation: str = "",
    gm_only: bool = False,
    secret_id: int | None = None,
) -> Iterator[Link]:
    """From the parse that draws the text, so that backlinks and links cannot disagree."""
    parsed = named_in(text, line=line)
    named = [
        (link.target, LinkKind.EMBED if isinstance(link, Embed) else LinkKind.LINK) for link in parsed.links
    ]
    named += [(picture.name, LinkKind.PICTURE) for picture in parsed.pictures]
    for title, kind in dict.fromkeys(named):
        yield Link(
            campaign_id=campaign_id,
            note_id=note_id,
            kind=kind,
            handle=handle(title) if kind == LinkKind.PICTURE else stem(title),
            title=title,
            relation=relation,
            gm_only=gm_only,
            secret_id=secret_id,
        )
