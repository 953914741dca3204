"""A scene as a page to read, during play or long after."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.chronicle.lines import lines_of
from campaign.models import Member, PlaySession
from campaign.recording.history import list_history
from campaign.web.pages import page
from frameworks.kinds import FrameworksEntry
from heroes.models import Hero
from scenes.kinds import RollEntry, SceneEntry
from scenes.models import Scene
from scenes.queries.board import Board

TOLD = (
    SceneEntry.NARRATION,
    RollEntry.ROLL,
    RollEntry.ROLL_REVEALED,
    RollEntry.FLASHBACK,
    FrameworksEntry.CHECK,
)
# The rest of a longer scene is in the history.
MOST_TOLD = 40


@page(Scene)
def scene_page(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    board, history = Board(member, scene), list_history(member, scene=scene.id)
    told = list(history.filter(kind__in=TOLD, undone=False).order_by("seq")[: MOST_TOLD + 1])
    start = history.filter(seq=scene.started).first() if scene.started else None
    # The first that is not lower, as a play session may have been renumbered since.
    played = PlaySession.seen_by(member).filter(written_in=False).only("number").order_by("number")
    context = {
        "scene": scene,
        "board": board,
        "start": start,
        "session": played.filter(number__gte=start.session).first() if start else None,
        "heroes": Hero.seen_by(member).filter(pk__in=board.cast).only("name"),
        "lines": lines_of(member, told[:MOST_TOLD]),
        "goes_on": len(told) > MOST_TOLD,
    }
    return render(request, "chronicle/scene.html", context)
