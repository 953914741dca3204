"""The play screen of Adventure Frameworks: its page, its live pieces, and the roll of its panel."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from accounts.models import User
from boonkeeper.screens.play.story import Passage, story_of
from campaign.models import Member, System
from campaign.web.calls import Call
from campaign.web.pages import page
from campaign.web.problems import REFUSALS, describe
from campaign.web.receipts import once
from frameworks.api.checks import CHECK_NOW
from frameworks.models import Character
from frameworks.queries import list_characters, running_scenes, scene_in_view
from frameworks.services.checks import make_check_now
from frameworks.views.panel import Panel, roller_in
from frameworks.views.picks import request_of
from frameworks.views.standing import Standing, standings
from scenes.models import Scene

PIECES = ("strip", "scene", "story", "cue", "bar", "markers", "party", "panel")


class CharacterSeat:
    """What one member's screen shows. Each part is loaded only by the pieces that ask for it."""

    def __init__(self, member: Member, query: QueryDict) -> None:
        self.member = member
        self.wanted = {name: query.get(name, "") for name in ("character", "scene") if query.get(name)}

    @cached_property
    def mine(self) -> list[Character]:
        """The referee can play any."""
        active = list_characters(self.member).filter(retired=False)
        return list(active if self.member.is_gm else active.filter(owner=self.member))

    @cached_property
    def character(self) -> Character | None:
        def fitness(character: Character) -> tuple[bool, bool]:
            return str(character.id) == self.wanted.get("character"), character.owner_id == self.member.id

        return max(self.mine, key=fitness, default=None)

    @property
    def speaker(self) -> Character | None:
        return self.character

    @cached_property
    def standing(self) -> Standing | None:
        return standings(self.member, [self.character])[0] if self.character else None

    @cached_property
    def others(self) -> list[Standing]:
        active = list_characters(self.member).filter(retired=False)
        return standings(self.member, [each for each in active if each != self.character])

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(running_scenes(self.member).reverse())

    @cached_property
    def scene(self) -> Scene | None:
        character = self.character if len(self.scenes) > 1 else None
        return scene_in_view(self.member, self.scenes, self.wanted.get("scene", ""), character)

    @cached_property
    def passages(self) -> list[Passage]:
        return story_of(self.member, self.scene, self.scenes)

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.member, self.scene, self.character, QueryDict(urlencode(self.wanted)))

    @cached_property
    def urls(self) -> dict[str, str]:
        """Each piece asks for what the page did, so that all agree on the character and the scene."""
        campaign, query = self.member.campaign_id, urlencode(self.wanted)
        return {name: f"{reverse(f'frameworks_{name}', args=[campaign])}?{query}" for name in PIECES}


def frameworks_screen(request: HttpRequest, member: Member) -> HttpResponse:
    seat = CharacterSeat(member, request.GET)
    shell = {"pieces": seat.urls, "passages": seat.passages, "scene": seat.scene}
    return render(request, "play/frameworks.html", {"seat": seat, **shell})


@page(system=System.FRAMEWORKS)
def frameworks_piece(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    return render(request, f"play/frameworks/{name}.html", {"seat": CharacterSeat(member, request.GET)})


@require_POST
@page(system=System.FRAMEWORKS)
def roll_check(request: HttpRequest, member: Member) -> HttpResponse:
    """The Roll button. The play screen gets a fresh panel, the story with the card, and the guard."""
    picks = request.POST
    character = roller_in(member, picks)
    try:
        entry, repeated = _check_once(request, member, character)
    except REFUSALS as refusal:
        panel = Panel.asked_for(member, picks)
        panel.advice, panel.refused = describe(refusal)[1]["detail"], True
        return render(request, "frameworks/panel.html", {"panel": panel})
    if "screen" in picks:
        seat = CharacterSeat(member, QueryDict(picks["screen"].removeprefix("?")))
        response = render(request, "play/frameworks/rolled.html", {"seat": seat})
        # A new form has a new request key, and no late preview can reach it.
        reswap(retarget(response, "closest form"), "outerHTML")
        trigger_client_event(response, "play:rolled", {"card": f"entry-{entry}"}, after="settle")
    else:
        response = HttpResponse(status=204)
    return trigger_client_event(response, "check:made", {"repeated": repeated})


def _check_once(request: HttpRequest, member: Member, character: Character | None) -> tuple[int, bool]:
    """The number of the check's entry, and whether an earlier request with this key had made it."""
    repeated = True

    def check() -> dict[str, int]:
        nonlocal repeated
        repeated = False
        scene = request.POST.get("named_scene", "")
        made = make_check_now(
            member,
            scene=int(scene[:18]) if scene.isdecimal() else None,
            **request_of(request.POST, character),
        )
        return {"id": made.id, "entry": made.entry}

    assert isinstance(request.user, User)
    call = Call(CHECK_NOW, request, request.user, {"id": member.campaign_id}, member=member)
    # The key alone names the check. After a lost reply the picks may differ, if only by the spent guard.
    reply = once(call, {}, check) if call.key else check()
    return reply["entry"], repeated
