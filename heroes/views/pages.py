from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Sum, Window
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.errors import NotFound
from campaign.models import Member, Role
from campaign.web.pages import page
from heroes.left_notes import list_left_notes
from heroes.models import ACTIVE_QUESTS, FavorLine, Hero, HeroStatus, QuestStatus, XpLine, open_quests
from heroes.queries import list_quests, load_sheets
from heroes.services.rights import GNOSIS
from heroes.views.paper import paper_setting
from heroes.views.sheet import sheet_context
from rulebook.terms import ATTRIBUTE_DICE, ATTRIBUTES

STEPS = {
    "name": "Name",
    "concept": "Concept",
    "boons": "Boons",
    "edge": "Edge",
    "aims": "Aims",
    "ready": "Ready",
}
STEP_COOKIE, STEP_KEPT = "guide_step", timedelta(days=90)
LEDGER_PAGE = 50


@page(system=GNOSIS)
def party(request: HttpRequest, member: Member) -> HttpResponse:
    heroes = load_sheets(member, Hero.seen_by(member).select_related("owner"), "disadvantages")
    heroes.sort(key=lambda hero: hero.owner_id != member.id)
    context = {
        "heroes": [hero for hero in heroes if not hero.is_retired],
        "retired": [hero for hero in heroes if hero.is_retired],
        "left_notes": list_left_notes(member),
        "has_one": any(hero.owner_id == member.id and not hero.is_retired for hero in heroes),
    }
    return render(request, "heroes/party.html", context)


@page(system=GNOSIS)
def new_hero(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "steps": STEPS,
        "step": "name",
        "dice": dict(zip(map(str, ATTRIBUTES), ATTRIBUTE_DICE, strict=True)),
        "players": Member.seen_by(member).exclude(pk=member.pk),
    }
    return render(request, "heroes/guide/new.html", context)


@page(Hero)
def hero_guide(request: HttpRequest, member: Member, hero: Hero, step: str) -> HttpResponse:
    if step not in STEPS:
        raise NotFound
    if not member.acts_for(hero.owner_id) or hero.is_retired:
        return redirect("hero", hero.id)
    order = ["", *STEPS, ""]
    place = order.index(step)
    around = {"steps": STEPS, "step": step, "previous": order[place - 1], "following": order[place + 1]}
    response = render(request, f"heroes/guide/{step}.html", sheet_context(member, hero) | around)
    # Where someone is on a form is no part of the game, so their browser keeps it.
    guide = reverse("resume_guide", args=[hero.id])
    response.set_cookie(STEP_COOKIE, step, max_age=STEP_KEPT, path=guide, httponly=True, samesite="Lax")
    return response


@page(Hero)
def resume_guide(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    """To the step that was left. Another browser gets the last one that has something in it."""
    step = request.COOKIES.get(STEP_COOKIE)
    return redirect("hero_guide", hero.id, step if step in STEPS else _furthest_step(member, hero))


def _furthest_step(member: Member, hero: Hero) -> str:
    load_sheets(member, [hero], "boons", "kit", "edges", "paths", "quests")
    if hero.paths or hero.quests:
        return "aims"
    if any(edge.free_pick or edge.xp_paid for edge in hero.edges):
        return "edge"
    return "boons" if hero.kit or any(boon.free_pick or boon.xp_paid for boon in hero.boons) else "concept"


@page(Hero)
def hero_sheet(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    return render(request, "heroes/sheet.html", sheet_context(member, hero))


@page(Hero)
def hero_print(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    context = sheet_context(member, hero)
    return render(request, "heroes/print.html", context | {"setting": paper_setting(hero)})


@page(Hero)
def hero_ledger(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    load_sheets(member, [hero], "reserves")
    xp = XpLine.seen_by(member).filter(hero=hero).annotate(balance=Window(Sum("amount"), order_by="id"))
    favor = FavorLine.seen_by(member).filter(hero=hero)
    pages = {
        name: Paginator(lines.order_by("-id"), LEDGER_PAGE).get_page(request.GET.get(name))
        for name, lines in (("xp", xp), ("favor", favor))
    }
    return render(request, "heroes/ledger.html", {"hero": hero, **pages})


@page(system=GNOSIS)
def quests(request: HttpRequest, member: Member) -> HttpResponse:
    every = list_quests(member)
    active = list(every.filter(status__in=ACTIVE_QUESTS))
    context = {
        "quests_held": open_quests(member.campaign).count,
        "waiting": [quest for quest in active if quest.status == QuestStatus.DONE],
        "open": [quest for quest in active if quest.status == QuestStatus.OPEN],
        "over": Paginator(every.exclude(status__in=ACTIVE_QUESTS).order_by("-id"), LEDGER_PAGE).get_page(
            request.GET.get("over")
        ),
        "players": Member.seen_by(member).filter(role=Role.PLAYER),
        "own": Hero.seen_by(member).filter(owner=member).exclude(status=HeroStatus.RETIRED),
    }
    return render(request, "heroes/quests.html", context)
