from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.addresses import shareable_url
from boonkeeper.companions.tokens import list_tokens
from campaign.models import Member


@login_required
@never_cache
def tokens(request: Any) -> HttpResponse:
    seats = Member.objects.filter(user=request.user, gone=False).select_related("campaign")
    context = {
        "tokens": list_tokens(request.user).select_related("campaign").reverse(),
        "campaigns": [seat.campaign for seat in seats.order_by("-campaign_id")],
        "api_url": shareable_url(request, f"{reverse('api_unknown')}v1/"),
    }
    return render(request, "companions/tokens.html", context)
