"""A date is an instant, kept and told in UTC. Whatever shows it turns it into the reader's own time."""

import re
from datetime import UTC, datetime

FIRST_YEAR, LAST_YEAR = 1970, 2999
_STORED = "%Y-%m-%dT%H:%M:%SZ"
# How an entry's sentence gives a time.
_TOLD = "%a %d %b %Y, %H:%M UTC"
_IN_A_SENTENCE = re.compile(r"([A-Z][a-z]{2} \d\d [A-Z][a-z]{2} [12]\d{3}, \d\d:\d\d UTC)")


def stored(moment: datetime) -> str:
    """As text that sorts in the order of time, since a recorded row holds only what JSON can."""
    return moment.astimezone(UTC).strftime(_STORED)


def is_stored(text: str) -> bool:
    try:
        moment = datetime.strptime(text, _STORED).replace(tzinfo=UTC)
    except ValueError:
        return False
    return FIRST_YEAR <= moment.year <= LAST_YEAR and stored(moment) == text


def told(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(_TOLD)


def split_at_times(sentence: str) -> list[str | datetime]:
    """The sentence's words, and between them each time that `told` wrote."""
    parts = _IN_A_SENTENCE.split(sentence)
    return [_read(part) if place % 2 else part for place, part in enumerate(parts)]


def _read(words: str) -> str | datetime:
    try:
        return datetime.strptime(words, _TOLD).replace(tzinfo=UTC)
    except ValueError:
        # Someone typed what only looks like one.
        return words
