"""Carrying out one request to a route, whether it came from the API or from a page's form."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from rest_framework.exceptions import ValidationError

from accounts.models import User
from campaign.access import seat_for, visible_row
from campaign.errors import NotFound, Problem
from campaign.models import Campaign, Member, Token
from campaign.web.authentication import check_reach
from campaign.web.paging import page_of
from campaign.web.receipts import already_deleted, once
from campaign.web.routes import Route
from campaign.web.strict import check_size, check_storable, storable, validated
from rulebook.refusal import Refusal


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

    def answer(self, read_input: Callable[[], Any]) -> Any:
        """The reply's data. `read_input()` gives the raw input, once the caller is known to be let in."""
        route = self.route
        if self.token:
            check_reach(self.token, route)
        if not all(map(storable, self.path.values())):
            raise NotFound
        if route.on is None:
            return self._run(self.user, read_input)
        try:
            self.member = seat_for(self.user, route.on, self.path["id"])
        except NotFound:
            if self.key and route.status == 204 and already_deleted(self, read_input()):
                return None
            raise
        if self.token and self.token.campaign_id not in (None, self.member.campaign_id):
            raise NotFound
        try:
            route.guard.check(self.member)
            return self._run(self.member, read_input)
        except (Problem, Refusal, ValidationError):
            # Any other answer would tell a player that a secret exists.
            visible_row(self.member, route.on, self.path["id"])
            raise

    def _run(self, caller: User | Member, read_input: Callable[[], Any]) -> Any:
        def read() -> Any:
            raw = read_input()
            check_storable(raw)
            return raw

        route = self.route
        check_size(self.request, route.largest)
        with route.prepare(self, read) if route.prepare else nullcontext(read()) as raw:
            if self.key:
                return once(self, raw, lambda: self._perform(caller, raw))
            return self._perform(caller, raw)

    def _perform(self, caller: User | Member, raw: Any) -> Any:
        route = self.route
        named = dict(self.path)
        row_id = [named.pop("id")] if "id" in named else []
        if route.body:
            named |= validated(route.body(data=raw, context={"member": self.member}))
        named |= {name: getattr(self, name) for name in route.wants}
        result = route.handler(caller, *([] if route.on is Campaign else row_id), **named)
        if isinstance(result, HttpResponseBase):
            return result
        if route.reply is None:
            return None
        reply = route.reply(context={"member": self.member, "request": self.request, "token": self.token})
        if route.many:
            return page_of(self._within_reach(result), self.request, reply.to_representation)
        return reply.to_representation(result)

    def _within_reach(self, rows: QuerySet) -> QuerySet:
        """A token for one campaign learns of no other."""
        if self.route.on or not self.token or self.token.campaign_id is None:
            return rows
        return rows.filter(**{"pk" if rows.model is Campaign else "campaign": self.token.campaign_id})
