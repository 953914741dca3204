"""The referee's last word: other modifiers for a check whose dice have fallen."""

from dataclasses import replace
from typing import Unpack

from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from campaign.search import fold
from frameworks.kinds import FrameworksEntry
from frameworks.models import Character, Check
from frameworks.results import judged, modifiers_of, with_modifiers
from frameworks.services.characters import FRAMEWORKS
from frameworks.services.checks import log_check
from frameworks.services.planning import NOT_MOVEMENT
from frameworks.shapes import Amendment, RolledCheck, RolledSide, SideAmendment
from rulebook.check_terms import Sway
from rulebook.checks import CheckModifier, Origin, standard_modifier
from rulebook.refusal import Refusal, RefusalCode

MOST_ON_A_CHECK = 200


@action(gm=True, system=FRAMEWORKS)
def amend_check(act: Action, check_id: int, **request: Unpack[Amendment]) -> Check:
    """Change a check's modifiers after the dice. The faces stand, and the result is worked out again."""
    check = act.get(Check, check_id)
    before, second = check.result, check.result["against"]
    if against := request.get("against"):
        if second is None:
            raise BadInput("against", "That check is no contest, so it has no other side.")
        second = _amended_side(act, second, against)
    after = judged(_amended_side(act, before, request), second, before["intent"])
    if after == before:
        raise Refusal(RefusalCode.NO_CHANGE, "That leaves the check's modifiers as they are.")
    check.result = after
    lead = f"{act.member.name} changes the modifiers, and the dice stand: "
    return log_check(act, check, lead, kind=FrameworksEntry.CHECK_AMENDED)


def _amended_side(act: Action, side: RolledSide, change: SideAmendment) -> RolledSide:
    checks: list[RolledCheck] = [side, *side["parts"]]
    part = change.get("part")
    if part and part > len(checks):
        raise BadInput("part", f"{side['name']}'s action has no check {part}.")
    places = [part - 1] if part else range(len(checks))
    _require_present([checks[place] for place in places], change)

    added = [standard_modifier(key) for key in change.get("modifiers", [])]
    added += [CheckModifier(own["name"], Sway(own["kind"])) for own in change.get("custom", [])]
    moves = [_may_be_burdened(act, side, check) for check in checks] if _adds_burdened(change) else []
    if moves and not any(moves[place] for place in places):
        raise Refusal(RefusalCode.NOT_MOVEMENT, NOT_MOVEMENT)
    for place in places:
        fitting = [each for each in added if each.key != "burdened" or moves[place]]
        checks[place] = with_modifiers(checks[place], _changed(modifiers_of(checks[place]), change, fitting))
    return {**side, **checks[0], "parts": checks[1:]}


def _adds_burdened(change: SideAmendment) -> bool:
    return "burdened" in change.get("modifiers", [])


def _may_be_burdened(act: Action, side: RolledSide, check: RolledCheck) -> bool:
    """An opponent has no sheet, so the referee's word is taken."""
    return side["character"] is None or check["score"] == act.follow(Character, side["character"]).movement


def _is_called(modifier: CheckModifier, name: str) -> bool:
    """A standard modifier's key is its name in lower case. A privilege is the player's choice, and stays."""
    return modifier.origin != Origin.PRIVILEGE and fold(modifier.name) == fold(name)


def _require_present(checks: list[RolledCheck], change: SideAmendment) -> None:
    present = [modifier for check in checks for modifier in modifiers_of(check)]
    for field, names in (("waived", change.get("waived", [])), ("restored", change.get("restored", []))):
        for name in names:
            if not any(_is_called(modifier, name) for modifier in present):
                raise BadInput(field, f"There is no modifier called “{name}” on that check.")


def _changed(
    modifiers: list[CheckModifier], change: SideAmendment, added: list[CheckModifier]
) -> list[CheckModifier]:
    for name in change.get("restored", []):
        _set_waived(modifiers, name, False)
    for name in change.get("waived", []):
        _set_waived(modifiers, name, True)
    for new in added:
        if new.key and any(each.key == new.key for each in modifiers):
            # A standard modifier counts once.
            modifiers = [replace(each, waived=False) if each.key == new.key else each for each in modifiers]
        else:
            modifiers.append(new)
    if added and len(modifiers) > MOST_ON_A_CHECK:
        raise Refusal(RefusalCode.TOO_MANY, f"A check holds at most {MOST_ON_A_CHECK} modifiers.")
    return modifiers


def _set_waived(modifiers: list[CheckModifier], name: str, waived: bool) -> None:
    """Only one, as two named modifiers may share a name."""
    for place, modifier in enumerate(modifiers):
        if _is_called(modifier, name) and modifier.waived != waived:
            modifiers[place] = replace(modifier, waived=waived)
            return
