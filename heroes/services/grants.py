"""Named grants, a house rule: the Talents and Edges that each new Hero starts with."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Entry, Member
from campaign.recording.edits import edit
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from campaign.search import fold
from heroes.kinds import HeroEntry
from heroes.models import Boon, Edge, Grant, GrantKind, Hero, HeroStatus
from heroes.services.edges import check_design
from heroes.services.free_talents import keep_trouble_talent
from heroes.services.rights import GNOSIS
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import BoonKind
from rulebook.wording import listed


def described(grant: Grant) -> str:
    return f"the {GrantKind(grant.kind).label} “{grant.name}”"


@action(gm=True, system=GNOSIS)
def add_grant(act: Action, *, kind: str, name: str, description: str = "", **design: object) -> Grant:
    """Name a tier 1 Talent or an Edge that each new Hero starts with. Such an Edge needs no Boon."""
    grant = Grant(kind=kind, name=name, description=description, **(design if kind == GrantKind.EDGE else {}))
    _check_name_is_free(act, name)
    if grant.is_edge:
        check_design(act, grant, has_boon=True)
    act.add(grant)
    _log(act, f"grants each new Hero {described(grant)}")
    return grant


@action(gm=True, system=GNOSIS)
def edit_grant(act: Action, grant_id: int, *, version: int | None = None, **values: str) -> Grant:
    """Reword a grant. Heroes who have it already keep theirs as it is."""
    grant = act.get(Grant, grant_id)
    was = described(grant)
    if fold(values.get("name", grant.name)) != fold(grant.name):
        _check_name_is_free(act, values["name"])
    if changed := edit(act, grant, values, version):
        _log(
            act, f"rewords the grant of {was}" + (f", now called “{grant.name}”" if "name" in changed else "")
        )
    return grant


@action(gm=True, system=GNOSIS)
def remove_grant(act: Action, grant_id: int) -> None:
    """Stop granting something to new Heroes. Those who have it keep it."""
    grant = act.get(Grant, grant_id)
    grant.gone = True
    _log(act, f"no longer grants new Heroes {described(grant)}")


def _check_name_is_free(act: Action, name: str) -> None:
    if any(fold(grant.name) == fold(name) for grant in Grant.list_for(act.member)):
        raise Refusal(RefusalCode.NO_CHANGE, f"Each new Hero is granted “{name}” already.")


def _log(act: Action, deed: str) -> None:
    act.log(TableEntry.HOUSE_RULES_CHANGED, f"{act.member.name} {deed}.")


def give_grants(act: Action, hero: Hero, grants: Iterable[Grant]) -> None:
    """They cost nothing, and leave the free picks alone."""
    given = act.rows(grants)
    for grant in given:
        row: Boon | Edge
        if grant.is_edge:
            row = Edge(**grant.design)
        else:
            row = Boon(kind=BoonKind.TALENT, tier=1, description=grant.description)
        row.hero, row.name, row.grant = hero, grant.name, grant
        act.add(row)
    if given:
        act.note(f"{hero.name} is granted {listed(map(described, given))}")


@dataclass(frozen=True)
class Owed:
    """What a Hero lacks, who was made before the house rules that give it."""

    hero: Hero
    grants: list[Grant]
    trouble_talent: bool


def list_owed(member: Member) -> list[Owed]:
    """What a Hero once had is not owed again, and nor is what they hold under the same name."""
    grants, with_drawback = Grant.list_for(member), member.campaign.rules.trouble_talent
    if not (grants or with_drawback):
        return []
    had: set[tuple[int, int | None]] = set()
    held: set[tuple[int, str]] = set()
    for model in (Boon, Edge):
        rows = model.seen_by(member, even_gone=True).values_list("hero", "grant", "name", "gone")
        for hero_id, grant_id, name, gone in rows:
            had.add((hero_id, grant_id))
            if not gone:
                held.add((hero_id, fold(name)))
    drawbacks = Boon.seen_by(member, even_gone=True).filter(from_trouble=True)
    served = set(drawbacks.values_list("hero", flat=True))
    owed = []
    for hero in Hero.seen_by(member).exclude(status=HeroStatus.RETIRED):
        lacking = [
            grant
            for grant in grants
            if (hero.id, grant.id) not in had and (hero.id, fold(grant.name)) not in held
        ]
        has_talent = hero.id in served or (hero.id, fold(hero.trouble)) in held
        lacks_talent = with_drawback and bool(hero.trouble.strip()) and not has_talent
        if lacking or lacks_talent:
            owed.append(Owed(hero, lacking, lacks_talent))
    return owed


@action(gm=True, system=GNOSIS)
def give_owed_grants(act: Action) -> Entry:
    """Give the grants, and the Drawback's Talent, to each Hero in play who was made without them."""
    owed = list_owed(act.member)
    if not owed:
        raise Refusal(RefusalCode.NO_CHANGE, "Every Hero has all that the house rules grant.")
    for each in owed:
        hero = act.rely(each.hero)
        give_grants(act, hero, each.grants)
        if each.trouble_talent:
            keep_trouble_talent(act, hero)
    return act.log(
        HeroEntry.GRANTS_GIVEN,
        f"{act.member.name} brings {listed(each.hero.name for each in owed)} up to the house rules.",
        heroes=[each.hero.id for each in owed],
    )
