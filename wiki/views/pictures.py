from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponseBase, HttpResponseNotModified
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.access import seat_for
from campaign.errors import NotFound
from campaign.models import Picture
from campaign.picture_sizes import Size, picture_response, tag_of
from campaign.pictures import may_see_picture
from campaign.web.pages import refusal_page


@require_safe
@login_required
@cache_control(private=True, no_cache=True)
def picture(request: Any, id: int) -> HttpResponseBase:
    """A browser keeps the file, but asks each time whether it may still show it."""
    size = request.GET.get("size", Size.SCREEN)
    try:
        member = seat_for(request.user, Picture, id)
        if size not in Size.values or not may_see_picture(member, id):
            raise NotFound
    except NotFound as error:
        return refusal_page(request, error)
    tag = tag_of(member.campaign_id, id, size)
    if request.headers.get("If-None-Match") == tag:
        return HttpResponseNotModified(headers={"ETag": tag})
    return picture_response(id, size)
