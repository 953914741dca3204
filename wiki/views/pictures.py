from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponseBase, HttpResponseNotModified
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.access import seat_for
from campaign.errors import NotFound
from campaign.models import Picture
from campaign.pictures import may_see_picture, picture_response
from campaign.web.pages import refusal_page


@require_safe
@login_required
@cache_control(private=True, no_cache=True)
def picture(request: Any, id: int) -> HttpResponseBase:
    """A browser keeps the file, but asks each time whether it may still show it."""
    try:
        member = seat_for(request.user, Picture, id)
        if not may_see_picture(member, id):
            raise NotFound
    except NotFound as error:
        return refusal_page(request, error)
    tag = f'"{member.campaign_id}-{id}"'
    response = (
        HttpResponseNotModified() if request.headers.get("If-None-Match") == tag else picture_response(id)
    )
    response["ETag"] = tag
    return response
