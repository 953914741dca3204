"""From a margin to an outcome, and from an outcome to what it gives."""

from dataclasses import dataclass

from rulebook.terms import OUTCOMES, Outcome, Scale

FEWEST_PAIN_DICE, MOST_PAIN_DICE = 3, 12
# The highest static difficulty.
HARDEST = 99

# Each named opposition, with its Pain dice and its static difficulty.
OPPOSITIONS = (
    ("Unskilled", 3, 16),
    ("Apprentice", 4, 20),
    ("Journeyman", 5, 22),
    ("Master", 6, 23),
    ("Heroic", 7, 24),
    ("Artist", 8, 25),
    ("Inconceivable", 9, 26),
    ("Epic", 10, 26),
    ("Legendary", 11, 26),
    ("Mythic", 12, 27),
)

# The totals at which a Maneuver or Assess creates tier 1, 2 and 3.
CREATION_TOTALS = (16, 20, 24)


@dataclass(frozen=True)
class Gives:
    effect: int = 0
    at_a_cost: bool = False
    consequences: int = 0

    @property
    def worth(self) -> tuple[int, bool]:
        """For comparing: more is better."""
        return self.effect - self.consequences, not self.at_a_cost


def outcome_of(margin: int, critical_margin: int = 7) -> Outcome:
    rank = 0 if margin == 0 else 2 if abs(margin) >= critical_margin else 1
    return OUTCOMES[2 + (rank if margin > 0 else -rank)]


def gives(outcome: Outcome, scale: Scale) -> Gives:
    # The book's table is one ladder from 3 Consequences to 3 effect levels. Each scale slides it a rung.
    rung = max(-3, min(3, outcome.rank + 2 - tuple(Scale).index(scale)))
    return Gives(consequences=-rung) if rung < 0 else Gives(effect=max(rung, 1), at_a_cost=rung == 0)


def created_tier(total: int) -> int:
    """The tier of what a Maneuver or Assess creates: 0 for nothing."""
    return sum(total >= needed for needed in CREATION_TOTALS)


def countdown_wedges(outcome: Outcome) -> int:
    return max(0, -outcome.rank)


def free_flashbacks(outcome: Outcome) -> int:
    return max(0, outcome.rank)
