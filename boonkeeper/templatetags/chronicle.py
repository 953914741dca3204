from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from boonkeeper.screens.chronicle.folding import Run, runs_of
from boonkeeper.screens.chronicle.lines import Line, latest_lines
from boonkeeper.screens.play.story import Passage
from wiki.templatetags.prose import reader_of

register = template.Library()


@register.simple_tag(takes_context=True)
def feed(context: Any, **options: Any) -> str:
    """The latest entries, as a live region. `limit` and `scene` are optional."""
    request = context["request"]
    options = {name: value for name, value in options.items() if value}
    # The feed is kept up to date by itself, so it stays empty when a piece around it is drawn again.
    lines = ""
    if not getattr(request, "live", False):
        with context.push(runs=runs_of(latest_lines(request.member, **options))):
            lines = context.template.engine.get_template("chronicle/latest.html").render(context)
    url = reverse("feed", args=[request.member.campaign_id])
    return format_html('<div id="feed" data-live="{}?{}">{}</div>', url, urlencode(options), lines)


@register.simple_tag(takes_context=True)
def entry_line(context: Any, line: Line) -> str:
    """An entry with its buttons."""
    if not (line.may_differ_by_viewer or line.showing):
        return line.shared_html
    with context.push(line=line):
        html: str = context.template.engine.get_template("chronicle/line.html").render(context)
    return html


@register.simple_tag(takes_context=True)
def entry_body(context: template.Context, line: Line) -> str:
    return line.body_for(reader_of(context)) if line.may_differ_by_viewer else line.shared_body


@register.simple_tag(takes_context=True)
def look_up_links(context: template.Context, lines: Iterable[Line]) -> str:
    """In one query, where each entry that is drawn would make its own."""
    reader_of(context).prepare(entry.text for line in lines for entry in (line.entry, line.latest))
    return ""


@register.simple_tag(takes_context=True)
def look_up_story_links(context: template.Context, passages: Iterable[Passage | Run]) -> str:
    return look_up_links(context, (line for passage in passages for line in passage.lines))
