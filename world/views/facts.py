from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, Role, System
from campaign.web.pages import page
from world.queries.facts import list_facts, read_logos
from world.views.cards import fact_cards


@page(system=System.GNOSIS)
def facts(request: HttpRequest, member: Member) -> HttpResponse:
    cards = fact_cards(member, list_facts(member).reverse())
    context = {
        "pending": [card for card in cards if card.fact.is_pending],
        "established": [card for card in cards if card.fact.is_true],
        "logos": read_logos(member),
        "players": Member.seen_by(member).filter(role=Role.PLAYER),
    }
    return render(request, "world/facts.html", context)
