"""Finding words whatever their script, letter case, accents and punctuation, alike on every database."""

import re
import unicodedata
from functools import lru_cache

from django.db.models import Q

MOST_WORDS = 20
# Accents, and whatever else may become one. No script piles up 30 (Unicode's "stream-safe" figure).
_PILE_OF_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30})")
# Marks that people leave out as they type: accents, Hebrew and Arabic vowel points, and variation selectors.
# The vowel signs of other scripts are part of the spelling.
_ACCENT = re.compile(
    r"[\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u0640\u064b-\u065f"
    r"\u0670\u06d6-\u06dc\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f]"
)
# Letters that Unicode does not take apart.
_SPELLINGS = {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
# They join, where other punctuation parts: obrien finds O'Brien.
_APOSTROPHES = "'’‘ʼʻ´"
_QUOTES = re.compile('["“”„«»「」]')


def fold(text: str) -> str:
    """The form in which two names are the same name: letter case does not matter, but accents do."""
    # Normalising sorts a letter's accents in quadratic time, so a pile of them is taken in pieces.
    folded = "".join(
        unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", piece).casefold())
        for piece in _PILE_OF_MARKS.split(text)
    )
    # Turkish has a dotted and a dotless i, and casefold() joins neither to the plain one.
    return folded.replace("i\N{COMBINING DOT ABOVE}", "i").replace("ı", "i").replace("’", "'")


def searchable(text: str) -> str:
    """The form in which text is stored for search, and searched for: plain words with a space between."""
    return " ".join(text.translate({ord(letter): plain_letter(letter) for letter in set(text)}).split())


@lru_cache(maxsize=20_000)
def plain_letter(letter: str) -> str:
    """What one character is in searchable text: some letters, a space, or nothing."""
    if letter in _APOSTROPHES:
        return ""
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", letter).casefold())
    return "".join(map(_plain_part, _ACCENT.sub("", parts)))


def _plain_part(part: str) -> str:
    category = unicodedata.category(part)
    if category == "Cf" or part in _APOSTROPHES:
        return ""
    if category[0] in "PZ" or category in ("Cc", "Cs") or (part.isascii() and not part.isalnum()):
        return " "
    return _SPELLINGS.get(part, part)


def terms_of(query: str) -> list[str]:
    """What must be found: each word, and each phrase in quotation marks."""
    terms: list[str] = []
    for place, piece in enumerate(_QUOTES.split(query)):
        quoted = place % 2 == 1
        terms += [searchable(piece)] if quoted else searchable(piece).split()
    return [term for term in terms if term][:MOST_WORDS]


def holding(query: str, column: str = "words") -> Q:
    """Rows whose searchable column holds every term of the query. Punctuation alone is found nowhere."""
    terms = terms_of(query)
    if query.strip() and not terms:
        return Q(pk__in=[])
    return Q(*((f"{column}__contains", term) for term in terms))
