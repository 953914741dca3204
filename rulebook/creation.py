"""What a new Hero starts with, and the limits on a draft."""

from collections.abc import Iterable

from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import ATTRIBUTE_DICE

STARTING_LOGOS = 3
FREE_PATHS = 1
FREE_QUESTS = 1
MOST_CONTACTS = 2
MOST_KIT = 2


def check_dice(dice: Iterable[int]) -> None:
    if sorted(dice, reverse=True) != list(ATTRIBUTE_DICE):
        raise Refusal(
            RefusalCode.WRONG_DICE, "Power, Precision and Possibility share one d12, one d10 and one d8."
        )


def check_room(held: int, most: int, what: str) -> None:
    if held >= most:
        raise Refusal(
            RefusalCode.CREATION_LIMIT, f"A new Hero starts with at most {most} {what}. More come in play."
        )
