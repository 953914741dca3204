from urllib.parse import urljoin

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def shareable_url(request: HttpRequest, path: str) -> str:
    """A link that works on someone else's device, even when the GM browses on localhost.

    `path` comes from `reverse`, so it already has any subpath.
    """
    on_this_machine = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")
    base = settings.PUBLIC_URL or (settings.LAN_URL if on_this_machine else "")
    return urljoin(base, path) if base else request.build_absolute_uri(path)
