"""The forms of a sheet. Each is a fragment, which any page can open with `data-dialog`."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Forbidden, NotFound
from campaign.models import Member
from campaign.recording.guards import require_gm
from campaign.web.pages import View, page
from heroes.examples import EXAMPLES
from heroes.models import Belonging, Hero, HeroStatus, Quest, Serves, open_quests
from heroes.services.condition import HERO_NUMBERS
from heroes.services.rights import GNOSIS
from heroes.views.sheet import BoonLine, sheet_context
from rulebook.blueprints import BANKS_REROLL, BLUEPRINTS, Blueprint
from rulebook.pursuits import most_quest_xp
from rulebook.terms import ATTRIBUTES, TOP_TIER, BoonKind, Modifier

FORMS = {"boon", "edge", "prop", "kit", "path", "quest", "claim", "dice", "portrait", "hand-over"}
GM_FORMS = {"correct", "disadvantage", "reserve"}


def edge_form_context() -> dict[str, object]:
    return {
        "blueprints": {int(number): terms for number, terms in BLUEPRINTS.items()},
        "needing": {
            need: ",".join(str(int(number)) for number, terms in BLUEPRINTS.items() if need in terms.needs)
            for need in ("boon", "attribute", "harm")
        },
        "attributes": [attribute.value for attribute in ATTRIBUTES],
        "serves": Serves.choices,
        "trading": int(Blueprint.TRADE_DICE),
        "banking": BANKS_REROLL,
    }


def _dialog(request: HttpRequest, member: Member, hero: Hero, template: str, **extra: Any) -> HttpResponse:
    if not member.acts_for(hero.owner_id):
        raise Forbidden(f"Only {hero.name}'s player or the GM can change this sheet.")
    # The querysets are lazy, so a form pays only for those that it shows.
    context: dict[str, Any] = {
        "party": Hero.seen_by(member).exclude(status=HeroStatus.RETIRED),
        "members": Member.seen_by(member),
        **edge_form_context(),
        "quests_held": open_quests(member.campaign).count,
        "modifiers": [modifier.value for modifier in Modifier],
        "numbers": [
            (column, label, getattr(hero, column))
            for column, label in HERO_NUMBERS.items()
            if column != "favor_reserve" or member.campaign.rules.favor_reserve_cap
        ],
    }
    sheet = sheet_context(member, hero)
    context |= _parents(sheet["lines"], request.GET.get("parent"))
    if "boon" in extra:
        context["line"] = next((line for line in sheet["lines"] if line.boon == extra["boon"]), None)
    if "prop" in extra:
        context["gear_prices"] = sheet["prices"].gear_up_to(extra["prop"].tier)
    if "prop" in extra or "kit" in extra:
        most = extra["prop"].tier if "prop" in extra else TOP_TIER
        context["gear_bases"] = [
            base for base in context["parents"].get(BoonKind.GEAR, []) if base.tier < most
        ]
    return render(request, f"heroes/dialogs/{template}.html", sheet | context | extra)


def _parents(lines: list[BoonLine], wanted: str | None) -> dict[str, Any]:
    """The Boons that a new one can be built on, by kind, and the one that was asked for."""
    bases = [line.boon for line in lines if line.takes_a_child]
    return {
        "parents": {base.kind: [boon for boon in bases if boon.kind == base.kind] for base in bases},
        "parent": next((base for base in bases if str(base.id) == wanted), None),
    }


@page(Hero)
def hero_dialog(request: HttpRequest, member: Member, hero: Hero, form: str) -> HttpResponse:
    if form not in FORMS | GM_FORMS:
        raise NotFound
    if form in GM_FORMS:
        require_gm(member)
    return _dialog(request, member, hero, f"hero_{form.replace('-', '_')}", **_examples(request, form))


def _examples(request: HttpRequest, form: str) -> dict[str, object]:
    """The form's examples by number, and the one that was chosen to fill it."""
    examples = {str(number): row for number, row in enumerate(EXAMPLES.get(form, ()), 1)}
    if not examples:
        return {}
    chosen = examples.get(request.GET.get("example", ""))
    return {"examples": examples, "chosen_example": chosen, "form": form} | ({form: chosen} if chosen else {})


def belonging_dialog(model: type[Belonging]) -> View:
    """Everything that can be done with one thing on a sheet."""
    name = str(model._meta.model_name)

    @page(model)
    def view(request: HttpRequest, member: Member, row: Belonging) -> HttpResponse:
        extra = {name: row, "belonging": row, "edit_route": f"do:edit_{name}"}
        return _dialog(request, member, row.hero, name, **extra)

    return view


@page(Quest, gm=True)
def quest_reward(request: HttpRequest, member: Member, quest: Quest) -> HttpResponse:
    most_xp = most_quest_xp(member.campaign.rules)
    return _dialog(request, member, quest.hero, "reward", quest=quest, most_xp=most_xp)


@page(gm=True, system=GNOSIS)
def rest_dialog(request: HttpRequest, member: Member) -> HttpResponse:
    hurt = Hero.seen_by(member).filter(status=HeroStatus.READY).exclude(wounds=0, trauma=0)
    return render(request, "heroes/dialogs/rest.html", {"hurt": hurt})
