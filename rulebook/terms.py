"""The words of Gnosis that the rules are written in."""

from enum import StrEnum


class Term(StrEnum):
    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()


class Attribute(Term):
    POWER = "power"
    PRECISION = "precision"
    POSSIBILITY = "possibility"


ATTRIBUTES = tuple(Attribute)
ATTRIBUTE_DICE = (12, 10, 8)
TOP_TIER = 3


class BoonKind(Term):
    TALENT = "talent"
    GEAR = "gear"
    LOCATION = "location"
    COMPANION = "companion"
    ALLY = "ally"
    CONTACT = "contact"


class Modifier(Term):
    SLOW_BURN = "slow_burn"
    ONE_SHOT = "one_shot"
    SESSION = "session"


class Harm(Term):
    """Harm that clears when the scene ends."""

    STRESS = "stress"
    BLOOD = "blood"


class LastingHarm(Term):
    WOUNDS = "wounds"
    TRAUMA = "trauma"


class Risk(Term):
    SAFE = "safe"
    STRESSFUL = "stressful"
    BLOODY = "bloody"

    @property
    def harm(self) -> Harm | None:
        return {Risk.STRESSFUL: Harm.STRESS, Risk.BLOODY: Harm.BLOOD}.get(self)


class Scale(Term):
    UNHEROIC = "unheroic"
    PUNCHING_DOWN = "punching_down"
    SIMILAR_POWER = "similar_power"
    PUNCHING_UP = "punching_up"
    SEVERE_UNDERDOG = "severe_underdog"
    IMPOSSIBLE = "impossible"


class Outcome(Term):
    """From worst to best."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    TIE = "tie"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    @property
    def rank(self) -> int:
        """-2 to 2, with a tie at 0."""
        return OUTCOMES.index(self) - 2


OUTCOMES = tuple(Outcome)


class RollKind(Term):
    CHALLENGE = "challenge"
    MANEUVER = "maneuver"
    ASSESS = "assess"
    PLANNING = "planning"
    RECOVERY = "recovery"
