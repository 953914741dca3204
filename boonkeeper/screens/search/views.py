from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.search.queries import search_campaign
from campaign.models import Member
from campaign.web.pages import page, typed_line


@page()
def search(request: HttpRequest, member: Member) -> HttpResponse:
    words = typed_line(request, "q")
    return render(request, "search/search.html", {"q": words, "found": search_campaign(member, q=words)})
