"""The roll panel, and a helper's view of someone else's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import reswap

from campaign.errors import Forbidden, NotFound
from campaign.models import Member
from campaign.web.pages import page
from campaign.web.problems import REFUSALS, describe
from heroes.models import Hero
from scenes.models import Offer, Scene
from scenes.services.rolls import drafts, strategies
from scenes.services.rolls.draft_store import draft_of
from scenes.services.rolls.sources import slot_key
from scenes.services.rolls.workbench import Workbench
from scenes.shapes import Revision
from scenes.views.panel_form import Tap, read_tap
from scenes.views.panel_parts import Panel

# What a tap on a source or a slot sends, or typing. These leave most of the panel as it is.
_SMALL_CHANGE = {"round", "intent", "creates", "add", "drop", "attribute", "aim"}


def require_roller(member: Member, hero: Hero) -> None:
    if not member.acts_for(hero.owner_id):
        raise Forbidden(f"Only {hero.name}'s player or the GM can roll for them.")


def panel_for(member: Member, hero: Hero, scene: Scene | None = None) -> Panel:
    return Panel(Workbench(member, hero, draft_of(member, hero), scene))


def to_play_screen(hero: Hero) -> HttpResponse:
    """For a request that htmx did not send, which has nowhere to put a partial."""
    return redirect(reverse("play", args=[hero.campaign_id], query={"hero": hero.id}))


def afresh(response: HttpResponse) -> HttpResponse:
    """This reply's values take the place of whatever was typed into the panel."""
    response["HX-Reswap"] = "morph:reset"
    return response


def refused(request: HttpRequest, member: Member, hero: Hero, error: Exception) -> HttpResponse:
    """The panel as it stands, with the reason. What was typed into it stays."""
    if not request.htmx:  # type: ignore[attr-defined]
        raise error
    context = {"panel": panel_for(member, hero), "refusal": describe(error)[1]["detail"]}
    return render(request, "scenes/panel/whole_reply.html", context)


@page(Hero)
def roll_panel(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    """Each of the panel's elements posts its own change here, and gets back the parts that follow from it."""
    require_roller(member, hero)
    if request.method != "POST":
        return to_play_screen(hero)
    try:
        tap, revision = read_tap(request.POST, hero.dice)
        if "load" in tap:
            bench = strategies.load_strategy(member, tap["load"], intent=revision.get("intent"))
        else:
            bench = drafts.revise_draft(member, hero.id, **revision)
    except REFUSALS as error:
        return refused(request, member, hero, error)
    if not request.htmx:  # type: ignore[attr-defined]
        return to_play_screen(hero)
    return _changed_parts(request, Panel(bench), tap, revision)


def _changed_parts(request: HttpRequest, panel: Panel, tap: Tap, revision: Revision) -> HttpResponse:
    # A change for a Strategy that has since been rolled or cleared was dropped.
    too_late = revision.get("round") not in (None, panel.bench.draft.round)
    if too_late or "load" in tap or revision.get("clear"):
        return afresh(render(request, "scenes/panel/whole_reply.html", {"panel": panel}))
    # A helper may just have brought a source that this page does not show yet.
    has_helpers = len(panel.bench.team) > 1
    if revision.keys() <= _SMALL_CHANGE and not has_helpers:
        tapped = {slot_key(slot) for slot in [*revision.get("add", []), *revision.get("drop", [])]}
        context = {"panel": panel, "sources": panel.sources_among(tapped)}
        return reswap(render(request, "scenes/panel/small_reply.html", context), "none")
    return render(request, "scenes/panel/whole_reply.html", {"panel": panel})


def helping_context(member: Member, offer: Offer) -> dict[str, object]:
    try:
        panel = Panel(drafts.helped_draft(member, offer.id))
    except NotFound:
        return {}
    helper = offer.hero
    return {
        "panel": panel,
        "groups": panel.groups(helper),
        "backings": panel.backings(helper),
        "lent": panel.lent_by(helper),
    }


def drafts_context(member: Member, scene_id: int) -> dict[str, object]:
    return {"panels": [Panel(bench) for bench in drafts.drafts_in(member, scene_id)]}
