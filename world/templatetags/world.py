"""Lets other apps' pages include the Facts partials without loading anything for them."""

from dataclasses import dataclass

from django import template

from campaign.models import Member
from world.queries.facts import facts_in_play, facts_waiting_on
from world.views.cards import FactCard, fact_cards

register = template.Library()

# The rest are on the Facts page.
MOST_IN_THE_DRAWER = 10


@dataclass(frozen=True)
class CardsInPlay:
    newest: list[FactCard]
    goes_on: bool


@register.simple_tag
def cards_in_play(member: Member) -> CardsInPlay:
    facts = list(facts_in_play(member).reverse()[: MOST_IN_THE_DRAWER + 1])
    return CardsInPlay(fact_cards(member, facts[:MOST_IN_THE_DRAWER]), len(facts) > MOST_IN_THE_DRAWER)


@register.simple_tag
def cards_waiting(member: Member) -> list[FactCard]:
    if not member.campaign.rules.use_facts:
        return []
    return [FactCard(fact, member, []) for fact in facts_waiting_on(member)]
