"""Rolls on the table: their cards, and what can still be done about each."""

from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member, System
from campaign.recording.recorder import Rehearsal
from campaign.web.pages import page
from heroes.models import Edge, Hero, Prop, Serves
from scenes.models import Roll, RollStatus, Scene
from scenes.services.rolls.choices import Choice, choices_for
from scenes.services.rolls.pledges import pledges_that_soak
from scenes.services.rolls.settling import harm_due, shares_of, team_of
from scenes.views.panel import drafts_context


@dataclass(frozen=True)
class ShareView:
    hero: Hero
    count: int
    # What to send so that this Hero takes an odd Consequence. Blank if they have one already.
    taking_one: str


@dataclass(frozen=True)
class SacrificeView:
    prop: Prop
    owner: Hero
    promised: bool
    mine: bool


@dataclass(frozen=True)
class RollView:
    """A roll, with the choices that are this member's to make."""

    roll: Roll
    in_it: bool
    improvements: list[Choice] = field(default_factory=list)
    # Empty unless there is a share to choose.
    shares: list[ShareView] = field(default_factory=list)
    sacrifices: list[SacrificeView] = field(default_factory=list)


def _view(act: Rehearsal, roll: Roll) -> RollView:
    member, team = act.member, team_of(act, roll)
    choices = choices_for(act, roll)
    return RollView(
        roll=roll,
        in_it=any(member.acts_for(hero.owner_id) for hero in team),
        improvements=[choice for choice in choices.improvements if member.acts_for(choice.hero.owner_id)],
        shares=_shares(roll, team) if choices.share else [],
        sacrifices=_sacrifices(member, roll, team, choices.props),
    )


def _shares(roll: Roll, team: list[Hero]) -> list[ShareView]:
    shares = shares_of(roll)
    most = max(shares)
    views = []
    for place, hero in enumerate(team):
        fields = {}
        if shares[place] < most:
            # It comes from the next Hero in turn who has one, so that tapping round reaches every split.
            in_turn = [*range(place, len(team)), *range(place)]
            giver = next(each for each in in_turn if shares[each] == most)
            moved = shares.copy()
            moved[giver], moved[place] = shares[place], most
            fields = {f"consequences.{each.id}": count for each, count in zip(team, moved, strict=True)}
        views.append(ShareView(hero, shares[place], urlencode(fields)))
    return views


def _sacrifices(member: Member, roll: Roll, team: list[Hero], props: list[Prop]) -> list[SacrificeView]:
    """Every promise that will be kept, and the member's own Props that there is still harm for."""
    owners = {hero.id: hero for hero in team}
    promised = pledges_that_soak(roll, props)
    unsoaked = Counter(harm_due(roll, shares_of(roll)))
    unsoaked.subtract(prop.hero_id for prop in promised)
    views = []
    for prop in props:
        owner = owners[prop.hero_id]
        mine = member.acts_for(owner.owner_id)
        if prop in promised or (mine and unsoaked[owner.id]):
            views.append(SacrificeView(prop, owner, prop in promised, mine))
    return views


def _views(member: Member, rolls: list[Roll]) -> list[RollView]:
    if not rolls:
        return []
    act = Rehearsal(member)
    # One query for the Heroes of them all.
    act.load(Hero, pk__in=list({hero_id for roll in rolls for hero_id in roll.team}))
    return [_view(act, roll) for roll in rolls]


def rolls_context(member: Member) -> dict[str, object]:
    """Every open roll, newest first."""
    rolls = rolls_still_open(member)[::-1]
    # On the dashboard the choices are the players' to make, and must not push Accept out of sight.
    return {"rolls": _views(member, rolls), "folded": True}


def rolls_still_open(member: Member) -> list[Roll]:
    return Roll.list_for(member, status=RollStatus.OPEN)


def hidden_open_rolls(member: Member) -> list[int]:
    """The ids of the hidden ones among `rolls_still_open`."""
    return list(Roll.seen_by(member).filter(status=RollStatus.OPEN, hidden=True).values_list("id", flat=True))


def latest_roll(member: Member, hero_id: int) -> list[Roll]:
    """The last that the Hero made or helped with, if any, which they may still narrate."""
    return list(Roll.seen_by(member).filter(Q(hero=hero_id) | Q(helpers__has=hero_id)).reverse()[:1])


def heroes_with_a_say(member: Member, roller_id: int) -> list[int]:
    """A player's Heroes who could change a lone roll: the roller, and any with an Edge for others."""
    serving = Edge.seen_by(member).exclude(serves=Serves.SELF).values("hero")
    heroes = Hero.objects.filter(Q(id=roller_id) | Q(id__in=serving), owner=member.id)
    return list(heroes.values_list("id", flat=True))


def on_the_table(member: Member, hero: Hero, rolls: list[Roll]) -> list[RollView]:
    """Those of the rolls around a Hero that are still in play, with their controls."""
    # A recovery roll belongs to the scene that brought the offer, wherever the Hero is now.
    settled = [
        roll for roll in rolls if not roll.is_open and (roll.scene_id == hero.scene or roll.recovery_id)
    ]
    still_open = [roll for roll in rolls if roll.is_open]
    return [RollView(roll, in_it=True) for roll in settled] + _views(member, still_open)


@page(system=System.GNOSIS)
def open_rolls(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "scenes/open_rolls.html", rolls_context(member))


@page(Scene, gm=True, system=System.GNOSIS)
def scene_drafts(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return render(request, "scenes/drafts.html", drafts_context(member, scene.id))
