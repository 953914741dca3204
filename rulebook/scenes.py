"""Clocks, turns and the end of a scene."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

FEWEST_WEDGES, MOST_WEDGES = 2, 12
ACTIONS_BEFORE_OPPOSITION = 3

Actor = TypeVar("Actor")


def fill_clock(filled: int, wedges: int, amount: int) -> tuple[int, int]:
    """The wedges now filled, and how many run on into the next clock."""
    return min(wedges, filled + amount), max(0, filled + amount - wedges)


def next_to_act(cast: Sequence[Actor], actions: Iterable[Sequence[Actor]]) -> list[Actor]:
    """Those who acted least recently. `actions` says who took each action, newest first."""
    waiting = list(cast)
    for actors in actions:
        rest = [hero for hero in waiting if hero not in actors]
        if not rest:
            break
        waiting = rest
    return waiting


def opposition_may_act(actions: int) -> bool:
    return actions > 0 and actions % ACTIONS_BEFORE_OPPOSITION == 0


def first_aid_rolls(*, chose_taken_out: bool) -> int:
    """For each kind of lasting harm taken in the scene."""
    return 2 if chose_taken_out else 1
