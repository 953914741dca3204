"""From the sides of a check to its preview or its result, and the result in words."""

from collections.abc import Callable, Sequence

from frameworks.services.planning import Attempt, Side
from frameworks.shapes import (
    AppliedModifier,
    ModifierPair,
    NamedModifier,
    Preview,
    Result,
    RolledCheck,
    RolledSide,
    Roller,
    WeaponRange,
    WeighedCheck,
    WeighedSide,
)
from rulebook.check_terms import Sway
from rulebook.checks import (
    CHECK_DICE,
    CHECK_DIE,
    CheckModifier,
    CheckPlan,
    Origin,
    contest_chances,
    contest_winner,
    reweigh_check,
)
from rulebook.wording import listed

RollDie = Callable[[int], int]


def preview_of(sides: Sequence[Side]) -> Preview:
    """One side, or a contest's two, before the dice."""
    first = _weighed_side(sides[0])
    if len(sides) == 1:
        return {**first, "against": None, "chances": None}
    second = _weighed_side(sides[1])
    return {**first, "against": second, "chances": _chances(first, second)}


def result_of(sides: Sequence[Side], intent: str, roll_die: RollDie) -> Result:
    """Roll for one side, or for a contest's two."""
    first = _rolled_side(sides[0], roll_die)
    return judged(first, _rolled_side(sides[1], roll_die) if len(sides) > 1 else None, intent)


def judged(first: RolledSide, second: RolledSide | None, intent: str) -> Result:
    """With a `second` side, it is a contest."""
    if second is None:
        return {**first, "intent": intent, "against": None, "chances": None, "winner": None}
    return {
        **first,
        "intent": intent,
        "against": second,
        "chances": _chances(first, second),
        "winner": contest_winner(first["margin"], second["margin"]),
    }


def _chances(first: WeighedCheck, second: WeighedCheck) -> dict[str, float]:
    chances = contest_chances(first["target"], second["target"])
    return {winner: float(chance) for winner, chance in chances.items()}


def _weighed_side(side: Side) -> WeighedSide:
    checks = [_weighed(attempt.score, attempt.range, plan) for attempt, plan in side.planned()]
    return {**checks[0], **_roller(side), "parts": checks[1:]}


def _rolled_side(side: Side, roll_die: RollDie) -> RolledSide:
    checks = [_rolled(attempt, plan, roll_die) for attempt, plan in side.planned()]
    return {**checks[0], **_roller(side), "parts": checks[1:]}


def _roller(side: Side) -> Roller:
    return {
        "character": side.character.id if side.character else None,
        "name": side.name,
        "privileges": [privilege.value for privilege in side.privileges],
        "furious": side.furious,
    }


def _weighed(score: str, weapon: WeaponRange | None, plan: CheckPlan) -> WeighedCheck:
    counting = [each for each in plan.modifiers if not each.waived]
    return {
        "score": score,
        "value": plan.score,
        "range": weapon,
        "modifiers": [each.key for each in counting if each.key],
        "custom": [_named(each) for each in counting if each.origin == Origin.CUSTOM],
        "applied": [_applied(each) for each in plan.modifiers],
        "pairs": [_pair(bonus, penalty) for bonus, penalty in plan.pairs],
        "bonuses": len(plan.counting(Sway.BONUS)),
        "penalties": len(plan.counting(Sway.PENALTY)),
        "target": plan.target,
        "chance": float(plan.chance),
    }


def _named(modifier: CheckModifier) -> NamedModifier:
    return {"name": modifier.name, "kind": modifier.kind.value}


def _applied(modifier: CheckModifier) -> AppliedModifier:
    return {
        **_named(modifier),
        "origin": modifier.origin.value,
        "key": modifier.key,
        "waived": modifier.waived,
    }


def _pair(bonus: CheckModifier | None, penalty: CheckModifier | None) -> ModifierPair:
    return {"bonus": bonus.name if bonus else None, "penalty": penalty.name if penalty else None}


def _rolled(attempt: Attempt, plan: CheckPlan, roll_die: RollDie) -> RolledCheck:
    faces = list(attempt.faces) or [roll_die(CHECK_DIE) for _ in range(CHECK_DICE)]
    return _landed(_weighed(attempt.score, attempt.range, plan), plan, faces, typed=bool(attempt.faces))


def modifiers_of(check: RolledCheck) -> list[CheckModifier]:
    return [
        CheckModifier(each["name"], Sway(each["kind"]), Origin(each["origin"]), each["key"], each["waived"])
        for each in check["applied"]
    ]


def with_modifiers(check: RolledCheck, modifiers: Sequence[CheckModifier]) -> RolledCheck:
    """The same faces, judged again."""
    plan = reweigh_check(check["value"], modifiers)
    return _landed(_weighed(check["score"], check["range"], plan), plan, check["faces"], typed=check["typed"])


def _landed(weighed: WeighedCheck, plan: CheckPlan, faces: list[int], *, typed: bool) -> RolledCheck:
    margin = plan.margin(faces)
    return {
        **weighed,
        "faces": faces,
        "typed": typed,
        "total": sum(faces),
        "margin": margin,
        "success": margin >= 0,
    }


def sentence(result: Result) -> str:
    """For the history."""
    if result["against"]:
        return _contest_sentence(result, result["against"])
    who = f"{result['name']}, for “{result['intent']}”," if result["intent"] else result["name"]
    checks = "; then ".join(_told(check) for check in [result, *result["parts"]])
    guard = "; the guard is spent" if result["furious"] and result["character"] else ""
    return f"{who} {checks}{guard}."


def _contest_sentence(first: Result, second: RolledSide) -> str:
    intent = f" for “{first['intent']}”" if first["intent"] else ""
    if first["winner"] == "first":
        ending = f"{first['name']} wins"
    elif first["winner"] == "second":
        ending = f"{second['name']} wins"
    else:
        ending = "it is a draw"
    sides = f"{first['name']} {_told(first)}; {second['name']} {_told(second)}"
    return f"{first['name']} and {second['name']} contest{intent}: {sides}; {ending}."


def _told(check: RolledCheck) -> str:
    """`checks Sneak 11 (+2 for Style) and rolls 9 against 13, a success by 4`."""
    score = f"{check['score']} {check['value']}" if check["score"] else f"a score of {check['value']}"
    clauses = _modifier_clauses(check)
    why = f" ({', '.join(clauses)})" if clauses else ""
    outcome = "success" if check["success"] else "failure"
    dice = f"rolls {check['total']} against {check['target']}"
    return f"checks {score}{why} and {dice}, a {outcome} by {abs(check['margin'])}"


def _modifier_clauses(check: WeighedCheck) -> list[str]:
    """What cancelled what, what was left over, and what was waived."""
    clauses, bonuses, penalties = [], [], []
    for pair in check["pairs"]:
        bonus, penalty = pair["bonus"], pair["penalty"]
        if bonus and penalty:
            clauses.append(f"{bonus} cancels {penalty}")
        elif bonus:
            bonuses.append(bonus)
        elif penalty:
            penalties.append(penalty)
    if bonuses:
        clauses.append(f"+2 for {listed(bonuses)}")
    if penalties:
        clauses.append(f"−2 for {listed(penalties)}")
    return clauses + [f"{each['name']} waived" for each in check["applied"] if each["waived"]]
