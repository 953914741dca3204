"""Relations: the links in pages' properties, and in secrets that are written as properties."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from campaign.models import Member
from wiki.finder import Finder, links_seen_by

LOOKED_UP_AT_ONCE = 250


@dataclass(frozen=True)
class Relation:
    # Its link's, to page by.
    id: int
    source: int
    target: int
    name: str
    secret: int | None


def relations(member: Member, after: int = 0) -> Iterator[Relation]:
    """Those between two pages that the member may see."""
    finder = Finder(member)
    links = links_seen_by(member).exclude(relation="").filter(id__gt=after).order_by("id")
    unread = links.iterator(LOOKED_UP_AT_ONCE)
    while batch := list(islice(unread, LOOKED_UP_AT_ONCE)):
        finder.prepare(link.title for link in batch)
        for link in batch:
            if target := finder.page_id(link.title):
                yield Relation(link.id, link.note_id, target, link.relation, link.secret_id)
