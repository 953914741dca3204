"""Finding words in any script and letter case, the same way on every database."""

import re
import unicodedata

from django.db.models import Q

MOST_WORDS = 20
# Accents, and whatever else may become one. No script piles up 30 (Unicode's "stream-safe" figure).
_PILE_OF_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30})")


def fold(text: str) -> str:
    """The form in which text is stored for search, and in which it is searched for."""
    # Normalising sorts a letter's accents in quadratic time, so a pile of them is taken in pieces.
    folded = "".join(
        unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", piece).casefold())
        for piece in _PILE_OF_MARKS.split(text)
    )
    # Turkish has a dotted and a dotless i, and casefold() joins neither to the plain one.
    return folded.replace("i\N{COMBINING DOT ABOVE}", "i").replace("ı", "i").replace("’", "'")


def holding(query: str, column: str = "words") -> Q:
    """Rows whose folded column holds every word of the query."""
    return Q(*((f"{column}__contains", word) for word in fold(query).split()[:MOST_WORDS]))
