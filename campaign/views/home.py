"""The pages outside any campaign."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.models import Entry, Member
from campaign.services.account import plan_farewell


@login_required
@never_cache
def home(request: Any) -> HttpResponse:
    latest = Entry.objects.filter(campaign=OuterRef("campaign_id"), hidden=False).order_by("-seq")
    seats = Member.objects.filter(user=request.user, gone=False).select_related("campaign")
    by_recency = seats.annotate(played=Subquery(latest.values("at")[:1])).order_by("-played")
    return render(request, "campaign/home.html", {"seats": by_recency})


@login_required
@never_cache
def farewell(request: Any) -> HttpResponse:
    return render(request, "campaign/farewell.html", {"plan": plan_farewell(request.user)})
