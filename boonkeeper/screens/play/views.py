"""The player's screen: their Hero, the scene, the story and the roll panel."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from boonkeeper.screens.play import pieces
from boonkeeper.screens.play.frameworks import frameworks_screen
from boonkeeper.screens.play.seat import Seat
from campaign.errors import Conflict
from campaign.models import Member, System
from campaign.web.pages import page
from campaign.web.problems import REFUSALS
from heroes.models import Hero
from heroes.queries import load_sheets
from scenes.models import Roll
from scenes.services.rolls.drafts import roll_draft, roll_of_round
from scenes.views.panel import afresh, refused, require_roller, to_play_screen
from scenes.views.panel_form import read_roll


@page()
def play(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.campaign.is_gnosis:
        return frameworks_screen(request, member)
    seat = Seat(member, request.GET.get("hero"))
    context = _shared(seat)
    for piece_context in pieces.PIECES.values():
        context |= piece_context(seat)
    return render(request, "play/play.html", context)


@page(system=System.GNOSIS)
def play_piece(request: HttpRequest, member: Member, piece: str) -> HttpResponse:
    seat = Seat(member, request.GET.get("hero"))
    return render(request, f"play/pieces/{piece}.html", _shared(seat) | pieces.PIECES[piece](seat))


def _shared(seat: Seat) -> pieces.Context:
    screen = reverse("play", args=[seat.member.campaign_id])
    query = f"?hero={seat.hero.id}" if seat.hero and str(seat.hero.id) == seat.wanted else ""
    return {
        "seat": seat,
        "hero": seat.hero,
        "pieces": {name: f"{screen}{name}/{query}" for name in pieces.PIECES},
    }


@page(Hero)
def roll_from_panel(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    """The Roll button. The reply has the emptied panel, the story with the card, and the Hero's gauges."""
    require_roller(member, hero)
    if request.method != "POST":
        return to_play_screen(hero)
    try:
        roll, repeated = _roll_once(request, member, hero)
    except REFUSALS as error:
        return refused(request, member, hero, error)
    if not request.htmx:  # type: ignore[attr-defined]
        return to_play_screen(hero)
    seat = Seat(member, str(hero.id))
    # As the roll has left them, which saves a query.
    seat.mine = load_sheets(member, [roll.hero], "disadvantages")
    context = {"hero": seat.hero} | pieces.story(seat) | pieces.panel(seat)
    response = afresh(render(request, "play/rolled.html", context))
    rolled = {"card": f"roll-{roll.id}", "repeated": repeated}
    return trigger_client_event(response, "play:rolled", rolled, after="swap")


def _roll_once(request: HttpRequest, member: Member, hero: Hero) -> tuple[Roll, bool]:
    """The roll, and whether an earlier request had made it, whose reply the player never got."""
    round, fields = read_roll(request.POST)
    try:
        return roll_draft(member, hero.id, **fields), False
    except Conflict:
        if round is not None and (first := roll_of_round(member, hero, round)):
            return first, True
        raise
