from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member
from campaign.web.pages import page, typed_line
from wiki.models import Note, NoteKind


@page()
def new_note(request: HttpRequest, member: Member) -> HttpResponse:
    # A GM's page starts secret: showing it later is one click, and taking it back is too late.
    return _editor(request, member, Note(title=typed_line(request, "title"), hidden=member.is_gm))


@page(Note)
def note_editor(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return _editor(request, member, note)


def _editor(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    others = Note.seen_by(member).exclude(pk=note.id).only("title", "hidden").order_by("sort_key")
    return render(request, "wiki/note_editor.html", {"note": note, "kinds": NoteKind, "others": others})
