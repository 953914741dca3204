"""A map. The server draws its list of pins, and static/js/atlas/map.js draws the map from that list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, Picture
from campaign.web.pages import page
from scenes.queries.travels import pins_with_presence, travels
from wiki.models import Note, Pin
from wiki.queries import pins, reading
from wiki.queries.index import as_rows


@page()
def maps(request: HttpRequest, member: Member) -> HttpResponse:
    counts, party = pins.pin_counts(member), travels(member)
    found = [(note, counts.get(note.id), party.get(note.id)) for note in as_rows(member, pins.maps(member))]
    return render(request, "maps/maps.html", {"maps": found})


@page(Note)
def note_map(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return render(request, "maps/map.html", {"note": note})


@page(Note)
def map_pins(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    context = {
        "note": note,
        "picture": Picture.objects.only("width", "height").filter(pk=note.image_id or 0).first(),
        "pins": pins_with_presence(member, note.id),
        "wider": pins.whereabouts(member, note, reading.breadcrumbs(member, note)),
        "players": reading.players(member) if member.is_gm else [],
    }
    return render(request, "maps/pins.html", context)


@page(Pin)
def pin_card(request: HttpRequest, member: Member, pin: Pin) -> HttpResponse:
    note = pin.note
    context = {
        "pin": pin,
        "note": note,
        "presence": travels(member).get(pin.note_id or 0),
        "has_a_map": note is not None and note.id != pin.map_id and pins.is_map(member, note),
    }
    return render(request, "maps/pin_card.html", context)


@page(Pin, gm=True)
def pin_editor(request: HttpRequest, member: Member, pin: Pin) -> HttpResponse:
    return render(request, "maps/pin_editor.html", {"pin": pin})
