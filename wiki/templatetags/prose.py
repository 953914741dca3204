"""`{% prose text %}` draws a longer text for the viewer, and `{% prose_line text %}` a single line."""

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.models import Member
from wiki.reader import Reader
from wiki.text import parsing

register = template.Library()


def _reader(context: Context) -> Reader:
    """The view's own `reader`, or else one that lasts for this rendering and no longer."""
    if isinstance(given := context.get("reader"), Reader):
        return given
    viewer: Member = context["request"].member
    return context.render_context.dicts[0].setdefault(f"reader {viewer.id}", Reader(viewer))


@register.simple_tag(takes_context=True)
def prose(context: Context, text: str, classes: str = "", page: int | None = None) -> SafeString:
    """It takes the size and face of the text around it. The class `prose` gives it a book's."""
    if not text:
        return SafeString()
    html = _reader(context).html(text, page=page)
    return format_html('<div class="{}" dir="auto">{}</div>', f"written {classes}".strip(), html)


@register.simple_tag(takes_context=True)
def prose_line(context: Context, text: str) -> SafeString:
    return _reader(context).line(text or "")


@register.filter
def plain_words(text: str) -> str:
    return parsing.plain_words(text)


@register.filter
def without_brackets(text: str) -> str:
    return parsing.without_brackets(text)
