"""Carrying out one request to a route, whether it came from the API or from a page's form."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from rest_framework.exceptions import ValidationError

from accounts.models import User
from campaign.access import seat_for, visible_row
from campaign.errors import NotFound, Problem
from campaign.models import Campaign, Member, Token
from campaign.web.paging import page_of
from campaign.web.receipts import once
from campaign.web.routes import Route
from rulebook.refusal import Refusal


@dataclass
class Call:
    route: Route
    request: HttpRequest
    user: User
    path: dict[str, Any]
    token: Token | None = None
    member: Member | None = None

    def answer(self, read_input: Any) -> Any:
        """The reply's data. `read_input()` gives the raw input, once the caller is known to be let in."""
        route = self.route
        if route.on is None:
            return self._run(self.user, read_input())
        self.member = seat_for(self.user, route.on, self.path["id"])
        if self.token and self.token.campaign_id not in (None, self.member.campaign_id):
            raise NotFound
        try:
            route.guard.check(self.member)
            return self._run(self.member, read_input())
        except (Problem, Refusal, ValidationError):
            # Any other answer would tell a player that a secret exists.
            visible_row(self.member, route.on, self.path["id"])
            raise

    def _run(self, caller: User | Member, raw: Any) -> Any:
        key = self.request.headers.get("Idempotency-Key")
        if key and self.route.writes and self.route.keyed:
            return once(self, key, raw, lambda: self._perform(caller, raw))
        return self._perform(caller, raw)

    def _perform(self, caller: User | Member, raw: Any) -> Any:
        route = self.route
        named = dict(self.path)
        row_id = [named.pop("id")] if "id" in named else []
        if route.body:
            body = route.body(data=raw, context={"member": self.member})
            body.is_valid(raise_exception=True)
            named |= body.validated_data
        result = route.handler(caller, *([] if route.on is Campaign else row_id), **named)
        if isinstance(result, HttpResponseBase):
            return result
        if route.reply is None:
            return None
        reply = route.reply(context={"member": self.member, "request": self.request})
        if route.many:
            return page_of(result, self.request, reply.to_representation)
        return reply.to_representation(result)
