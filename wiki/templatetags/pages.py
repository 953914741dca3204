from django import template

from campaign.templatetags.icons import icon
from wiki.models import Note, NoteKind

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
