"""From an account and an id in a path to that account's seat at the table."""

from typing import Any

from django.db.models import QuerySet, Subquery

from accounts.models import User
from campaign.errors import NotFound
from campaign.models import Campaign, Member
from campaign.prepared import fetch, seen


def _seats(model: Any, *, user: int, row_id: int) -> QuerySet[Member]:
    campaign: Any = row_id
    if model is not Campaign:
        campaign = Subquery(model._default_manager.filter(pk=row_id).order_by().values("campaign_id"))
    return Member.objects.select_related("campaign").filter(user=user, gone=False, campaign=campaign)


def seat_for(user: User, model: Any, row_id: int) -> Member:
    """The user's seat in the campaign that holds this row. `model` is Campaign, or has a `campaign`."""
    for member in fetch(_seats, model, user=user.pk, row_id=row_id):
        return member
    raise NotFound


def visible_row(member: Member, model: Any, row_id: int) -> Any:
    """The row, if this member may see it. `model` is Campaign, or has `seen_by`."""
    if model is Campaign:
        return member.campaign
    for row in seen(model, member, pk=row_id):
        return row
    raise NotFound
