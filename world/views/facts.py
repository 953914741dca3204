from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import NotFound
from campaign.models import Member, Role, System
from campaign.web.fields import Body, Id, ShortText
from campaign.web.pages import page
from campaign.web.strict import validated
from world.models import FactStatus
from world.queries.facts import list_facts, read_logos
from world.views.cards import fact_cards

FACTS_A_PAGE = 20
PENDING = (FactStatus.PROPOSED, FactStatus.PRICED)
TRUE = (FactStatus.ACCEPTED, FactStatus.DISOWNED)


class FactsQuery(Body):
    q = ShortText()
    # The Fact that the page starts at, so that a link to one holds as others are added.
    start = Id(required=False)


@page(system=System.GNOSIS)
def facts(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.campaign.rules.use_facts:
        raise NotFound("This campaign plays without Facts. The GM can change that under House rules.")
    asked = validated(FactsQuery(data=request.GET))
    q, start = asked.get("q", ""), asked.get("start")
    found = list_facts(member, q=q)
    true = found.filter(status__in=TRUE)
    # One more than a page, to learn where the next starts.
    shown = list((true.filter(pk__lte=start) if start else true).reverse()[: FACTS_A_PAGE + 1])
    newer = list(true.filter(pk__gt=start).values_list("id", flat=True)[:FACTS_A_PAGE]) if start else []
    cards = fact_cards(member, [*found.filter(status__in=PENDING).reverse(), *shown[:FACTS_A_PAGE]])
    context = {
        "q": q,
        "pending": [card for card in cards if card.fact.is_pending],
        "established": [card for card in cards if card.fact.is_true],
        "older": shown[-1].id if len(shown) > FACTS_A_PAGE else None,
        "newer": max(newer, default=None),
        "logos": read_logos(member),
        "players": Member.seen_by(member).filter(role=Role.PLAYER),
    }
    return render(request, "world/facts.html", context)
