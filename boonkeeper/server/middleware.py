"""What the server adds to every request: its public address, compression, and a 503 in an outage."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware.gzip import GZipMiddleware

from boonkeeper.server import outages
from campaign.web.failures import failure

Next = Callable[[HttpRequest], HttpResponseBase]

PROXY_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_HOST", "HTTP_X_FORWARDED_PROTO", "HTTP_FORWARDED")
TEXT_TYPES = ("text/", "application/json", "application/javascript", "application/vnd.oai", "image/svg")
ASSET_TYPES = ("text/css", "text/javascript")
# A reply that fits one packet arrives no sooner for being smaller.
ONE_PACKET = 1400


class PublicAddress:
    """A request through the tunnel or proxy was sent to the public URL, whatever its headers were changed to.

    One that comes straight from this machine or its network is plain HTTP, and must go on working.
    """

    def __init__(self, get_response: Next) -> None:
        if not settings.PUBLIC_URL:
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.public = urlsplit(settings.PUBLIC_URL)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        meta, public = request.META, self.public
        if meta.get("HTTP_HOST") != public.netloc and not any(name in meta for name in PROXY_HEADERS):
            response = self.get_response(request)
            for cookie in response.cookies.values():
                cookie["secure"] = ""
            return response
        if public.scheme == "https" and meta.get("HTTP_X_FORWARDED_PROTO") == "http":
            return HttpResponsePermanentRedirect(f"https://{public.netloc}{request.get_full_path()}")
        meta["HTTP_HOST"], meta["wsgi.url_scheme"] = public.netloc, public.scheme
        return self.get_response(request)


class Unpadded(GZipMiddleware):
    """Django pads what it compresses, so that a length betrays no secret. Scripts and styles hold none."""

    max_random_bytes = 0


class Compression(GZipMiddleware):
    """Compresses text, but never a stream or a long poll, whose reply goes on after Django's part."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing makes an ETag weak, and WhiteNoise would not know its own again.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        kind = response.get("Content-Type", "")
        left_open = "no-transform" in response.get("Cache-Control", "")
        if left_open or response.status_code in (204, 206, 304):
            return response
        if not response.streaming:
            response["Content-Length"] = len(response.content)
        worth_it = response.streaming or len(response.content) > ONE_PACKET
        if worth_it and kind.startswith(TEXT_TYPES) and request.method != "HEAD":
            if kind.startswith(ASSET_TYPES):
                return Unpadded(self.get_response).process_response(request, response)
            return super().process_response(request, response)
        return response


class Outages:
    def __init__(self, get_response: Next) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        outages.renew_connection()
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        problem = outages.note(error)
        if problem is None:
            return None
        response = failure(request, problem.status, problem.code, problem.detail)
        response["Retry-After"] = 5
        # `outages.note` has logged it, and Django would add a line for every request.
        response._has_been_logged = True  # type: ignore[attr-defined]
        return response
