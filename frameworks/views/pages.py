from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member
from campaign.web.pages import page
from frameworks.models import Character
from frameworks.queries import list_characters
from frameworks.services.characters import FRAMEWORKS
from frameworks.views.panel import Panel
from frameworks.views.standing import standings


@page(system=FRAMEWORKS)
def characters(request: HttpRequest, member: Member) -> HttpResponse:
    party = standings(member, list_characters(member))
    context = {
        "party": [each for each in party if not each.character.retired],
        "retired": [each.character for each in party if each.character.retired],
        "members": Member.seen_by(member),
    }
    if member.is_gm:
        context["left_notes"] = (
            Character.seen_by(member, even_gone=True).filter(gone=True).exclude(gm_note="")
        )
    return render(request, "frameworks/characters.html", context)


@page(Character)
def character(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    context = {
        "character": character,
        "standing": standings(member, [character])[0],
        "others": Member.seen_by(member).exclude(pk=character.owner_id),
    }
    return render(request, "frameworks/character.html", context)


@page(system=FRAMEWORKS)
def check_panel(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "frameworks/panel.html", {"panel": Panel.asked_for(member, request.GET)})
