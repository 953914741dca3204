"""Finding words in any script and letter case, the same way on every database."""

import unicodedata

from django.db.models import Q

MOST_WORDS = 20


def fold(text: str) -> str:
    """The form in which text is stored for search, and in which it is searched for."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    # Turkish has a dotted and a dotless i, and casefold() joins neither to the plain one.
    return folded.replace("i\N{COMBINING DOT ABOVE}", "i").replace("ı", "i").replace("’", "'")


def holding(query: str, column: str = "words") -> Q:
    """Rows whose folded column holds every word of the query."""
    return Q(*((f"{column}__contains", word) for word in fold(query).split()[:MOST_WORDS]))
