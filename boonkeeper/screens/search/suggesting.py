"""What is offered as someone types a few letters: by quick find, and to complete a link or a tag."""

from dataclasses import dataclass

from django.db.models import Count, Min

from campaign.models import Member
from campaign.search import searchable, terms_of
from scenes.models import ScenePage, SceneStatus
from wiki.finder import Finder, of_seen_pages
from wiki.links import handle
from wiki.models import Note, NoteTag
from wiki.queries.finding import pages_named
from wiki.targets import Target, surroundings

MOST_PAGES = 8
MOST_OTHERS = 4
MOST_TAGS = 8


def likeliest_pages(member: Member, typed: str) -> list[Note]:
    """In the middle of a scene, its place and its cast come first, as far as the member knows of them."""
    here = ScenePage.seen_by(member).filter(scene__status=SceneStatus.RUNNING, scene__gone=False)
    return pages_named(member, typed, MOST_PAGES, at_hand=list(here.values_list("note", flat=True)))


def others_named(member: Member, query: str) -> list[Target]:
    """Heroes, characters, scenes and play sessions. A name with a word that starts so comes first."""
    terms = terms_of(query)
    if not terms:
        return []
    found: dict[tuple[str, int], tuple[bool, Target]] = {}
    for target in surroundings().targets(member):
        words = f" {searchable(target.name)}"
        if all(term in words for term in terms):
            found.setdefault((target.kind, target.id), (f" {terms[0]}" not in words, target))
    return [target for _, target in sorted(found.values(), key=lambda each: each[0])][:MOST_OTHERS]


@dataclass(frozen=True)
class Completions:
    """Each comes with what to write between the brackets."""

    pages: list[tuple[Note, str]]
    others: list[tuple[Target, str]]
    # Whether a link to just what was typed would lead nowhere.
    is_unwritten: bool


def completions(member: Member, typed: str) -> Completions:
    finder, pages = Finder(member), likeliest_pages(member, typed)
    finder.prepare([typed, *(note.title for note in pages)])
    return Completions(
        [(note, finder.link_text(note)) for note in pages],
        [(other, finder.link_text_of(other)) for other in others_named(member, typed)],
        bool(typed) and finder.find(typed) is None,
    )


def tags_like(member: Member, typed: str) -> list[str]:
    """The most used first."""
    tags = NoteTag.objects.filter(of_seen_pages(member), handle__contains=handle(typed.lstrip("# ")))
    counted = (
        tags.values("handle").annotate(uses=Count("id"), spelling=Min("name")).order_by("-uses", "handle")
    )
    return [tag["spelling"] for tag in counted[:MOST_TAGS]]
