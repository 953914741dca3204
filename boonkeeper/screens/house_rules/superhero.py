"""The house rules of a superhero campaign, set together. The numbers are those of the game's author."""

from boonkeeper.screens.house_rules.services import differences, set_rules
from campaign.models import Campaign, Member, Role, System
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from campaign.search import fold
from heroes.models import Grant, GrantKind, Serves
from heroes.services.grants import described
from rulebook.blueprints import Blueprint
from rulebook.wording import listed

RULES = {
    "starting_xp": 60,
    "edge_cost": 15,
    "favor_every_scene": True,
    "use_logos": False,
    "favor_reserve_cap": 3,
    "push_for_favor": True,
    "equal_help": True,
    "use_facts": False,
    "trouble_talent": True,
    "edge_terms": True,
}
USUAL_TALENT = "One of the team"
# For a GM who sets the rules before anyone has joined.
USUAL_PLAYERS = 4


def usual_quest_cap(member: Member) -> int:
    """One for each player."""
    return Member.seen_by(member).filter(role=Role.PLAYER).count() or USUAL_PLAYERS


def _grants(talent: str) -> list[Grant]:
    edge = {"kind": GrantKind.EDGE, "serves": Serves.SELF}
    return [
        Grant(kind=GrantKind.TALENT, name=talent),
        Grant(
            name="Full Force", blueprint=Blueprint.DOUBLE_TIER, limit="A Boon that is a superpower", **edge
        ),
        Grant(name="Superhuman", blueprint=Blueprint.TRADE_DICE, any_pool=True, free_with_favor=True, **edge),
    ]


def _stands_for(held: Grant, wanted: Grant) -> bool:
    """The GM may have renamed it since."""
    alike = (held.kind, held.blueprint, held.any_pool) == (wanted.kind, wanted.blueprint, wanted.any_pool)
    return alike or fold(held.name) == fold(wanted.name)


@action(gm=True, system=System.GNOSIS)
def use_superhero_rules(act: Action, *, quest_cap: int | None = None, talent: str = USUAL_TALENT) -> Campaign:
    """Set the house rules of a superhero campaign, and grant each new Hero a Talent and two Edges."""
    was = act.campaign.rules
    set_rules(act, RULES | {"quest_cap": usual_quest_cap(act.member) if quest_cap is None else quest_cap})
    changes = differences(was, act.campaign.rules)
    held = act.rows(Grant.list_for(act.member))
    new = [act.add(grant) for grant in _grants(talent) if not any(_stands_for(each, grant) for each in held)]
    if new:
        changes.append(f"each new Hero is granted {listed(map(described, new))}")
    if changes:
        text = f"{act.member.name} takes up the superhero rules: {'; '.join(changes)}."
        act.log(TableEntry.HOUSE_RULES_CHANGED, text)
    return act.campaign
