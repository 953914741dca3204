"""Home: where we were, when we meet, and what each member can do meanwhile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from boonkeeper.posts.unread import marks_of
from boonkeeper.screens.home.last_time import last_time_of
from boonkeeper.screens.home.news import news_since
from boonkeeper.screens.home.overview import Overview
from campaign.models import Member
from campaign.web.pages import page, typed_id


@page()
def enter(request: HttpRequest, member: Member) -> HttpResponse:
    if not Overview(member).is_playing:
        return redirect("campaign_home", member.campaign_id)
    return redirect("dashboard" if member.is_gm else "play", member.campaign_id)


@page()
def home(request: HttpRequest, member: Member) -> HttpResponse:
    context: dict[str, object] = {"campaign": member.campaign, "view": Overview(member)}
    if not getattr(request, "live", False):
        context["news"] = news_since(member, marks_of(member).news)
    return render(request, "home/home.html", context)


@page()
def last_time(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "home/last_time.html", {"last": last_time_of(member)})


@page()
def news(request: HttpRequest, member: Member) -> HttpResponse:
    """From `after`, and not from the member's mark, so that the list does not empty as it is read."""
    return render(request, "home/news.html", {"news": news_since(member, typed_id(request, "after"))})
