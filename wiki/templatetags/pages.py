from django import template

from campaign.templatetags.icons import icon
from wiki.models import Note, NoteKind, Pin

register = template.Library()

ICONS: dict[str, str] = {
    NoteKind.PERSON: "person",
    NoteKind.PLACE: "map",
    NoteKind.FACTION: "flag",
    NoteKind.ITEM: "key",
    NoteKind.LORE: "scroll",
    NoteKind.THREAD: "link",
    NoteKind.OTHER: "book",
}


@register.simple_tag
def kind_icon(note: Note) -> str:
    return icon_of_kind(note.kind)


@register.simple_tag
def icon_of_kind(kind: str) -> str:
    return icon(ICONS[kind])


@register.filter
def as_percent(share: float) -> str:
    """For a length in SVG, which places a pin with no inline style."""
    return f"{share:.2%}"


@register.filter
def label_anchor(pin: Pin) -> str:
    """At the picture's side, a label reaches inwards."""
    return "start" if pin.x < 0.1 else "end" if pin.x > 0.9 else "middle"


@register.filter
def label_drop(pin: Pin) -> str:
    """Under its pin, unless that is at the picture's foot."""
    return "-1.1em" if pin.y > 0.9 else "1.8em"
