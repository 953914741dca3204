from dataclasses import fields
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, System
from campaign.web.pages import page
from rulebook.house_rules import HouseRules

NEW_HERO, PRICES, IN_PLAY = "A new Hero", "Prices", "In play"


@page(system=System.GNOSIS)
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, in_force = member.campaign, member.campaign.rules
    groups: dict[str, list[dict[str, Any]]] = {NEW_HERO: [], PRICES: [], IN_PLAY: []}
    for rule in fields(HouseRules):
        values = {"value": getattr(in_force, rule.name), "book": rule.default}
        groups[_group(rule.name)].append({"field": f"house_rules.{rule.name}", **values, **rule.metadata})
    approval = {"field": "approve_rolls", "label": "The GM approves each roll before the dice"}
    groups[IN_PLAY].append({**approval, "value": campaign.approve_rolls, "book": False})
    return render(request, "house_rules/house_rules.html", {"campaign": campaign, "groups": groups})


def _group(name: str) -> str:
    if name.startswith(("starting_", "free_")):
        return NEW_HERO
    return PRICES if name.endswith("_cost") else IN_PLAY
