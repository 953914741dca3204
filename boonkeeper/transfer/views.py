from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from boonkeeper.transfer.api import list_imports
from boonkeeper.transfer.exporting import export_campaign
from boonkeeper.transfer.heroes import export_hero
from boonkeeper.transfer.spreadsheet import export_history
from campaign.models import Member
from campaign.web.pages import page
from heroes.models import Hero


@page()
def data(request: HttpRequest, member: Member) -> HttpResponseBase:
    context = {
        "campaign": member.campaign,
        "heroes": Hero.seen_by(member).only("name", "status"),
        "members": Member.seen_by(member),
    }
    return render(request, "transfer/data.html", context)


@login_required
@never_cache
def import_page(request: HttpRequest) -> HttpResponseBase:
    return render(request, "transfer/import.html", {"imports": list_imports(cast(User, request.user))})


# A view with a further guard is no live piece, so no open screen can have a file made at every entry.
@require_safe
@page(gm=True)
def campaign_file(request: HttpRequest, member: Member) -> HttpResponseBase:
    return export_campaign(member)


@require_safe
@page()
def history_file(request: HttpRequest, member: Member) -> HttpResponseBase:
    return export_history(member)


@require_safe
@page(on=Hero)
def hero_file(request: HttpRequest, member: Member, hero: Hero) -> HttpResponseBase:
    return export_hero(member, hero.id)
