"""The GM's dialogs for what is in a scene."""

from collections.abc import Sequence

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import visible_row
from campaign.errors import BadInput
from campaign.models import Member, System
from campaign.web.pages import page
from campaign.web.strict import validated
from rulebook.outcomes import OPPOSITIONS
from rulebook.terms import Modifier, Risk, Scale
from scenes.api.board import CircumstanceLine
from scenes.api.odds import Opposition
from scenes.api.pages import OnePage
from scenes.lines import read_line
from scenes.models import Challenge, Circumstance, Clock, ClockKind, Scene, SceneStatus
from scenes.queries.board import list_clocks
from scenes.queries.odds import party_odds
from scenes.services.rolls.workbench import USUAL_PAIN
from wiki.models import Note

USUAL_WEDGES = 4


def _challenge_form(
    request: HttpRequest,
    member: Member,
    challenge: Challenge,
    clocks: Sequence[Clock] = (),
    wedges: int | None = None,
) -> HttpResponse:
    """`clocks` are the running ones that a new challenge could take as its own."""
    context = {
        "challenge": challenge,
        "odds": party_odds(member, pain=challenge.pain, difficulty=challenge.difficulty),
        "oppositions": OPPOSITIONS,
        "scales": tuple(Scale),
        "risks": tuple(Risk),
        "clocks": clocks,
        "wedges": wedges,
    }
    return render(request, "scenes/challenge_form.html", context)


@page(Scene, gm=True, system=System.GNOSIS)
def new_challenge(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    lasting = Clock.seen_by(member).filter(
        Q(scene=None) | Q(scene=scene, will_last=True), kind=ClockKind.EFFORT
    )
    clocks = [clock for clock in lasting if not clock.full]
    challenge, wedges = Challenge(scene=scene, pain=USUAL_PAIN), None
    if "note" in request.GET:
        note = visible_row(member, Note, validated(OnePage(data=request.GET))["note"])
        challenge.note, challenge.name = note, note.title
        if terms := note.opposition:
            challenge.pain, challenge.difficulty = terms.get("pain"), terms.get("difficulty")
            challenge.scale, challenge.risk = (
                terms.get("scale", challenge.scale),
                terms.get("risk", challenge.risk),
            )
            wedges = terms.get("wedges")
    return _challenge_form(request, member, challenge, clocks, wedges)


@page(Challenge, gm=True)
def challenge_dialog(request: HttpRequest, member: Member, challenge: Challenge) -> HttpResponse:
    return _challenge_form(request, member, challenge)


@page(gm=True, system=System.GNOSIS)
def challenge_odds(request: HttpRequest, member: Member) -> HttpResponse:
    odds = party_odds(member, **validated(Opposition(data=request.GET)))
    return render(request, "scenes/party_odds.html", {"odds": odds})


@page(Circumstance, gm=True)
def circumstance_dialog(request: HttpRequest, member: Member, circumstance: Circumstance) -> HttpResponse:
    scenes = Scene.seen_by(member).exclude(status=SceneStatus.ENDED).exclude(pk=circumstance.scene_id)
    context = {"circumstance": circumstance, "modifiers": tuple(Modifier), "scenes": scenes}
    return render(request, "scenes/circumstance_form.html", context)


@page(Scene, gm=True, system=System.GNOSIS)
def line_reading(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    """What the line that the GM is typing would make."""
    context: dict[str, object] = {"scene": scene}
    if request.GET.get("line", "").strip():
        line = validated(CircumstanceLine(data=request.GET))["line"]
        try:
            context["reading"] = read_line(line)
        except BadInput as problem:
            context["problem"] = problem.detail
    return render(request, "scenes/line_reading.html", context)


def _clock_form(request: HttpRequest, member: Member, clock: Clock) -> HttpResponse:
    near = list_clocks(member, scene=clock.scene_id).exclude(scene__status=SceneStatus.ENDED)
    others = [other for other in near if other.id != clock.id]
    return render(request, "scenes/clock_form.html", {"clock": clock, "others": others})


@page(Scene, gm=True)
def new_clock(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    return _clock_form(request, member, Clock(scene=scene, wedges=USUAL_WEDGES))


@page(gm=True)
def new_lasting_clock(request: HttpRequest, member: Member) -> HttpResponse:
    return _clock_form(request, member, Clock(wedges=USUAL_WEDGES))


@page(Clock, gm=True)
def clock_dialog(request: HttpRequest, member: Member, clock: Clock) -> HttpResponse:
    return _clock_form(request, member, clock)
