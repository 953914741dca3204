"""The words of Adventure Frameworks 2.5: scores, markers, modifiers and privileges."""

from dataclasses import dataclass

from rulebook.terms import Term

LOWEST_SCORE, HIGHEST_SCORE = 1, 20
MOVEMENT = "Move"
# Each attribute, then its three skills.
DEFAULT_SCORES = {
    **{"Strength": 8, "Fight": 6, MOVEMENT: 6, "Explore": 6},
    **{"Acuity": 8, "Operate": 6, "Sneak": 6, "Study": 6},
    **{"Influence": 8, "Command": 6, "Negotiate": 6, "Perform": 6},
}


class Sway(Term):
    """Which way a modifier counts."""

    BONUS = "bonus"
    PENALTY = "penalty"


@dataclass(frozen=True)
class StandardModifier:
    key: str
    group: str
    kind: Sway
    hint: str

    @property
    def name(self) -> str:
        return self.key.title()


MODIFIERS = {
    modifier.key: modifier
    for modifier in (
        StandardModifier("cover", "Cover", Sway.PENALTY, "Something shields the target"),
        StandardModifier("crouch", "Cover", Sway.BONUS, "Dodging while crouched"),
        StandardModifier("close", "Range", Sway.PENALTY, "A Close weapon, 4 to 8 areas away"),
        StandardModifier("short", "Range", Sway.PENALTY, "A Short weapon, 9 to 24 areas away"),
        StandardModifier("inaccurate", "Range", Sway.PENALTY, "A weapon that is hard to aim"),
        StandardModifier("smaller", "Size", Sway.PENALTY, "The target is at least 2 sizes smaller"),
        StandardModifier("larger", "Size", Sway.BONUS, "The target is at least 2 sizes larger"),
        StandardModifier("hidden", "Visibility", Sway.PENALTY, "The target cannot be seen"),
        StandardModifier("burdened", "Condition", Sway.PENALTY, "Moving under a heavy load"),
        StandardModifier("flank", "Condition", Sway.PENALTY, "Pressed from more than one side"),
        StandardModifier("hysterical", "Condition", Sway.PENALTY, "2 or more trouble markers"),
        StandardModifier("shaken", "Condition", Sway.PENALTY, "2 or more resolve markers"),
        StandardModifier("wounded", "Condition", Sway.PENALTY, "2 or more destruction markers"),
        StandardModifier("authority", "Dispute", Sway.PENALTY, "Using authority on a radical"),
        StandardModifier("intoxicant", "Dispute", Sway.PENALTY, "Using an intoxicant on the orthodox"),
        StandardModifier("negative", "Reaction", Sway.PENALTY, "They are ill disposed"),
        StandardModifier("positive", "Reaction", Sway.BONUS, "They are well disposed"),
        StandardModifier("style", "Style", Sway.BONUS, "Done with flair"),
    )
}
OPPOSITES = (("smaller", "larger"), ("negative", "positive"), ("close", "short"))
# The distances, in areas, at which a weapon's keyword is a penalty. Further is out of range.
RANGE_BANDS = {"close": range(4, 9), "short": range(9, 25)}
# From each kind of marker to the condition that enough of them bring.
MARKERS = {"trouble": "hysterical", "resolve": "shaken", "destruction": "wounded"}
MARKERS_FOR_A_CONDITION = 2
MOST_MARKERS = 99


class Privilege(Term):
    TARGET = "target"
    BURST = "burst"
    CHARGE = "charge"
    SUNDRY = "sundry"

    @property
    def furious(self) -> bool:
        return self is not Privilege.TARGET

    @property
    def hint(self) -> str:
        return {
            Privilege.TARGET: "Aim for one spot",
            Privilege.BURST: "Attack several times with one weapon",
            Privilege.CHARGE: "Move and attack in one action",
            Privilege.SUNDRY: "Attack once with each weapon",
        }[self]
