from dataclasses import dataclass
from math import sqrt

from django.db import models
from django.db.models import Q

from campaign.models import GameRow, Picture, Refs, Viewer
from wiki.models import Note, Pin

# A picture that is more than this many times as high as it is wide is read, and not taken in at a glance.
LONG = 2.5
# More pins would cover a small map, and the story is drawn again at each roll.
MOST_DOTS = 30
SCREEN_SHAPE = 16 / 9
MOST_COLUMNS = 6


@dataclass(frozen=True)
class Column:
    """A stretch of a long picture, in its pixels."""

    top: int
    height: int


class Showing(GameRow):
    """A page, or one picture of it, that the GM has put on the players' screens."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    # With a picture, only that is shown, and the page stays as secret as it was.
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, blank=True, related_name="+")
    # It is for the players in its audience, and not for the table.
    hidden = models.BooleanField(default=False)
    audience = Refs(to="member")
    # It fills the table display until it is put away, something else is shown, or a scene starts.
    on_display = models.BooleanField(default=False)

    most = None

    @classmethod
    def meant_for(cls, player: Viewer) -> Q:
        return Q(hidden=False) | Q(audience__has=player.id)

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return cls.meant_for(player) & (Q(picture__isnull=False) | Q(note__in=Note.seen_by(player)))

    @property
    def shown_picture(self) -> int | None:
        return self.picture_id or self.note.image_id

    @property
    def is_of_a_map(self) -> bool:
        """To the viewer that `handouts_of` found it for. A picture that is shown alone has no pins."""
        return bool(not self.picture_id and self.note.image_id and self.note.first_pins)

    @property
    def dots(self) -> list[Pin]:
        """A map's pins, if they are few."""
        pins = self.note.first_pins
        return pins if len(pins) <= MOST_DOTS else []

    @property
    def is_long(self) -> bool:
        return self.picture is not None and self.picture.height > LONG * self.picture.width

    @property
    def columns(self) -> list[Column]:
        """A long picture, cut so as to fill a TV. They overlap, so that each line is whole in one of them."""
        assert self.picture is not None
        width, height = self.picture.width, self.picture.height
        count = min(round(sqrt(SCREEN_SHAPE * height / width)), MOST_COLUMNS)
        overlap = width // 10
        step = (height - overlap) / count
        return [Column(round(place * step), round(step) + overlap) for place in range(count)]
