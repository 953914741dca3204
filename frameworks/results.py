"""A check as it is stored, shown and told: plain data that keeps every name and number as it was."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from frameworks.services.planning import Attempt, Side
from rulebook.check_terms import Sway
from rulebook.checks import CHECK_DICE, CHECK_DIE, CheckPlan, Origin, contest_chances, contest_winner
from rulebook.wording import listed

Result = dict[str, Any]
RollDie = Callable[[int], int]


def result_of(sides: Sequence[Side], intent: str = "", roll_die: RollDie | None = None) -> Result:
    """Without `roll_die` it is a preview, and has no dice."""
    first, *others = (_side(side, roll_die) for side in sides)
    result = first | {"intent": intent, "against": None, "chances": None, "winner": None}
    for second in others:
        chances = contest_chances(first["target"], second["target"])
        result |= {"against": second, "chances": {winner: float(share) for winner, share in chances.items()}}
        if roll_die:
            result["winner"] = contest_winner(first["margin"], second["margin"])
    return result


def weighed(attempt: Attempt, plan: CheckPlan) -> Result:
    """One check before its dice."""
    return {
        "score": attempt.score,
        "value": attempt.value,
        "range": attempt.range,
        "modifiers": [each.key for each in plan.modifiers if each.key and not each.waived],
        "custom": [
            {"name": each.name, "kind": str(each.kind)}
            for each in plan.modifiers
            if each.origin == Origin.CUSTOM
        ],
        "applied": [
            asdict(each) | {"kind": str(each.kind), "origin": str(each.origin)} for each in plan.modifiers
        ],
        "pairs": [
            {"bonus": bonus and bonus.name, "penalty": penalty and penalty.name}
            for bonus, penalty in plan.pairs
        ],
        "bonuses": len(plan.counting(Sway.BONUS)),
        "penalties": len(plan.counting(Sway.PENALTY)),
        "target": plan.target,
        "chance": float(plan.chance),
    }


def _side(side: Side, roll_die: RollDie | None) -> Result:
    first, *parts = (
        weighed(attempt, plan) | (_dice(attempt, plan, roll_die) if roll_die else {})
        for attempt, plan in side.planned()
    )
    return first | {
        "character": side.character and side.character.id,
        "name": side.name,
        "privileges": [str(privilege) for privilege in side.privileges],
        "furious": any(privilege.furious for privilege in side.privileges),
        "parts": parts,
    }


def _dice(attempt: Attempt, plan: CheckPlan, roll_die: RollDie) -> Result:
    faces = list(attempt.faces) or [roll_die(CHECK_DIE) for _ in range(CHECK_DICE)]
    margin = plan.margin(faces)
    return {
        "faces": faces,
        "typed": bool(attempt.faces),
        "total": sum(faces),
        "margin": margin,
        "success": margin >= 0,
    }


def sentence(result: Result) -> str:
    intent = f" for “{result['intent']}”" if result["intent"] else ""
    if second := result["against"]:
        winner = {"first": result["name"], "second": second["name"]}.get(result["winner"])
        sides = "; ".join(f"{side['name']} {_told(side)}" for side in (result, second))
        ending = f"{winner} wins" if winner else "it is a draw"
        return f"{result['name']} and {second['name']} contest{intent}: {sides}; {ending}."
    checks = "; then ".join(_told(check) for check in (result, *result["parts"]))
    guard = "; the guard is spent" if result["furious"] and result["character"] else ""
    return f"{result['name']}{f',{intent},' if intent else ''} {checks}{guard}."


def _told(check: Result) -> str:
    outcome = f"{'success' if check['success'] else 'failure'} by {abs(check['margin'])}"
    pairs = [(pair["bonus"], pair["penalty"]) for pair in check["pairs"]]
    weights = [f"{bonus} cancels {penalty}" for bonus, penalty in pairs if bonus and penalty]
    if bonuses := [bonus for bonus, penalty in pairs if not penalty]:
        weights.append(f"+2 for {listed(bonuses)}")
    if penalties := [penalty for bonus, penalty in pairs if not bonus]:
        weights.append(f"−2 for {listed(penalties)}")
    weights += [f"{each['name']} waived" for each in check["applied"] if each["waived"]]
    why = f" ({', '.join(weights)})" if weights else ""
    score = f"{check['score']} {check['value']}" if check["score"] else f"a score of {check['value']}"
    return f"checks {score}{why} and rolls {check['total']} against {check['target']}, a {outcome}"
