"""The dashboard's live pieces. Each loads only what it shows, so that a roll leaves most of them alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.dashboard.overview import CONDITION, Overview
from campaign.models import Member, System
from campaign.web.pages import page
from heroes.models import Hero
from heroes.queries import load_sheets
from rulebook.harm import HARM_WEDGES


def _context(member: Member, view: Overview) -> dict[str, object]:
    campaign = member.campaign
    return {"campaign": campaign, "view": view, "favor_cap": campaign.rules.favor_cap, "wedges": HARM_WEDGES}


def _in_scene(request: HttpRequest, member: Member, template: str) -> HttpResponse:
    view = Overview(member, request.GET.get("scene", ""), live=getattr(request, "live", False))
    return render(request, template, _context(member, view) | {"scene": view.scene})


@page(gm=True)
def toolbar(request: HttpRequest, member: Member) -> HttpResponse:
    return _in_scene(request, member, "dashboard/toolbar.html")


@page(gm=True)
def scene(request: HttpRequest, member: Member) -> HttpResponse:
    return _in_scene(request, member, "dashboard/scene_pane.html")


@page(gm=True, system=System.GNOSIS)
def opposition(request: HttpRequest, member: Member) -> HttpResponse:
    return _in_scene(request, member, "dashboard/opposition.html")


@page(gm=True)
def party(request: HttpRequest, member: Member) -> HttpResponse:
    template = "dashboard/party.html" if member.campaign.is_gnosis else "frameworks/party.html"
    return _in_scene(request, member, template)


@page(Hero, gm=True)
def condition(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    context = _context(member, Overview(member)) | {"hero": load_sheets(member, [hero], *CONDITION)[0]}
    return render(request, "dashboard/party/condition.html", context)


@page(gm=True, system=System.GNOSIS)
def reminders(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "dashboard/party/reminders.html", {"view": Overview(member)})


@page(gm=True, system=System.GNOSIS)
def waiting(request: HttpRequest, member: Member) -> HttpResponse:
    return _in_scene(request, member, "dashboard/waiting.html")


@page(gm=True)
def narrating(request: HttpRequest, member: Member) -> HttpResponse:
    return _in_scene(request, member, "dashboard/narrating.html")
