"""Counts wrong invites and links. Each process keeps its own count, as a refused request writes nothing."""

import math
import time

from django.core.cache import cache

MOST_MISSES = 20
WINDOW = 10 * 60


def wait_for(guesser: str) -> int:
    """The seconds until this guesser may try again: 0 while they have tries left."""
    misses, until = _tally(guesser)
    return math.ceil(until - time.time()) if misses >= MOST_MISSES else 0


def note_miss(guesser: str) -> None:
    misses, until = _tally(guesser)
    cache.set(f"misses:{guesser}", (misses + 1, until), WINDOW)


def _tally(guesser: str) -> tuple[int, float]:
    misses, until = cache.get(f"misses:{guesser}", (0, 0.0))
    return (misses, until) if until > time.time() else (0, time.time() + WINDOW)
