"""Tags that draw what people write, for whoever is looking."""

from typing import cast

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.templatetags.ui import editable
from wiki.models import Note
from wiki.reader import Reader
from wiki.targets import Sheet, sheet_target
from wiki.text import parsing
from wiki.text.slots import PictureOf

MOST_MENTIONS = 50
# In characters: as much as can be read from across a room.
LONGEST_OPENING = 700
LONGEST_WORD = 40

register = template.Library()
register.filter("plain_words", parsing.plain_words)
register.filter("without_brackets", parsing.without_brackets)


@register.filter
def opening_paragraphs(text: str) -> list[str]:
    """How a text begins, without markup or file names. It is cut between words, if its script has spaces."""
    text = text[: 4 * LONGEST_OPENING]
    words = parsing.plain_words(text)
    for piece in parsing.named_in(text).pieces:
        if isinstance(piece, PictureOf) and not piece.words:
            words = words.replace(piece.name, "", 1)
    if len(words) > LONGEST_OPENING:
        space = words.rfind(" ", LONGEST_OPENING - LONGEST_WORD, LONGEST_OPENING)
        words = f"{words[: space if space > 0 else LONGEST_OPENING]}…"
    return [line for line in words.splitlines() if line.strip()]


def reader_of(context: Context) -> Reader:
    """The view's own `reader`, or else one that lasts for this rendering and no longer."""
    if isinstance(given := context.get("reader"), Reader):
        return given
    viewer: Member = context["request"].member
    # The bottom of the render context is shared by all that one rendering includes.
    readers = cast(dict[object, Reader], context.render_context.dicts[0])
    return readers.setdefault((Reader, viewer.id), Reader(viewer))


@register.simple_tag(takes_context=True)
def prose(context: Context, text: str, classes: str = "", page: int | None = None) -> SafeString:
    """A longer text, in the size and face of what is around it. The class `prose` gives it a book's."""
    if not text:
        return SafeString()
    html = reader_of(context).html(text, page=page)
    return format_html('<div class="{}" dir="auto">{}</div>', f"written {classes}".strip(), html)


@register.simple_tag(takes_context=True)
def prose_line(context: Context, text: str) -> SafeString:
    """A summary or a property: links and emphasis, but no blocks."""
    return reader_of(context).line(text or "")


@register.simple_tag(takes_context=True)
def linked(context: Context, text: str) -> str:
    """A sentence that is plain text unless it quotes a link."""
    return reader_of(context).line(text) if "[[" in text else text


@register.simple_tag(takes_context=True)
def editable_prose(
    context: Context,
    url: str,
    name: str,
    value: str,
    version: int,
    *,
    label: str,
    lines: int = 3,
    empty: str = "",
    allowed: bool = True,
) -> str:
    """A tap on plain text edits it. One with markup may hold links, so it has an Edit line of its own."""
    if not allowed:
        return prose(context, value)
    if not parsing.has_markup(value):
        return editable(url, name, value, version, label=label, lines=lines, empty=empty)
    form = editable(url, name, value, version, label=label, lines=lines, apart=True)
    return format_html("{}{}", prose(context, value), form)


@register.inclusion_tag("wiki/text/mentioned_in.html", takes_context=True)
def mentioned_in(context: Context, kind: str, sheet: Sheet) -> dict[str, object]:
    """For a Hero or a character, whose `kind` is also the name of their sheet's address."""
    finder, target = reader_of(context).finder, sheet_target(kind, sheet)
    sources = finder.links_to(kind, sheet.id, target.names).values("note")
    pages = list(
        Note.seen_by(finder.viewer).filter(pk__in=sources).order_by("sort_key").only("title", "hidden")
    )
    places = finder.mentions(target)
    return {
        "pages": pages[:MOST_MENTIONS],
        "places": places[:MOST_MENTIONS],
        "more": len(pages[MOST_MENTIONS:]) + len(places[MOST_MENTIONS:]),
        "link": "" if pages or places else finder.link_text_of(target),
        "is_gm": finder.viewer.is_gm,
    }
