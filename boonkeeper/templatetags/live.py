from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from boonkeeper.live.pieces import Piece

register = template.Library()


@register.simple_tag(takes_context=True)
def piece(context: template.Context, view: str, *arguments: object, **attributes: str) -> str:
    """A live `<div>` that holds what this view draws. It needs an `id`."""
    request, url = context["request"], reverse(view, args=arguments)
    # It is kept up to date by itself, so it stays empty when a piece around it is drawn again.
    html = None if getattr(request, "live", False) else Piece(url).draw(request, request.member, live=False)
    return format_html('<div data-live="{}"{}>{}</div>', url, flatatt(attributes), mark_safe(html or ""))
