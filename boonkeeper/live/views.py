from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from boonkeeper.live.streams import doorbell
from campaign.models import Member
from campaign.web.pages import page


@require_safe
@page()
def live(request: HttpRequest, member: Member) -> HttpResponse:
    # A GM who views the page as a player still listens on their own seat.
    return doorbell(request, member.campaign, member=getattr(request, "viewed_by", member))
