"""Lets other apps' pages include the Facts partials without loading anything for them."""

from django import template

from campaign.models import Member
from world.queries.facts import facts_in_play, facts_waiting_on
from world.views.cards import FactCard, fact_cards

register = template.Library()


@register.simple_tag
def cards_in_play(member: Member) -> list[FactCard]:
    return fact_cards(member, facts_in_play(member))


@register.simple_tag
def cards_waiting(member: Member) -> list[FactCard]:
    return [FactCard(fact, member, []) for fact in facts_waiting_on(member)]
