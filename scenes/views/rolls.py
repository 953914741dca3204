"""Rolls on the table: their cards, and what can still be done about each."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, System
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
        roll=roll,
        in_it=bool(mine),
        improvements=[choice for choice in choices.improvements if member.acts_for(choice.hero.owner_id)],
        props=[prop for prop in choices.props if prop.hero_id in mine],
        shares=list(shares) if choices.share else [],
    )


def rolls_context(member: Member, hero: Hero | None = None) -> dict[str, object]:
    """Every open roll, newest first. With a Hero, only the rolls around them."""
    shown = list(Roll.seen_by(member).filter(status=RollStatus.OPEN).reverse())
    if hero:
        shown = _around(member, hero, shown)
    act = Rehearsal(member)
    if shown:
        # One query for the Heroes of them all.
        act.load(Hero, pk__in=list({hero_id for roll in shown for hero_id in roll.team}))
    # On the dashboard the choices are the players' to make, and must not push Accept out of sight.
    return {"rolls": [_view(act, roll) for roll in shown], "folded": not hero}


def _around(member: Member, hero: Hero, open_rolls: list[Roll]) -> list[Roll]:
    """The open rolls of the Hero and of their scene, and the latest roll there even if it is settled."""
    if hero.scene:
        rolls = [roll for roll in open_rolls if roll.scene_id == hero.scene or hero.id in roll.team]
        latest = list(Roll.seen_by(member).filter(scene=hero.scene).reverse()[:1])
    else:
        rolls = [roll for roll in open_rolls if hero.id in roll.team]
        # Between scenes, a Hero's latest roll is of interest only if it was a recovery.
        latest = [
            roll for roll in Roll.seen_by(member).filter(hero=hero.id).reverse()[:1] if roll.recovery_id
        ]
    return [roll for roll in latest if roll not in rolls] + rolls


@page(system=System.GNOSIS)
def open_rolls(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "scenes/open_rolls.html", rolls_context(member))


@page(Hero)
def rolls_around(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    return render(request, "scenes/open_rolls.html", rolls_context(member, hero))


@page(Scene, gm=True, system=System.GNOSIS)
def scene_drafts(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return render(request, "scenes/drafts.html", drafts_context(member, scene.id))
