"""From an account and an id in a path to that account's seat at the table."""

from typing import Any

from django.db.models import Subquery

from accounts.models import User
from campaign.errors import NotFound
from campaign.models import Campaign, Member


def seat_for(user: User, model: Any, row_id: int) -> Member:
    """The user's seat in the campaign that holds this row. `model` is Campaign, or has a `campaign`."""
    campaign: int | Subquery = row_id
    if model is not Campaign:
        campaign = Subquery(model._default_manager.filter(pk=row_id).order_by().values("campaign_id"))
    try:
        return Member.objects.select_related("campaign").get(user=user.pk, gone=False, campaign=campaign)
    except Member.DoesNotExist:
        raise NotFound from None


def visible_row(member: Member, model: Any, row_id: int) -> Any:
    """The row, if this member may see it. `model` is Campaign, or has `seen_by`."""
    if model is Campaign:
        return member.campaign
    for row in model.seen_by(member).filter(pk=row_id).order_by():
        return row
    raise NotFound
