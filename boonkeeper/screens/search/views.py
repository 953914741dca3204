from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.search.queries import search_campaign
from boonkeeper.screens.search.suggesting import (
    MOST_PAGES,
    completions,
    likeliest_pages,
    others_named,
    tags_like,
)
from campaign.models import Member
from campaign.web.pages import page, typed_line
from wiki.links import spelled
from wiki.queries.finding import pages_named


@page()
def search(request: HttpRequest, member: Member) -> HttpResponse:
    words = typed_line(request, "q")
    return render(request, "search/search.html", {"q": words, "found": search_campaign(member, q=words)})


@page()
def quick_find(request: HttpRequest, member: Member) -> HttpResponse:
    typed = typed_line(request, "q")
    context = {
        "q": typed,
        "pages": likeliest_pages(member, typed),
        "others": others_named(member, typed),
    }
    return render(request, "search/options/quick_find.html", context)


@page()
def complete_link(request: HttpRequest, member: Member) -> HttpResponse:
    typed = typed_line(request, "q")
    context = {"q": typed, "spelled": spelled(typed), "found": completions(member, typed)}
    return render(request, "search/options/links.html", context)


@page()
def complete_page(request: HttpRequest, member: Member) -> HttpResponse:
    pages = pages_named(member, typed_line(request, "q"), MOST_PAGES)
    return render(request, "search/options/pages.html", {"pages": pages})


@page()
def complete_tag(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "search/options/tags.html", {"tags": tags_like(member, typed_line(request, "q"))})
