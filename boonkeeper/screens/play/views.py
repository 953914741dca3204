"""The player's screen: their Hero, the scene, the roll panel and the latest history."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.play.story import story_of
from campaign.models import Member
from campaign.web.pages import page
from heroes.models import Hero
from heroes.queries import load_sheets
from scenes.queries.board import Board, running_scenes
from scenes.views.panel import panel_for


@page()
def play(request: HttpRequest, member: Member) -> HttpResponse:
    scenes = running_scenes(member)
    if not member.campaign.is_gnosis:
        wanted = request.GET.get("scene")
        scene = next((scene for scene in scenes if str(scene.id) == wanted), scenes[-1] if scenes else None)
        shown = {"scene": scene, "scenes": scenes, "passages": story_of(member, scene, scenes)}
        return render(request, "play/frameworks.html", shown)
    party = [hero for hero in Hero.seen_by(member) if not hero.is_retired]
    mine = [hero for hero in party if member.acts_for(hero.owner_id)]
    hero = _chosen(member, mine, request.GET.get("hero"))
    scene = next(
        (scene for scene in scenes if hero and scene.id == hero.scene), scenes[-1] if scenes else None
    )
    context: dict[str, Any] = {"hero": hero, "mine": mine, "scenes": scenes, "scene": scene}
    if scene:
        board = context["board"] = Board(member, scene)
        board.heroes = [each for each in party if each.scene == scene.id]
    if hero and hero.is_ready:
        load_sheets(member, [hero], "disadvantages", "props", "paths", "quests", "edges", "recoveries")
        context["any_time_edges"] = [edge for edge in hero.edges if edge.terms.any_time]
        context["can_roll"] = bool(hero.scene or not scenes or hero.recoveries)
        # The panel keeps itself up to date, so it is left out when the rest is fetched again.
        if context["can_roll"] and "X-Live" not in request.headers:
            context["panel"] = panel_for(member, hero)
        if hero.scene and scene:
            context |= _teamwork(board, hero)
    return render(request, "play/play.html", context)


def _chosen(member: Member, heroes: list[Hero], wanted: str | None) -> Hero | None:
    def fitness(hero: Hero) -> tuple[bool, ...]:
        return str(hero.id) == wanted, hero.owner_id == member.id, hero.is_ready, bool(hero.scene)

    return max(heroes, key=fitness, default=None)


def _teamwork(board: Board, hero: Hero) -> dict[str, Any]:
    here = {each.id: each for each in board.heroes}
    offers = [offer for offer in board.offers if offer.hero_id in here and offer.to_id in here]
    for offer in offers:
        offer.hero, offer.to = here[offer.hero_id], here[offer.to_id]
    made = [offer for offer in offers if offer.hero_id == hero.id]
    busy = {hero.id, *(offer.to_id for offer in made)}
    return {
        "offers_made": made,
        "offers_received": [offer for offer in offers if offer.to_id == hero.id],
        "could_help": [
            each for each in board.heroes if each.id not in busy and each.is_ready and not each.taken_out
        ],
    }
