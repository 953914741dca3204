"""What stands around one page: the way to it, what it holds and what mentions it."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Member, Role
from wiki.finder import Finder
from wiki.limits import DEEPEST_FILING
from wiki.models import Note
from wiki.queries.index import as_rows

# A page lists this many in a section, and leaves the rest to the index.
MOST_LISTED = 30


def players(member: Member) -> list[Member]:
    """Those whom the GM can tell something."""
    return list(Member.seen_by(member).filter(role=Role.PLAYER).only("name"))


def breadcrumbs(member: Member, note: Note) -> list[Note]:
    """From the top down. It ends below a page that the member cannot see, or it would show where that is."""
    above: list[Note] = []
    parents = Note.seen_by(member).only("title", "parent")
    while note.parent_id and len(above) < DEEPEST_FILING:
        parent = parents.filter(pk=note.parent_id).first()
        if parent is None:
            break
        above.insert(0, parent)
        note = parent
    return above


@dataclass(frozen=True)
class Listed:
    notes: list[Note]
    # How many more there are.
    more: int


def listed(member: Member, notes: QuerySet[Note]) -> Listed:
    first = list(as_rows(member, notes)[:MOST_LISTED])
    return Listed(first, notes.count() - len(first) if len(first) == MOST_LISTED else 0)


def inside(member: Member, note: Note) -> Listed:
    return listed(member, Note.seen_by(member).filter(parent=note.id))


@dataclass(frozen=True)
class Mentions:
    # By the name of a property, the pages in which it names this one.
    relations: list[tuple[str, Listed]]
    # The pages that link to it anywhere else.
    pages: Listed


def mentions(finder: Finder, note: Note) -> Mentions:
    member = finder.viewer
    sources: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, str] = {}
    links = finder.links_to_page(note.id).exclude(note=note.id).order_by("relation")
    for relation, source in links.values_list("relation", "note"):
        sources[spellings.setdefault(relation.casefold(), relation)].add(source)
    lists = {name: listed(member, Note.seen_by(member).filter(pk__in=ids)) for name, ids in sources.items()}
    in_texts = lists.pop("", Listed([], 0))
    return Mentions(list(lists.items()), in_texts)
