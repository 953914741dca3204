"""Cursor paging. The cursor is the last row's key, so rows that arrive meanwhile cause no gap or repeat."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.utils.urls import replace_query_param

from campaign.web.fields import LARGEST_ID, Body, Number


class Paging(Body):
    limit = Number(1, 200, default=50, help_text="How many results a page holds.")
    cursor = Number(0, LARGEST_ID, required=False, help_text="Where to go on from. Take it from `next`.")


def page_of(rows: QuerySet, request: HttpRequest, present: Callable[[Any], Any]) -> dict[str, Any]:
    paging = Paging(data=request.GET)
    paging.is_valid(raise_exception=True)
    limit, cursor = paging.validated_data["limit"], paging.validated_data.get("cursor")
    order = str(rows.query.order_by[0])
    column = order.removeprefix("-")
    if cursor is not None:
        rows = rows.filter(**{f"{column}__{'gt' if order == column else 'lt'}": cursor})
    page = first_page(rows[: limit + 1], column, limit, request)
    return page | {"results": [present(row) for row in page["results"]]}


def first_page(items: Iterable[object], key: str, limit: int, request: HttpRequest) -> dict[str, Any]:
    """Also for a list that is worked out as it is read. `key` is the attribute that serves as the cursor."""
    found = list(islice(items, limit + 1))
    following = None
    if len(found) > limit:
        following = replace_query_param(
            request.build_absolute_uri(), "cursor", getattr(found[limit - 1], key)
        )
    return {"results": found[:limit], "next": following}
