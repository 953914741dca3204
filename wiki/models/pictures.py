from django.db import models
from django.db.models import Q

from campaign.models import GameRow, Member, Picture, Viewer
from wiki.models.notes import Note


class NotePicture(GameRow):
    """A picture that a page's texts can show by its name: `![[harbour.png]]`."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(note__in=Note.seen_by(player), author=player.id)
