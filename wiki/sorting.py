"""The order in which people expect names: Session 2 before Session 10, and Élodie before Zora."""

import re
import unicodedata

from campaign.search import fold

LONGEST_KEY = 200


def sort_key(name: str) -> str:
    """Text that sorts so when compared plainly, by Python or the database. It is never empty."""
    letters = unicodedata.normalize("NFKD", fold(name[:LONGEST_KEY]))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = " ".join(re.findall(r"[^\W_]+", unaccented))
    return re.sub(r"[0-9]+", _by_size, words)[:LONGEST_KEY] or "0"


def _by_size(number: re.Match[str]) -> str:
    """A number's length goes first, as a shorter one is smaller."""
    digits = number[0].lstrip("0")
    return f"{len(digits):03}{digits}"
