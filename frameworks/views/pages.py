from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import visible_row
from campaign.errors import Forbidden
from campaign.models import Member
from campaign.recording.guards import require_gm
from campaign.web.pages import page
from frameworks.models import Character
from frameworks.queries import list_characters
from frameworks.services.characters import FRAMEWORKS
from frameworks.views.panel import Panel, scene_for
from frameworks.views.standing import standings


@page(system=FRAMEWORKS)
def characters(request: HttpRequest, member: Member) -> HttpResponse:
    party = standings(member, list_characters(member))
    context = {
        "party": [each for each in party if not each.character.retired],
        "retired": [each.character for each in party if each.character.retired],
        "members": Member.seen_by(member),
    }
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
    """`who` is a character's id. Without one, the referee checks for an opponent."""
    roller = None
    if (who := request.GET.get("who", "")).isdecimal():
        roller = visible_row(member, Character, int(who[:18]))
        if not member.acts_for(roller.owner_id):
            raise Forbidden(f"Only {roller.name}'s player or the referee can check for them.")
    else:
        require_gm(member, "make a check for an opponent")
    panel = Panel(member, scene_for(member, request.GET.get("scene", "")), roller, request.GET)
    return render(request, "frameworks/panel.html", {"panel": panel})
