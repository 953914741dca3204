from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member
from campaign.web.pages import page, typed_line
from wiki.models import Note, NoteKind
from wiki.queries.notes import HEADING, Shelf

# Each kind's heading and icon.
SHELVES = {
    NoteKind.PERSON: ("People", "person"),
    NoteKind.PLACE: ("Places", "map"),
    NoteKind.THREAD: ("Threads", "link"),
    NoteKind.OTHER: ("Everything else", "book"),
}


@page()
def notes(request: HttpRequest, member: Member) -> HttpResponse:
    found = Shelf(member).notes
    shelves = [
        {"kind": kind, "heading": heading, "icon": icon, "notes": held}
        for kind, (heading, icon) in SHELVES.items()
        if (held := [note for note in found if note.kind == kind])
    ]
    return render(request, "wiki/notes.html", {"shelves": shelves})


@page(Note)
def note(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    shelf = Shelf(member)
    context = {
        "note": note,
        "text": shelf.html(note.text),
        "secret": shelf.html(note.gm_note) if member.is_gm else "",
        "backlinks": shelf.backlinks(note.id).only(*HEADING),
        "may_remove": member.acts_for(note.author_id),
    }
    return render(request, "wiki/note.html", context)


@page()
def new_note(request: HttpRequest, member: Member) -> HttpResponse:
    # A GM's page starts secret: showing it later is one click, and taking it back is too late.
    return _editor(request, member, Note(title=typed_line(request, "title"), hidden=member.is_gm))


@page(Note)
def note_editor(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return _editor(request, member, note)


def _editor(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    others = [other for other in Shelf(member).notes if other.id != note.id]
    return render(request, "wiki/note_editor.html", {"note": note, "kinds": NoteKind, "others": others})
