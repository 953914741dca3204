"""Maps and their pins, as far as one member may see them."""

from collections.abc import Sequence

from django.db.models import Count, QuerySet

from campaign.access import visible_row
from campaign.models import Member
from wiki.models import Note, Pin
from wiki.queries.index import ROW
from wiki.sorting import sort_key

# A page shows where it is on this many maps.
MOST_WHEREABOUTS = 3
_OF_A_PIN = ("map", "x", "y", "label", "hidden")


def pins_on(member: Member, map_id: int) -> list[Pin]:
    """In people's order, with what a list shows of each one's page."""
    pins = Pin.seen_by(member).filter(map=map_id).select_related("note")
    found = pins.only(*_OF_A_PIN, *(f"note__{column}" for column in ROW))
    return sorted(found, key=lambda pin: sort_key(pin.name))


def is_map(member: Member, note: Note) -> bool:
    """To a member who can see none of its pins, it is a picture like any other."""
    return note.image_id is not None and Pin.seen_by(member).filter(map=note.id).exists()


def maps(member: Member) -> QuerySet[Note]:
    return Note.seen_by(member).filter(pk__in=Pin.seen_by(member).values("map")).exclude(image=None)


def pin_counts(member: Member) -> dict[int, int]:
    """By the id of each map."""
    return dict(Pin.seen_by(member).order_by().values_list("map").annotate(Count("id")))


def list_pins(member: Member, note_id: int) -> QuerySet[Pin]:
    """List the pins on a page's main picture. A player gets none that is hidden, or whose page is."""
    return Pin.seen_by(member).filter(map=visible_row(member, Note, note_id).id)


def list_whereabouts(member: Member, note_id: int) -> QuerySet[Pin]:
    """List the pins, on any map, that stand for this page."""
    return Pin.seen_by(member).filter(note=visible_row(member, Note, note_id).id)


def whereabouts(member: Member, note: Note, above: Sequence[Note]) -> list[Pin]:
    """The page's pins, or else those of the nearest page that it is inside. `above` are its breadcrumbs."""
    nearest_first = [note.id, *(page.id for page in reversed(above))]
    pins = Pin.seen_by(member).filter(note__in=nearest_first, map__image__isnull=False).exclude(map=note.id)
    of_its_map = ("map__title", "map__image__width", "map__image__height")
    found = list(
        pins.select_related("note", "map__image").only(*_OF_A_PIN, "note__title", "note__hidden", *of_its_map)
    )
    nearest = next((page for page in nearest_first if any(pin.note_id == page for pin in found)), None)
    return [pin for pin in found if pin.note_id == nearest][:MOST_WHEREABOUTS]
