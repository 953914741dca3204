"""Stress and Blood, what they overflow into, and recovering from that."""

from rulebook.terms import Harm, LastingHarm
from rulebook.wording import counted

HARM_WEDGES = 3
OVERFLOWS_INTO = {Harm.STRESS: LastingHarm.TRAUMA, Harm.BLOOD: LastingHarm.WOUNDS}
RECOVERY_DIFFICULTY = {LastingHarm.WOUNDS: 20, LastingHarm.TRAUMA: 16}


def mark_harm(filled: int, amount: int) -> tuple[int, int]:
    """The wedges now filled, and the points that overflow."""
    return min(HARM_WEDGES, filled + amount), max(0, filled + amount - HARM_WEDGES)


def share_consequences(consequences: int, heroes: int) -> list[int]:
    """Even shares, with the odd ones going to the first Heroes."""
    each, odd = divmod(consequences, heroes)
    return [each + (place < odd) for place in range(heroes)]


def is_fair_share(shares: list[int], consequences: int) -> bool:
    return sum(shares) == consequences and max(shares) - min(shares) <= 1


def lasting(amount: int, harm: LastingHarm) -> str:
    """`1 Wound`, `2 Trauma`."""
    return counted(amount, "Wound") if harm == LastingHarm.WOUNDS else f"{amount} Trauma"
