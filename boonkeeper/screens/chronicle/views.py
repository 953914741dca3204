from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework import serializers

from boonkeeper.screens.chronicle.api import RecapQuery, Span, read_recap
from boonkeeper.screens.chronicle.folding import runs_of
from boonkeeper.screens.chronicle.lines import latest_lines
from boonkeeper.screens.chronicle.luck import Luck, luck_of_heroes
from boonkeeper.screens.chronicle.reading import read_stretch
from boonkeeper.screens.chronicle.recap import as_markdown, passages
from boonkeeper.screens.chronicle.topics import TOPICS
from campaign.models import Member, System
from campaign.recording.history import list_history
from campaign.recording.secrecy import onlooker
from campaign.web.fields import LARGEST_ID, Body, Id, Number, ShortText
from campaign.web.pages import page
from frameworks.models import Character
from heroes.models import Hero
from rulebook.terms import OUTCOMES
from scenes.models import Scene, SceneStatus
from wiki.reader import Reader

SCENES_OFFERED = 50


class FeedQuery(Body):
    limit = Number(1, 50, required=False)
    scene = Id(required=False)


class HistoryQuery(Span):
    hero = Id(required=False)
    character = Id(required=False)
    topic = serializers.ChoiceField(list(TOPICS), required=False)
    q = ShortText()
    before = Id(required=False)
    low = Number(0, LARGEST_ID, required=False)


def _asked(request: HttpRequest, query: type[Body]) -> dict[str, Any]:
    given = {name: value for name, value in request.GET.items() if value}
    if not given:
        return {}
    asked = query(data=given)
    asked.is_valid(raise_exception=True)
    return dict(asked.validated_data)


def _spans(member: Member, asked: dict[str, Any]) -> dict[str, Any]:
    """The play sessions and scenes to choose from. An older scene is reached through its play session."""
    scenes = Scene.seen_by(member).exclude(status=SceneStatus.PREPARED).order_by("-started").only("title")
    if "session" in asked:
        scenes = scenes.filter(pk__in=list_history(member, session=asked["session"]).values("scene"))
    offered = list(scenes[:SCENES_OFFERED])
    if "scene" in asked and all(scene.id != asked["scene"] for scene in offered):
        offered += scenes.filter(pk=asked["scene"])
    return {"asked": asked, "scenes": offered, "sessions": range(member.campaign.session, 0, -1)}


def _stretch(member: Member, asked: dict[str, Any]) -> dict[str, Any]:
    filters = {name: value for name, value in asked.items() if name not in ("before", "low")}
    return {"stretch": read_stretch(member, **asked), "filters": urlencode(filters)}


@page()
def feed(request: HttpRequest, member: Member) -> HttpResponse:
    return render(
        request,
        "chronicle/latest.html",
        {"runs": runs_of(latest_lines(member, **_asked(request, FeedQuery)))},
    )


@page()
def history(request: HttpRequest, member: Member) -> HttpResponse:
    asked = _asked(request, HistoryQuery)
    asked.pop("low", None)
    context = {
        "topics": {
            key: topic for key, topic in TOPICS.items() if topic.system in (None, member.campaign.system)
        },
        "cast": (Hero if member.campaign.is_gnosis else Character).seen_by(member).only("name"),
    }
    return render(
        request, "chronicle/history.html", context | _spans(member, asked) | _stretch(member, asked)
    )


@page()
def history_stretch(request: HttpRequest, member: Member) -> HttpResponse:
    """An older stretch or, with `low`, the present contents of one that is on the page."""
    asked = _asked(request, HistoryQuery)
    template = "chronicle/stretch.html#again" if "low" in asked else "chronicle/stretch.html"
    return render(request, template, _stretch(member, asked))


@page()
def recap(request: HttpRequest, member: Member) -> HttpResponse:
    asked = _asked(request, RecapQuery)
    if not request.GET.keys() & {"session", "scene"}:
        asked["session"] = member.campaign.session
    story = passages(member.campaign, **asked)
    text = as_markdown(member.campaign, story)
    # It is safe to share, so its links and embeds too are drawn for a player who is in on no secret.
    reader = Reader(onlooker(member.campaign))
    reader.prepare(passage.text for passage in story)
    context = {"text": text, "story": story, "reader": reader, "filters": urlencode(asked)}
    return render(request, "chronicle/recap.html", context | _spans(member, asked))


@page()
def recap_file(request: HttpRequest, member: Member) -> HttpResponse:
    asked = _asked(request, RecapQuery)
    response = read_recap(member, **asked)
    name = "-".join(["recap", *(f"{key}-{number}" for key, number in asked.items() if key != "bookkeeping")])
    response["Content-Disposition"] = f'attachment; filename="{name}.md"'
    return response


def _bars(luck: Luck) -> list[dict[str, Any]]:
    longest = max(*luck.actual.values(), *luck.expected.values())
    return [
        {
            "outcome": outcome,
            "actual": luck.actual[outcome],
            "expected": luck.expected[outcome],
            "length": round(98 * luck.actual[outcome] / longest, 1),
            "mark": round(98 * luck.expected[outcome] / longest, 1),
        }
        for outcome in reversed(OUTCOMES)
    ]


@page(system=System.GNOSIS)
def luck(request: HttpRequest, member: Member) -> HttpResponse:
    asked = _asked(request, Span)
    charts = [(luck, _bars(luck)) for luck in luck_of_heroes(member, **asked) if luck.rolls]
    return render(request, "chronicle/luck.html", {"charts": charts} | _spans(member, asked))
