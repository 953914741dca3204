from dataclasses import fields

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, System
from campaign.web.pages import page
from rulebook.house_rules import HouseRules


@page(system=System.GNOSIS)
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    in_force = member.campaign.rules
    rules = [
        {"name": rule.name, "book": rule.default, "value": getattr(in_force, rule.name), **rule.metadata}
        for rule in fields(HouseRules)
    ]
    return render(request, "house/house_rules.html", {"campaign": member.campaign, "rules": rules})
