"""One page, as a gazetteer has it. Its two pieces are live, and other apps' sections stand between them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, Picture
from campaign.web.pages import page
from wiki.finder import Finder
from wiki.models import Note, NoteKind, Secret
from wiki.queries import pins, reading
from wiki.reader import Reader
from wiki.targets import page_target


@page(Note)
def note(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return render(request, "wiki/note.html", {"note": note})


@page(Note)
def note_body(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    reader = Reader(member)
    secrets = list(Secret.seen_by(member).filter(note=note.id).defer("words"))
    values = [each["value"] for each in note.properties]
    reader.prepare([note.summary, *values, *(secret.text for secret in secrets)])
    may_edit = member.is_gm or not note.locked
    above = reading.breadcrumbs(member, note)
    context = {
        "note": note,
        "me": member,
        "reader": reader,
        "above": above,
        "is_map": pins.is_map(member, note),
        "whereabouts": pins.whereabouts(member, note, above if note.kind == NoteKind.PLACE else []),
        "inside": reading.inside(member, note),
        "secrets": secrets,
        "may_edit": may_edit,
        "may_remove": may_edit and member.acts_for(note.author_id),
    }
    if note.image_id:
        context["picture"] = Picture.objects.only("width", "height").get(pk=note.image_id)
    if member.is_gm:
        context |= {"players": reading.players(member), "twins": reader.finder.twins(note)}
        if context["twins"]:
            context["link_text"] = reader.finder.link_text(note)
    return render(request, "wiki/note/body.html", context)


@page(Note)
def note_mentions(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    finder = Finder(member)
    context = {
        "note": note,
        "mentions": reading.mentions(finder, note),
        "elsewhere": finder.mentions(page_target(note.id)),
        "link_text": finder.link_text(note),
    }
    return render(request, "wiki/note/mentions.html", context)
