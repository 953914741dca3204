"""What was said in play of a page, a Hero or a character.

It may read the whole history, so a screen asks for it only once it is scrolled to, and it is not live.
"""

from itertools import islice

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Entry, Member
from campaign.search import holding
from campaign.web.pages import page
from frameworks.models import Character
from heroes.models import Hero
from scenes.kinds import RollEntry, SceneEntry
from scenes.models import Post, Scene
from wiki.finder import Finder
from wiki.models import Note
from wiki.targets import Target, page_target, sheet_target

MOST_SAID = 10
# A Quest or a Fact is quoted in its entries too, but is listed by itself.
STORY = (SceneEntry.NARRATION, RollEntry.ROLL_SETTLED, RollEntry.ROLL_NARRATED, RollEntry.FLASHBACK)


def said_of(member: Member, target: Target, most: int) -> list[Entry]:
    """The latest narration that links to the target or is spoken by it, newest first."""
    finder = Finder(member)
    stems = finder.stems_of(target)
    named = Q(Q(pk__in=[]), *map(holding, stems), _connector=Q.OR)
    story = Entry.seen_by(member).filter(named, kind__in=STORY, undone=False, text__contains="[[")
    entries = story.order_by("-seq").iterator(chunk_size=most)
    linking = islice((each for each in entries if finder.is_linked_in(each.text, target, stems)), most)
    return sorted({*linking, *_spoken_by(member, target, most)}, key=lambda entry: -entry.seq)[:most]


def _spoken_by(member: Member, target: Target, most: int) -> QuerySet[Entry]:
    if target.is_page:
        posts = Post.spoken_by(member, target.id)
    else:
        posts = Post.seen_by(member).filter(**{target.kind: target.id})
    return Entry.seen_by(member).filter(seq__in=posts.order_by("-entry").values("entry")[:most])


def _show(request: HttpRequest, member: Member, target: Target) -> HttpResponse:
    said = said_of(member, target, MOST_SAID + 1)
    scenes = Scene.seen_by(member).only("title").in_bulk({each.scene for each in said if each.scene})
    context = {
        "name": target.name,
        "said": [(entry, scenes.get(entry.scene or 0)) for entry in said[:MOST_SAID]],
        "goes_on": len(said) > MOST_SAID,
        "is_page": target.is_page,
    }
    return render(request, "chronicle/said.html", context)


@page(Note)
def said_of_note(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return _show(request, member, page_target(note.id, note.title))


@page(Hero)
def said_of_hero(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    return _show(request, member, sheet_target("hero", hero))


@page(Character)
def said_of_character(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    return _show(request, member, sheet_target("character", character))
