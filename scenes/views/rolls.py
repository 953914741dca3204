"""Rolls on the table: their cards, and what can still be done about each."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, System
from campaign.prepared import seen
from campaign.recording.recorder import Rehearsal
from campaign.web.pages import page
from heroes.models import Hero, Prop
from rulebook.harm import share_consequences
from scenes.models import Roll, RollStatus, Scene
from scenes.services.rolls.choices import Choice, choices_for
from scenes.services.rolls.settling import team_of
from scenes.views.panel import drafts_context


@dataclass(frozen=True)
class RollView:
    """A roll, with the choices that are this member's to make."""

    roll: Roll
    in_it: bool
    improvements: list[Choice]
    props: list[Prop]
    # Each Hero's share by default, if there is one to choose.
    shares: list[tuple[Hero, int]]


def _view(act: Rehearsal, roll: Roll) -> RollView:
    member, team = act.member, team_of(act, roll)
    mine = {hero.id for hero in team if member.acts_for(hero.owner_id)}
    choices = choices_for(act, roll)
    shares = zip(team, share_consequences(roll.card["consequences"], len(team)), strict=True)
    return RollView(
        roll,
        bool(mine),
        [choice for choice in choices.improvements if member.acts_for(choice.hero.owner_id)],
        [prop for prop in choices.props if prop.hero_id in mine],
        list(shares) if choices.share else [],
    )


def rolls_context(member: Member, hero: Hero | None = None) -> dict[str, Any]:
    """Every open roll. With a Hero, those of their scene, and its latest roll even if that is settled."""
    shown = seen(Roll, member, status=RollStatus.OPEN)[::-1]
    if hero:
        scene = hero.scene
        shown = [roll for roll in shown if (scene and roll.scene_id == scene) or hero.id in roll.team]
        # Between scenes, a Hero's latest roll is of interest only if it was a recovery.
        near: dict[str, Any] = {"scene": scene} if scene else {"hero": hero.id}
        for latest in seen(Roll, member, latest=("id", 1), **near):
            if latest not in shown and (scene or latest.recovery_id):
                shown.insert(0, latest)
    act = Rehearsal(member)
    if shown:
        act.load(Hero, pk__in=list({each for roll in shown for each in roll.team}))
    # On the dashboard the choices are the players' to make, and must not push Accept out of sight.
    return {"rolls": [_view(act, roll) for roll in shown], "folded": not hero}


@page(system=System.GNOSIS)
def open_rolls(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "scenes/open_rolls.html", rolls_context(member))


@page(Hero)
def rolls_around(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    return render(request, "scenes/open_rolls.html", rolls_context(member, hero))


@page(Scene, gm=True, system=System.GNOSIS)
def scene_drafts(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return render(request, "scenes/drafts.html", drafts_context(member, scene.id))
