"""Stylesheets that always go together are sent as one, which compresses to about two thirds."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

# Files of static/css, in the order in which they apply.
JOINED = {
    "shared": [
        "tokens",
        "base",
        "layout",
        "masthead",
        "buttons",
        "fields",
        "cards",
        "overlays",
        "drawings",
        "prose",
    ],
    "play": ["scenes", "chronicle", "play"],
    "gnosis-play": ["heroes", "scenes", "chronicle", "play", "gnosis_play", "strategy", "panel"],
    "frameworks": ["characters", "frameworks_play", "check_panel", "check_card"],
}


@cache
def _join(name: str) -> bytes:
    if name not in JOINED:
        raise Http404
    files = [Path(str(finders.find(f"css/{sheet}.css"))) for sheet in JOINED[name]]
    return b"".join(file.read_bytes() for file in files)


def _tag(request: HttpRequest, name: str) -> str:
    return sha256(_join(name)).hexdigest()[:16]


@require_safe
@cache_control(public=True, max_age=60)
@etag(_tag)
def joined_styles(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(_join(name), "text/css; charset=utf-8")
