"""Tokens at the door: whose it is, how often it may call, and how far it reaches."""

import math
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.keys import digest
from accounts.models import User
from campaign.errors import Forbidden, ForbiddenCode
from campaign.models import Token
from campaign.recording.transactions import writing
from campaign.web.routes import Route

LAST_USE_KEPT_TO = timedelta(minutes=5)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        now = timezone.now()
        for token in Token.objects.select_related("user").filter(digest=digest(key.strip())):
            if token.expires_at is None or token.expires_at > now:
                if token.last_used_at is None or now - token.last_used_at > LAST_USE_KEPT_TO:
                    # A database that cannot be written to can still be read.
                    with suppress(DatabaseError), writing():
                        Token.objects.filter(pk=token.pk).update(last_used_at=now)
                return token.user, token
        raise AuthenticationFailed("That token is unknown, revoked or expired.", "not_authenticated")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class RateLimit(BaseThrottle):
    """Counts a token's requests for a minute from its first. Each worker process counts for itself.

    DRF's own throttles pickle a list of every request's time, which at this rate costs more than a roll.
    """

    lock = threading.Lock()
    # By token, oldest first: when its minute ends, and its requests so far.
    minutes: dict[str, tuple[float, int]] = {}

    def allow_request(self, request: Request, view: object) -> bool:
        if not settings.RATE_LIMIT or not isinstance(request.auth, Token):
            return True
        with self.lock:
            now, minutes = time.monotonic(), self.minutes
            while minutes and minutes[oldest := next(iter(minutes))][0] <= now:
                del minutes[oldest]
            ends, count = minutes.get(request.auth.digest, (now + 60, 0))
            minutes[request.auth.digest] = ends, count + 1
        self.seconds_left = ends - now
        return count < settings.RATE_LIMIT

    def wait(self) -> int:
        return min(math.ceil(self.seconds_left), 60)


def needs(route: Route) -> str:
    """The narrowest token that the route lets in. What acts on the whole account is closed by default."""
    need = route.needs or ("any" if route.on else "full")
    return "write" if need == "any" and route.writes else need


def check_reach(token: Token, route: Route) -> None:
    need = needs(route)
    if token.read_only and need != "any":
        raise Forbidden("This token is read-only.", code=ForbiddenCode.TOKEN_LIMITED)
    if token.campaign_id and need in ("account", "full"):
        raise Forbidden("A token for one campaign cannot do that.", code=ForbiddenCode.TOKEN_LIMITED)
    if token.expires_at and need == "full":
        raise Forbidden("A token that expires cannot do that.", code=ForbiddenCode.TOKEN_LIMITED)
