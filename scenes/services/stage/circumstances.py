from typing import Any

from campaign.access import visible_row
from campaign.errors import BadInput, Forbidden
from campaign.models import Member, System
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from heroes.models import Hero
from heroes.services.favor import pay_favor
from heroes.services.rights import require_owner
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Modifier
from scenes.kinds import BoardEntry
from scenes.lines import read_line
from scenes.models import Circumstance, Scene
from scenes.services.common import log_in, require_able, require_not_ended, require_running

PLACING_COST = 1


def _log(
    act: Action, circumstance: Circumstance, kind: EntryKind, text: str, heroes: tuple[int, ...] = ()
) -> None:
    log_in(
        act,
        act.follow(Scene, circumstance.scene_id),
        kind,
        text,
        hidden=circumstance.hidden,
        audience=circumstance.audience,
        heroes=heroes,
        data={"circumstance": circumstance.id},
    )


def _described(circumstance: Circumstance) -> str:
    terms = [f"tier {circumstance.tier}", *(Modifier(each).label for each in circumstance.modifiers)]
    return f"{circumstance.name} ({', '.join(terms)})"


def preview_circumstance(member: Member, scene_id: int, *, line: str) -> dict[str, Any]:
    """Say what Circumstance a typed line would make. It changes nothing."""
    visible_row(member, Scene, scene_id)
    return read_line(line)


@action(system=System.GNOSIS)
def place_circumstance(
    act: Action, scene_id: int, *, hero: int | None = None, line: str = "", **values: Any
) -> Circumstance:
    """Place a Circumstance. A player names the `hero` who pays 1 Favor, and theirs is tier 1."""
    scene = act.get(Scene, scene_id)
    if line:
        values = read_line(line, may_hide=act.member.is_gm) | values
    if "name" not in values:
        raise BadInput("name", "Name the Circumstance.")
    if values.get("hidden"):
        require_gm(act.member, "hide a Circumstance")
    if hero is None:
        if "tier" not in values:
            missing = (
                ("tier", "Give it a tier.") if act.member.is_gm else ("hero", "Say which Hero pays for it.")
            )
            raise BadInput(*missing)
        require_gm(act.member, "place a Circumstance without a Hero paying for it")
        placed = act.add(Circumstance(scene=require_not_ended(scene), **values))
        _log(act, placed, BoardEntry.CIRCUMSTANCE_PLACED, f"{_described(placed)} enters the scene.")
        return placed
    payer = require_able(require_owner(act, act.named(Hero, hero, "hero")), require_running(scene))
    pay_favor(act, payer, PLACING_COST, "placing a Circumstance")
    allowed = values if act.member.is_gm else {"name": values["name"]}
    placed = act.add(Circumstance(scene=scene, **{"tier": 1, **allowed}))
    _log(
        act, placed, BoardEntry.CIRCUMSTANCE_PLACED, f"{payer.name} places {_described(placed)}.", (payer.id,)
    )
    return placed


@action(gm=True, system=System.GNOSIS)
def edit_circumstance(
    act: Action, circumstance_id: int, *, version: int | None = None, **values: Any
) -> Circumstance:
    """Change a Circumstance's name, tier or modifiers."""
    circumstance = act.get(Circumstance, circumstance_id)
    before = circumstance.name
    if edit(act, circumstance, values, version):
        _log(
            act, circumstance, BoardEntry.CIRCUMSTANCE_CHANGED, f"{before} is now {_described(circumstance)}."
        )
    return circumstance


@action(gm=True, system=System.GNOSIS)
def reveal_circumstance(act: Action, circumstance_id: int) -> Circumstance:
    """Show a hidden Circumstance to the table."""
    circumstance = act.get(Circumstance, circumstance_id)
    if not circumstance.hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, f"{circumstance.name} is not hidden.")
    circumstance.hidden, circumstance.audience = False, []
    _log(act, circumstance, BoardEntry.CIRCUMSTANCE_REVEALED, f"{_described(circumstance)} is revealed.")
    return circumstance


@action(gm=True, system=System.GNOSIS)
def remove_circumstance(act: Action, circumstance_id: int) -> Circumstance:
    """Remove a Circumstance from its scene."""
    circumstance = act.get(Circumstance, circumstance_id)
    circumstance.gone = True
    _log(act, circumstance, BoardEntry.CIRCUMSTANCE_REMOVED, f"{circumstance.name} leaves the scene.")
    return circumstance


@action(system=System.GNOSIS)
def share_circumstance(act: Action, circumstance_id: int) -> Circumstance:
    """Pass on what an Assess found, so that anyone in the scene can use it."""
    circumstance = act.get(Circumstance, circumstance_id)
    finders = tuple(circumstance.finders)
    if not act.member.is_gm and not any(act.follow(Hero, hero).owner_id == act.member.id for hero in finders):
        raise Forbidden("Only those who found it, or the GM, can share it.")
    if not finders:
        raise Refusal(RefusalCode.ALREADY_SHARED, f"{circumstance.name} is not one Hero's find.")
    circumstance.finders = []
    if circumstance.audience:
        # Found by a hidden roll: it cannot be shared and stay secret.
        circumstance.hidden, circumstance.audience = False, []
    _log(
        act,
        circumstance,
        BoardEntry.CIRCUMSTANCE_SHARED,
        f"{_described(circumstance)} is shared with everyone.",
        finders,
    )
    return circumstance


@action(gm=True, system=System.GNOSIS)
def carry_circumstance(act: Action, circumstance_id: int, *, scene: int) -> Circumstance:
    """Carry a Circumstance into another scene, with its present tier and a new free use."""
    circumstance = act.get(Circumstance, circumstance_id)
    target = require_not_ended(act.named(Scene, scene, "scene"))
    if circumstance.scene_id == target.id:
        raise Refusal(RefusalCode.ALREADY_THERE, f"{circumstance.name} is in that scene already.")
    circumstance.scene, circumstance.carried = target, False
    _log(
        act,
        circumstance,
        BoardEntry.CIRCUMSTANCE_CARRIED,
        f"{_described(circumstance)} carries over into “{target.title}”.",
    )
    return circumstance
