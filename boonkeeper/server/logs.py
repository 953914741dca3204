"""Keeps tokens and the secrets of links out of the log."""

import logging
import re
from typing import Any

HIDDEN = "[hidden]"
# Long, and not a name from the code: every key that we make looks like this.
KEY = re.compile(r"(?<![\w-])(?![a-z_]+\b(?!-))(?![A-Z_]+\b(?!-))[\w-]{30,}", re.ASCII)
SHORTEST_SECRET = 6


class Discreet(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in sorted(_secrets_of(getattr(record, "request", None)), key=len, reverse=True):
            text = text.replace(secret, HIDDEN)
        return KEY.sub(HIDDEN, text)


def _secrets_of(request: Any) -> set[str]:
    """Whatever in a request might be a secret. An error's message can quote any of it."""
    if not hasattr(request, "META"):
        return set()
    match = request.resolver_match
    found = [*match.kwargs.values()] if match else request.path_info.split("/")
    found += re.findall(r"=([^&]+)", request.META.get("QUERY_STRING", ""))
    found += request.META.get("HTTP_AUTHORIZATION", "").split()[1:]
    found += [*request.COOKIES.values(), request.META.get("HTTP_REFERER")]
    return {text for text in found if isinstance(text, str) and len(text) >= SHORTEST_SECRET}
