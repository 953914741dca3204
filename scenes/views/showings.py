from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member
from campaign.web.pages import page, typed_id
from scenes.queries.showings import handouts_of


@page()
def just_shown(request: HttpRequest, member: Member) -> HttpResponse:
    """For a player away from the play screen: the latest showing, `after` the last that their page knew."""
    showing = handouts_of(member).filter(pk__gt=typed_id(request, "after")).last()
    return render(request, "scenes/just_shown.html", {"showing": showing})
