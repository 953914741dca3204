from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.utils.safestring import mark_safe

register = template.Library()


@register.inclusion_tag("accounts/shared_link.html")
def shared_link(url: str, label: str) -> dict[str, Any]:
    """A link to scan or copy."""
    # Dark on white in both colour schemes, as some cameras read nothing else.
    drawing = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", dark="#2b1a22", border=4)
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    return {"url": url, "label": label, "drawing": mark_safe(drawing), "local": local}
