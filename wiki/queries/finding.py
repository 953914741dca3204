"""Finding pages by a few letters of a name, or by any of their words."""

from collections.abc import Collection

from django.db.models import Case, Exists, F, OuterRef, Q, TextField, Value, When
from django.db.models.functions import Concat, Greatest, Length

from campaign.models import Member
from campaign.search import holding, terms_of
from wiki.finder import names_seen_by
from wiki.models import NameKind, Note, Secret

# What a row of suggestions shows.
GLANCE = ("title", "kind", "summary", "hidden", "known_to", "image")


def pages_named(member: Member, query: str, most: int, at_hand: Collection[int] = ()) -> list[Note]:
    """Those with a title or other name that holds every term, likeliest first. With no query, the latest.

    The pages whose ids are `at_hand` are likelier than any but one of just that name.
    """
    pages = Note.seen_by(member).only(*GLANCE)
    if not query:
        edited = Greatest("version", "gm_version") if member.is_gm else F("version")
        # With no ids the Case would be a bare 1, which PostgreSQL takes for the first column.
        first = [Case(When(pk__in=at_hand, then=0), default=1)] if at_hand else []
        return list(pages.order_by(*first, edited.desc(), "-id")[:most])
    terms = terms_of(query)
    if not terms:
        return []
    typed = " ".join(terms)
    each_starts_a_word = Q(*(Q(words__startswith=term) | Q(words__contains=f" {term}") for term in terms))
    closeness = Case(
        When(words=typed, then=0),
        When(Q(note__in=at_hand) & each_starts_a_word, then=1),
        When(words__startswith=typed, then=2),
        When(each_starts_a_word, then=3),
        default=4,
    )
    names = names_seen_by(member).filter(holding(query)).exclude(kind=NameKind.FORMER)
    # A page may be here under several names.
    ranked = names.order_by(closeness, Length("words"), "words", "note").values_list("note", flat=True)[
        : 5 * most
    ]
    best = list(dict.fromkeys(ranked))[:most]
    return sorted(pages.filter(pk__in=best), key=lambda note: best.index(note.id))


def pages_holding(member: Member, query: str, most: int) -> list[Note]:
    """Pages by name first, then those with part of the query in a name, then the rest."""
    best = [note.id for note in pages_named(member, query, most)]
    both = Concat("words", Value(" "), "gm_words", output_field=TextField())
    in_a_secret = Secret.seen_by(member).filter(holding(query)).values("note")
    any_term = Q(*(("words__contains", term) for term in terms_of(query)), _connector=Q.OR)
    in_a_name = names_seen_by(member).filter(any_term, note=OuterRef("pk")).exclude(kind=NameKind.FORMER)
    others = (
        Note.seen_by(member)
        .alias(readable=both if member.is_gm else F("words"), named=Exists(in_a_name))
        .filter(holding(query, "readable") | Q(pk__in=in_a_secret))
        .exclude(pk__in=best)
        .order_by("-named", "sort_key", "id")
    )
    best += others.values_list("id", flat=True)[: most - len(best)]
    pages = Note.seen_by(member).filter(pk__in=best).defer("words", "gm_words")
    return sorted(pages, key=lambda note: best.index(note.id))
