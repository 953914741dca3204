"""Small pieces of English that the rules' sentences share."""

from collections.abc import Iterable


def listed(words: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 Wound`, `2 Wounds`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
