"""What the GM has shown."""

from django.db.models import Prefetch, Q, QuerySet

from campaign.models import Member
from scenes.models.showings import MOST_DOTS, Showing
from wiki.models import Pin

_ON_A_CARD = ("picture__width", "picture__height", "note__title", "note__summary", "note__image")


def handouts_of(member: Member) -> QuerySet[Showing]:
    # A picture outlasts its page, or it would tell when that was removed.
    standing = Showing.seen_by(member).filter(Q(picture__isnull=False) | Q(note__gone=False))
    first_pins = Pin.seen_by(member).only("map", "x", "y").order_by("id")[: MOST_DOTS + 1]
    pins = Prefetch("note__pin_rows", first_pins, to_attr="first_pins")
    return standing.select_related("note", "picture").only(*_ON_A_CARD).prefetch_related(pins)


def showing_on_display(member: Member) -> Showing | None:
    return handouts_of(member).filter(on_display=True).only(*_ON_A_CARD, "note__text").last()
