"""A piece is a part of a page with a URL of its own. Here its view is called with no request on the wire."""

from copy import copy
from io import BytesIO
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404, HttpRequest
from django.urls import Resolver404, ResolverMatch, get_script_prefix, resolve
from django.utils.encoding import iri_to_uri
from django_htmx.middleware import HtmxDetails

from campaign.models import Member

# All that a piece learns of the request for its page or its stream.
ADDRESS = ("HTTP_HOST", "SERVER_NAME", "SERVER_PORT", "SCRIPT_NAME", "wsgi.url_scheme")


class Piece:
    def __init__(self, url: str) -> None:
        self.url = url
        path, _, self._query = iri_to_uri(url).partition("?")
        self._path = "/" + path.removeprefix(get_script_prefix())
        self._match: ResolverMatch | None
        try:
            self._match = resolve(self._path)
        except Resolver404:
            self._match = None

    @property
    def is_shared(self) -> bool:
        return bool(self._match and getattr(self._match.func, "shared", False))

    def draw(self, page: HttpRequest, member: Member | None, *, live: bool = True) -> str | None:
        """Its HTML, if there is any for this viewer. A screen that is not signed in has no member."""
        if self._match is None:
            return None
        view, request = self._match.func, self._request(page, live)
        try:
            # `for_member` would skip a decorator around `@page`, such as `require_POST`.
            if member and hasattr(view, "for_member") and getattr(view, "as_piece", None) is view:
                # Copies, as a view may leave things on them.
                viewer = copy(member)
                viewer.campaign = copy(member.campaign)
                response = view.for_member(request, viewer, **self._match.kwargs)
            elif hasattr(view, "opens_by_link"):
                response = view(request, **self._match.kwargs)
            else:
                return None
        except Http404:
            return None
        if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
            return None
        return str(response.text)

    def _request(self, page: HttpRequest, live: bool) -> HttpRequest:
        environ = {name: page.META[name] for name in ADDRESS if name in page.META}
        asked = {"REQUEST_METHOD": "GET", "PATH_INFO": self._path, "QUERY_STRING": self._query}
        request: Any = WSGIRequest(environ | asked | {"wsgi.input": BytesIO()})
        request.user, request.resolver_match = page.user, self._match
        request.htmx, request.live = HtmxDetails(request), live
        if hasattr(page, "viewed_by"):
            request.viewed_by = page.viewed_by
        return request
