"""The GM's pages: the dashboard and preparation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.dashboard.hiding import preview_hiding
from boonkeeper.screens.dashboard.links import read_display_link
from boonkeeper.screens.dashboard.overview import Overview
from campaign.models import Member
from campaign.web.pages import page
from heroes.models import Hero
from heroes.queries import load_sheets
from rulebook.harm import HARM_WEDGES
from scenes.models import Challenge, Circumstance, Clock, Scene, SceneStatus
from scenes.queries.board import Board, list_scenes
from scenes.services.stage.running import preview_ending

PAST_SCENES_OFFERED = 12


def _render(request: HttpRequest, member: Member, template: str, **context: object) -> HttpResponse:
    shared = {"campaign": member.campaign, "view": Overview(member, request.GET.get("scene", ""))}
    return render(request, f"dashboard/{template}.html", shared | context)


@page(gm=True)
def dashboard(request: HttpRequest, member: Member) -> HttpResponse:
    return _render(
        request, member, "dashboard", favor_cap=member.campaign.rules.favor_cap, wedges=HARM_WEDGES
    )


@page(gm=True)
def start_dialog(request: HttpRequest, member: Member) -> HttpResponse:
    return _render(request, member, "start", in_dialog=True)


@page(Scene, gm=True)
def casting_dialog(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return _render(request, member, "casting", scene=scene)


@page(Scene, gm=True)
def ending_dialog(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return _render(request, member, "ending", scene=scene, ending=preview_ending(member, scene.id))


@page(Circumstance, gm=True)
def hide_circumstance_dialog(
    request: HttpRequest, member: Member, circumstance: Circumstance
) -> HttpResponse:
    hiding = preview_hiding(member, circumstance)
    return _render(request, member, "hiding", row=circumstance, hiding=hiding, route="do:hide_circumstance")


@page(Clock, gm=True)
def hide_clock_dialog(request: HttpRequest, member: Member, clock: Clock) -> HttpResponse:
    hiding = preview_hiding(member, clock)
    return _render(request, member, "hiding", row=clock, hiding=hiding, route="do:hide_clock")


@page(Challenge, gm=True)
def hide_challenge_dialog(request: HttpRequest, member: Member, challenge: Challenge) -> HttpResponse:
    hiding = preview_hiding(member, challenge)
    return _render(request, member, "hiding", row=challenge, hiding=hiding, route="do:hide_challenge")


@page(Hero, gm=True)
def hero_tools(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    return _render(request, member, "hero_tools", hero=load_sheets(member, [hero], "props")[0])


@page(gm=True)
def prep(request: HttpRequest, member: Member) -> HttpResponse:
    prepared = list_scenes(member, status=SceneStatus.PREPARED).order_by("position", "id")
    past = Scene.seen_by(member).filter(status=SceneStatus.ENDED).order_by("-started")[:PAST_SCENES_OFFERED]
    return _render(request, member, "prep", prepared=prepared, past=past)


@page(Scene, gm=True)
def prep_scene(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return _render(request, member, "prep_scene", scene=scene, cast=Board(member, scene).cast)


@page(gm=True)
def display_setup(request: HttpRequest, member: Member) -> HttpResponse:
    return _render(request, member, "display_setup", **read_display_link(member, request=request))
