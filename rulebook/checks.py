"""Adventure Frameworks checks: 3d6 at or under a target that all modifiers together move by 2 at most."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product, zip_longest

from rulebook.check_terms import (
    MARKERS,
    MARKERS_FOR_A_CONDITION,
    MODIFIERS,
    OPPOSITES,
    RANGE_BANDS,
    Privilege,
    Sway,
)
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Term
from rulebook.wording import counted

CHECK_DICE, CHECK_DIE = 3, 6
SHIFT = 2
_WAYS = Counter(map(sum, product(range(1, CHECK_DIE + 1), repeat=CHECK_DICE)))


class Origin(Term):
    """Why a modifier is on a check."""

    SHEET = "sheet"
    SCENE = "scene"
    RANGE = "range"
    PICKED = "picked"
    CUSTOM = "custom"
    PRIVILEGE = "privilege"


@dataclass(frozen=True)
class CheckModifier:
    """One modifier on one check. `key` is blank for one that the referee has named."""

    name: str
    kind: Sway
    origin: Origin = Origin.CUSTOM
    key: str = ""
    waived: bool = False


def standard_modifier(key: str, origin: Origin = Origin.PICKED) -> CheckModifier:
    if key not in MODIFIERS:
        raise Refusal(RefusalCode.UNKNOWN_MODIFIER, f"There is no modifier called “{key}”.")
    return CheckModifier(MODIFIERS[key].name, MODIFIERS[key].kind, origin, key)


def check_chance(target: int) -> Fraction:
    """The exact chance of 3d6 at or under the target."""
    return Fraction(sum(ways for total, ways in _WAYS.items() if total <= target), _WAYS.total())


def privileges_allowed(bonuses: int, penalties: int) -> int:
    """Each needs the target not to be below the score yet, and then counts as a penalty."""
    return max(0, bonuses - penalties + 1)


def check_target(score: int, bonuses: int = 0, penalties: int = 0, privileges: int = 0) -> int:
    """The modified target. Refuses more privileges than can be claimed."""
    allowed = privileges_allowed(bonuses, penalties)
    if privileges > allowed:
        most = f"Only {counted(allowed, 'privilege')} fits" if allowed else "No privilege fits"
        raise Refusal(
            RefusalCode.PRIVILEGE_UNAVAILABLE, f"{most}: the target would be below the score already."
        )
    lead = bonuses - penalties - privileges
    return score + SHIFT * ((lead > 0) - (lead < 0))


def conditions(markers: Mapping[str, int], burdened: bool) -> list[str]:
    """The keys of the modifiers that a sheet brings by itself."""
    marked = [key for marker, key in MARKERS.items() if markers.get(marker, 0) >= MARKERS_FOR_A_CONDITION]
    return [*marked, "burdened"] if burdened else marked


def range_modifiers(keyword: str, areas: int) -> list[CheckModifier]:
    band = RANGE_BANDS[keyword]
    if areas >= band.stop:
        reach = f"A {keyword.title()} weapon reaches {band[-1]} areas"
        raise Refusal(RefusalCode.OUT_OF_RANGE, f"{reach}, so a target at {areas} is out of range.")
    return [standard_modifier(keyword, Origin.RANGE)] if areas in band else []


def refuse_opposites(keys: Collection[str]) -> None:
    for one, other in OPPOSITES:
        if one in keys and other in keys:
            raise Refusal(
                RefusalCode.OPPOSITE_MODIFIERS, f"{one.title()} and {other.title()} cannot both apply."
            )


def refuse_furious(privileges: Iterable[Privilege], *, guard: bool) -> None:
    furious = [privilege.label for privilege in privileges if privilege.furious]
    if furious and not guard:
        raise Refusal(
            RefusalCode.NO_GUARD, f"{furious[0]} costs the guard, which is spent until the next turn."
        )
    if len(furious) > 1:
        raise Refusal(
            RefusalCode.NO_GUARD, f"{furious[0]} and {furious[1]} each cost the guard, and there is only one."
        )


def refuse_parts(privileges: Collection[Privilege], further: int) -> None:
    """`further` counts the action's checks after its first."""
    if further and not any(privilege.furious for privilege in privileges):
        raise Refusal(
            RefusalCode.NOT_FURIOUS, "Only Burst, Charge or Sundry makes several checks in one action."
        )
    if further > 1 and Privilege.CHARGE in privileges:
        raise Refusal(RefusalCode.TOO_MANY_CHECKS, "A Charge is two checks: the move and the attack.")


@dataclass(frozen=True)
class CheckPlan:
    """A check before its dice. A preview and the roll share it."""

    score: int
    modifiers: tuple[CheckModifier, ...]
    target: int

    def counting(self, kind: Sway) -> list[CheckModifier]:
        """Claimed privileges are among the penalties."""
        return [modifier for modifier in self.modifiers if modifier.kind == kind and not modifier.waived]

    @property
    def chance(self) -> Fraction:
        return check_chance(self.target)

    @property
    def pairs(self) -> list[tuple[CheckModifier | None, CheckModifier | None]]:
        """Each bonus with the penalty that it cancels, then what is left over with None."""
        return list(zip_longest(self.counting(Sway.BONUS), self.counting(Sway.PENALTY)))

    def margin(self, faces: Sequence[int]) -> int:
        """0 or more is a success."""
        if len(faces) != CHECK_DICE or not all(1 <= face <= CHECK_DIE for face in faces):
            raise Refusal(RefusalCode.WRONG_FACES, "A check is three dice, each from 1 to 6, such as 3 4 5.")
        return self.target - sum(faces)


def plan_check(
    score: int,
    modifiers: Iterable[CheckModifier] = (),
    privileges: Iterable[Privilege] = (),
    *,
    movement: bool = False,
    guard: bool = True,
    waived: Collection[str] = (),
) -> CheckPlan:
    """Weigh a check. A standard modifier or a privilege counts once, however often it is named."""
    applying: list[CheckModifier] = []
    for modifier in modifiers:
        repeated = modifier.key and any(modifier.key == earlier.key for earlier in applying)
        if not repeated and (movement or modifier.key != "burdened"):
            applying.append(replace(modifier, waived=True) if modifier.key in waived else modifier)
    counting = [modifier for modifier in applying if not modifier.waived]
    refuse_opposites([modifier.key for modifier in counting])
    claimed = list(dict.fromkeys(privileges))
    refuse_furious(claimed, guard=guard)
    bonuses = sum(modifier.kind == Sway.BONUS for modifier in counting)
    target = check_target(score, bonuses, len(counting) - bonuses, len(claimed))
    paid = [CheckModifier(claim.label, Sway.PENALTY, Origin.PRIVILEGE) for claim in claimed]
    return CheckPlan(score, (*applying, *paid), target)


def reweigh_check(score: int, modifiers: Sequence[CheckModifier]) -> CheckPlan:
    """Weigh a check whose dice have fallen. Its privileges are among the modifiers, and stand as claimed."""
    counting = [modifier for modifier in modifiers if not modifier.waived]
    refuse_opposites([modifier.key for modifier in counting])
    bonuses = sum(modifier.kind == Sway.BONUS for modifier in counting)
    return CheckPlan(score, tuple(modifiers), check_target(score, bonuses, len(counting) - bonuses))


def contest_winner(first_margin: int, second_margin: int) -> str:
    """`first`, `second` or `draw`."""
    if first_margin == second_margin:
        return "draw"
    return "first" if first_margin > second_margin else "second"


def contest_chances(first_target: int, second_target: int) -> dict[str, Fraction]:
    """The exact chance of each of `contest_winner`'s answers."""
    ways = dict.fromkeys(("first", "draw", "second"), 0)
    for (first, these), (second, those) in product(_WAYS.items(), repeat=2):
        ways[contest_winner(first_target - first, second_target - second)] += these * those
    return {winner: Fraction(count, _WAYS.total() ** 2) for winner, count in ways.items()}
