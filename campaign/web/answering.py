"""Carrying out one request to a route, whether it came from the API or from a page's form."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from rest_framework.exceptions import ValidationError

from accounts.models import User
from campaign.access import seat_for, visible_row
from campaign.errors import NotFound, Problem
from campaign.models import Campaign, Member
from campaign.web.authentication import check_reach
from campaign.web.calls import Call
from campaign.web.paging import page_of
from campaign.web.receipts import already_deleted, once
from campaign.web.strict import check_size, check_storable, storable, validated
from rulebook.refusal import Refusal


def answer(call: Call, read_input: Callable[[], Any]) -> Any:
    """The reply's data. `read_input()` gives the raw input, once the caller is known to be let in."""
    route = call.route
    if call.token:
        check_reach(call.token, route)
    if not all(map(storable, call.path.values())):
        raise NotFound
    if route.on is None:
        return _run(call, call.user, read_input)
    try:
        call.member = seat_for(call.user, route.on, call.path["id"])
    except NotFound:
        if call.key and route.status == 204 and already_deleted(call, read_input()):
            return None
        raise
    if call.token and call.token.campaign_id not in (None, call.member.campaign_id):
        raise NotFound
    try:
        route.guard.check(call.member)
        return _run(call, call.member, read_input)
    except (Problem, Refusal, ValidationError):
        # Any other answer would tell a player that a secret exists.
        visible_row(call.member, route.on, call.path["id"])
        raise


def _run(call: Call, caller: User | Member, read_input: Callable[[], Any]) -> Any:
    def read() -> Any:
        raw = read_input()
        check_storable(raw)
        return raw

    route = call.route
    check_size(call.request, route.largest)
    with route.prepare(call, read) if route.prepare else nullcontext(read()) as raw:
        if call.key:
            return once(call, raw, lambda: _perform(call, caller, raw))
        return _perform(call, caller, raw)


def _perform(call: Call, caller: User | Member, raw: Any) -> Any:
    route = call.route
    named = dict(call.path)
    row_id = [named.pop("id")] if "id" in named else []
    if route.body:
        named |= validated(route.body(data=raw, context={"member": call.member}))
    named |= {name: getattr(call, name) for name in route.wants}
    result = route.handler(caller, *([] if route.on is Campaign else row_id), **named)
    if isinstance(result, HttpResponseBase):
        return result
    if route.reply is None:
        return None
    reply = route.reply(context={"member": call.member, "request": call.request, "token": call.token})
    if route.many:
        return page_of(_within_reach(call, result), call.request, reply.to_representation)
    return reply.to_representation(result)


def _within_reach(call: Call, rows: QuerySet) -> QuerySet:
    """A token for one campaign learns of no other."""
    if call.route.on or not call.token or call.token.campaign_id is None:
        return rows
    return rows.filter(**{"pk" if rows.model is Campaign else "campaign": call.token.campaign_id})
