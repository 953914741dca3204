"""One request to a route: who sent it, and with what."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from campaign.models import Member, Token
from campaign.web.routes import Route


@dataclass
class Call:
    route: Route
    request: HttpRequest
    user: User
    path: dict[str, Any]
    token: Token | None = None
    member: Member | None = None

    @property
    def key(self) -> str:
        """The request key, if there is one to honour."""
        keyed = self.route.writes and self.route.keyed
        return self.request.META.get("HTTP_IDEMPOTENCY_KEY", "") if keyed else ""
