"""The parts of a scene that the play screen and the dashboard share."""

import json
from collections.abc import Callable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaign.models import Campaign
from campaign.recording.secrecy import onlooker
from campaign.templatetags.drawings import percent
from heroes.models import Hero
from rulebook.outcomes import created_tier
from rulebook.terms import ATTRIBUTES, Outcome, Risk
from rulebook.wording import counted
from scenes.models import Scene
from scenes.queries.board import Board
from scenes.services.rolls.choices import Choice
from scenes.shapes import Card, LandedPool, UsedSource
from scenes.views.circumstances import circumstance_lines
from scenes.views.panel import drafts_context
from scenes.views.panel_parts import SourceView
from scenes.views.rolls import rolls_context
from wiki.reader import Reader
from wiki.templatetags.prose import reader_of
from wiki.text.parsing import may_differ_by_viewer

register = template.Library()


@register.inclusion_tag("scenes/board.html", takes_context=True)
def board(context: template.Context, scene: Scene | Board, hero: Hero | None = None) -> dict[str, object]:
    """A scene's challenges, clocks and Circumstances. With `hero`, as that Hero can use them."""
    member = context["request"].member
    shown = scene if isinstance(scene, Board) else Board(member, scene)
    return {
        "board": shown,
        "scene": shown.scene,
        "gnosis": member.campaign.is_gnosis,
        "circumstances": circumstance_lines(shown, hero) if member.campaign.is_gnosis else [],
        "controls": member.is_gm and shown.scene.status != "ended",
        "hero": hero,
    }


@register.simple_tag
@lru_cache(maxsize=1024)
def source_button(source: SourceView, url: str, oob: bool = False) -> str:
    """A panel has dozens, and few change between drawings. Each is drawn from these values alone."""
    return render_to_string("scenes/panel/source.html", {"source": source, "url": url, "oob": oob})


@register.simple_tag(takes_context=True)
def roll_card(context: template.Context, card: Card, team: list[int]) -> str:
    """Each phone keeps its latest roll on the table, so a card without links is drawn only once."""
    reader = reader_of(context)
    if may_differ_by_viewer(card.get("intent", "")) or may_differ_by_viewer(card.get("narration", "")):
        return _draw_card(card, team, reader)
    return _draw_card_for_all(reader.viewer.campaign_id, json.dumps([card, team]))


@lru_cache(maxsize=256)
def _draw_card_for_all(campaign_id: int, card_and_team: str) -> str:
    card, team = json.loads(card_and_team)
    return _draw_card(card, team, Reader(onlooker(Campaign(id=campaign_id)), links=False))


def _draw_card(card: Card, team: list[int], reader: Reader) -> str:
    return render_to_string("scenes/roll_card.html", {"card": card, "team": team, "reader": reader})


def _region(
    context: template.Context,
    name: str,
    url: str,
    load: Callable[[], dict[str, object]],
) -> str:
    request = context["request"]
    # It is kept up to date by itself, so it stays empty when a piece around it is drawn again.
    inner = ""
    if not getattr(request, "live", False):
        inner = render_to_string(f"scenes/{name}.html", load(), request).strip()
    return format_html(
        '<div id="{id}" class="stack scene-region" data-live="{url}">{inner}</div>',
        id=name + url.replace("/", "-"),
        url=url,
        inner=mark_safe(inner),
    )


@register.simple_tag(takes_context=True)
def open_rolls(context: template.Context) -> str:
    member = context["request"].member
    url = reverse("open_rolls", args=[member.campaign_id])
    return _region(context, "open_rolls", url, lambda: rolls_context(member))


@register.simple_tag(takes_context=True)
def drafts(context: template.Context, scene: Scene) -> str:
    member, url = context["request"].member, reverse("scene_drafts", args=[scene.id])
    return _region(context, "drafts", url, lambda: drafts_context(member, scene.id))


class ShownPool(LandedPool):
    name: str
    # What the kept die shows. An Edge can make it score more.
    face: int | None
    source: UsedSource | None
    # The name of the helper who brought the source. Blank for the roller's own.
    helper: str
    # The name of the helper whose Boon backed it, if one did.
    backer: str


@register.filter
def pools_of(card: Card, team: list[int]) -> list[ShownPool]:
    """In the attributes' order, which stored JSON does not keep. `team` has the roller's id first."""
    helpers = dict(zip(team[1:], card["helper_names"], strict=False))
    pools: list[ShownPool] = []
    for name in ATTRIBUTES:
        pool = card["pools"][name]
        face = None if pool["kept_at"] is None else pool["faces"][pool["kept_at"]]
        source = card["strategy"].get(name)
        helper = helpers.get(source["hero"], "") if source else ""
        backer = helpers.get(source.get("backer_hero", 0), "") if source else ""
        pools.append(
            {**pool, "name": name.value, "face": face, "source": source, "helper": helper, "backer": backer}
        )
    return pools


@register.filter
def gives(card: Card) -> str:
    """What the outcome gives, in a few words."""
    if card["consequences"]:
        harm = Risk(card["risk"]).harm
        return (
            f"{card['consequences']} {harm.label}"
            if harm
            else counted(card["consequences"], "story Consequence")
        )
    if card["tier"]:
        return f"creates tier {card['tier']}"
    return counted(card["effect"], "effect level") + (", at a cost" if card["at_a_cost"] else "")


@register.filter
def promise(choice: Choice, card: Card) -> str:
    """What a choice would do. Once a roll has tied, the chance "to tie or better" hides what is at stake."""
    if choice.kind != "reroll" or choice.aside:
        return choice.effect
    if choice.throw.creates:
        return _tier_at_stake(choice, card["tier"]) if card["tier"] else choice.effect
    now = Outcome(card["outcome"]).rank
    if now < 0:
        return choice.effect
    ranked = [(outcome.rank, float(chance)) for outcome, chance in choice.throw.odds().items()]
    better = sum(chance for rank, chance in ranked if rank > now)
    worse = sum(chance for rank, chance in ranked if rank < now)
    return f"{percent(better)} to do better, {percent(worse)} to do worse"


def _tier_at_stake(choice: Choice, now: int) -> str:
    """`2% for a higher tier, 40% for a lower one, 43% to lose it`."""
    tiers = [(created_tier(total), float(chance)) for total, chance in choice.throw.totals().items()]
    stakes = {
        "for a higher tier": sum(chance for tier, chance in tiers if tier > now),
        "for a lower one": sum(chance for tier, chance in tiers if 0 < tier < now),
        "to lose it": sum(chance for tier, chance in tiers if tier == 0),
    }
    return ", ".join(f"{percent(chance)} {words}" for words, chance in stakes.items() if chance)
