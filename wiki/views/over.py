from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member
from campaign.web.pages import page
from wiki.models import Note


@page(Note)
def note_over(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    """A page to read over another screen."""
    return render(request, "wiki/over.html", {"note": note})
