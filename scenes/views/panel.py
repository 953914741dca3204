"""The roll panel, and a helper's view of someone else's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Forbidden, NotFound
from campaign.models import Member
from campaign.web.pages import page
from campaign.web.problems import REFUSALS, describe
from heroes.models import Hero
from scenes.models import Offer
from scenes.services.rolls import drafts
from scenes.services.rolls.draft_store import draft_of
from scenes.services.rolls.workbench import Workbench
from scenes.views.panel_form import draft_changes
from scenes.views.panel_parts import Panel


def panel_for(member: Member, hero: Hero) -> Panel:
    if not member.acts_for(hero.owner_id):
        raise Forbidden(f"Only {hero.name}'s player or the GM can roll for them.")
    return Panel(Workbench(member, hero, draft_of(member, hero)))


@page(Hero)
def roll_panel(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    """A POST is the panel's form after a change: it goes into the draft, and the new odds come back."""
    refusal = ""
    if request.method == "POST":
        try:
            bench = drafts.revise_draft(member, hero.id, **draft_changes(request.POST, hero.dice))
            return render(request, "scenes/panel.html", {"panel": Panel(bench)})
        except REFUSALS as error:
            refusal = describe(error)[1]["detail"]
    return render(request, "scenes/panel.html", {"panel": panel_for(member, hero), "refusal": refusal})


def helping_context(member: Member, offer: Offer) -> dict[str, object]:
    try:
        panel = Panel(drafts.helped_draft(member, offer.id))
    except NotFound:
        return {}
    return {"offer": offer, "panel": panel, "groups": panel.groups(offer.hero)}


@page(Offer)
def helping(request: HttpRequest, member: Member, offer: Offer) -> HttpResponse:
    return render(request, "scenes/helping.html", helping_context(member, offer))


def drafts_context(member: Member, scene_id: int) -> dict[str, object]:
    return {"panels": [Panel(bench) for bench in drafts.drafts_in(member, scene_id)]}
