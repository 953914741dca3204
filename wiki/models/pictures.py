from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import GameRow, Member, Picture, Viewer
from wiki.links import LONGEST_HANDLE, handle
from wiki.models.lookups import Link, LinkKind
from wiki.models.notes import Note
from wiki.models.secrets import Secret


class NotePicture(GameRow):
    """A picture that a page's texts can show by its name: `![[harbour.png]]`.

    A picture has a row for each page that shows it.
    """

    # None while the page that it was added to has not been saved.
    note = models.ForeignKey(Note, models.CASCADE, null=True, blank=True, related_name="+")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Someone who could see it named it in the page's text. A player who guesses a name does not count.
    in_text = models.BooleanField(default=False)
    handle = models.CharField(max_length=LONGEST_HANDLE, blank=True)

    # Set just after an upload, if the file had more pixels than could be kept.
    reduced = False

    derived = ("handle",)

    class Meta:
        indexes = [models.Index(fields=["campaign", "handle"], name="picture_by_name")]

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        """Their own, and those in a text or a secret that they can read."""
        links = Link.objects.filter(
            campaign=player.campaign_id, handle=OuterRef("handle"), kind=LinkKind.PICTURE, gm_only=False
        )
        page_is_seen = Q(Exists(Note.seen_by(player).filter(pk=OuterRef("note"))))
        own = Q(author=player.id) & (Q(note=None) | page_is_seen)
        in_text = Q(Exists(links.filter(note=OuterRef("note"), secret=None)), in_text=True) & page_is_seen
        told = Q(Exists(links.filter(secret__in=Secret.seen_by(player))))
        return own | in_text | told

    @classmethod
    def put_off_deriving(cls, rows: QuerySet[Self], changed: frozenset[str]) -> None:
        if "name" in changed:
            cls.derive(rows)

    @classmethod
    def derive(cls, rows: QuerySet[Self]) -> None:
        for row_id, name in rows.values_list("id", "name"):
            cls.objects.filter(pk=row_id).update(handle=handle(name))
