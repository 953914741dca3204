from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from accounts.addresses import shareable_url
from accounts.services import sign_in_path
from accounts.visits import OFFER_LINK

register = template.Library()


@register.inclusion_tag("accounts/shared_link.html")
def shared_link(url: str, label: str) -> dict[str, Any]:
    """A link to scan or copy."""
    # Dark on white in both colour schemes, as some cameras read nothing else.
    drawing = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", dark="#2b1a22", border=4)
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    return {"url": url, "label": label, "drawing": mark_safe(drawing), "local": local}


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """Offers a newcomer their personal link, until they say that they have it."""
    request = context.get("request")
    # An error's page may have no request, and a live piece's has no session.
    if not (request and OFFER_LINK in getattr(request, "session", ()) and request.user.is_authenticated):
        return ""
    link = shareable_url(request, sign_in_path(request.user))
    return render_to_string("accounts/way_back.html", {"link": link, "account": request.user})
