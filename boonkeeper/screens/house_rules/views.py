from dataclasses import fields
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.house_rules import superhero
from campaign.models import Member, System
from campaign.web.pages import page
from heroes.models import Grant
from heroes.services.grants import list_owed
from heroes.views.dialogs import edge_form_context
from rulebook.house_rules import MOST_QUEST_CAP, HouseRules

NEW_HERO, PRICES, IN_PLAY, BEYOND = "A new Hero", "Prices", "In play", "Beyond the book"
# The book has none of these, so players are shown only those that are in force.
BEYOND_THE_BOOK = (
    "favor_reserve_cap",
    "push_for_favor",
    "equal_help",
    "quest_cap",
    "use_facts",
    "trouble_talent",
    "edge_terms",
)


@page(system=System.GNOSIS)
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, in_force = member.campaign, member.campaign.rules
    groups: dict[str, list[dict[str, Any]]] = {NEW_HERO: [], PRICES: [], IN_PLAY: [], BEYOND: []}
    for rule in fields(HouseRules):
        values = {"value": getattr(in_force, rule.name), "book": rule.default}
        if member.is_gm or rule.name not in BEYOND_THE_BOOK or values["value"] != rule.default:
            groups[_group(rule.name)].append({"field": f"house_rules.{rule.name}", **values, **rule.metadata})
    approval = {"field": "approve_rolls", "label": "The GM approves each roll before the dice"}
    groups[IN_PLAY].append({**approval, "value": campaign.approve_rolls, "book": False})
    context = {
        "campaign": campaign,
        "groups": {title: rules for title, rules in groups.items() if rules},
        "grants": Grant.list_for(member),
        "owed": list_owed(member) if member.is_gm else [],
    }
    return render(request, "house_rules/house_rules.html", context)


def _group(name: str) -> str:
    if name in BEYOND_THE_BOOK:
        return BEYOND
    if name.startswith(("starting_", "free_")):
        return NEW_HERO
    return PRICES if name.endswith("_cost") else IN_PLAY


@page(gm=True, system=System.GNOSIS)
def superhero_dialog(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "preset": superhero.RULES,
        "talent": superhero.USUAL_TALENT,
        "quest_cap": superhero.usual_quest_cap(member),
        "most_quests": MOST_QUEST_CAP,
    }
    return render(request, "house_rules/superhero.html", context)


@page(gm=True, system=System.GNOSIS)
def new_grant_dialog(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"rules": member.campaign.rules, **edge_form_context()}
    return render(request, "house_rules/new_grant.html", context)


@page(Grant, gm=True)
def grant_dialog(request: HttpRequest, member: Member, grant: Grant) -> HttpResponse:
    context = {"grant": grant, "belonging": grant, "edit_route": "do:edit_grant"}
    return render(request, "house_rules/edit_grant.html", context)
