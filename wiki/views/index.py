"""The wiki's front: every page, what changed lately, and what is linked but unwritten."""

from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.models import Member
from campaign.web.pages import page, typed_id, typed_line
from wiki.models import Note, NoteKind
from wiki.queries import index
from wiki.queries.index import Filters

ROWS = 50
# How many of the pages that want an unwritten one are named.
SOURCES_NAMED = 3
PLURALS = {
    NoteKind.PERSON: "People",
    NoteKind.PLACE: "Places",
    NoteKind.FACTION: "Factions",
    NoteKind.ITEM: "Items",
    NoteKind.LORE: "Lore",
    NoteKind.THREAD: "Threads",
    NoteKind.OTHER: "Other",
}


@page()
def notes(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "wiki/notes.html", _shelf(request, member))


@page()
def note_shelf(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "wiki/index/shelf.html", _shelf(request, member))


@page()
def note_tags(request: HttpRequest, member: Member) -> HttpResponse:
    filters = _filters(request)
    choices = index.tags_among(member, filters.pages(member))
    links = [(choice, _address(member, replace(filters, tag=str(choice.value)))) for choice in choices]
    return render(request, "wiki/index/choices.html", {"links": links, "none": "None of these has a tag."})


@page()
def note_parents(request: HttpRequest, member: Member) -> HttpResponse:
    filters = _filters(request)
    choices = index.parents_among(member, filters.pages(member))
    links = [(choice, _address(member, replace(filters, parent=int(choice.value)))) for choice in choices]
    none = "None of these is inside another page."
    return render(request, "wiki/index/choices.html", {"links": links, "none": none})


@page()
def notes_lately(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "wiki/lately.html", {"changes": index.changed_lately(member, ROWS)})


@page()
def notes_unwritten(request: HttpRequest, member: Member) -> HttpResponse:
    shown = Paginator(index.unwritten(member), ROWS).get_page(request.GET.get("page"))
    named = {each.title: each.wanted_by[:SOURCES_NAMED] for each in shown}
    sources = Note.seen_by(member).only("title").in_bulk({each for ids in named.values() for each in ids})
    rows = [
        {
            "title": each.title,
            "sources": [sources[note_id] for note_id in named[each.title] if note_id in sources],
            "more": len(each.wanted_by[SOURCES_NAMED:]),
        }
        for each in shown
    ]
    return render(request, "wiki/unwritten.html", {"rows": rows, "shown": shown})


def _shelf(request: HttpRequest, member: Member) -> dict[str, Any]:
    filters = _filters(request)
    counts = index.kind_counts(filters.of_any_kind(member))
    paginator = Paginator(index.as_rows(member, filters.pages(member)), ROWS)
    paginator.count = counts.get(filters.kind, 0) if filters.kind else sum(counts.values())
    shown = paginator.get_page(request.GET.get("page"))
    kinds = [("", "All", sum(counts.values()))]
    for kind, plural in PLURALS.items():
        if kind in counts or kind == filters.kind:
            kinds.append((kind.value, plural, counts.get(kind, 0)))
    return {
        "filters": filters,
        "query": _query(filters),
        "shown": shown,
        "kinds": [
            {"kind": kind, "name": name, "pages": pages, "url": _address(member, replace(filters, kind=kind))}
            for kind, name, pages in kinds
        ],
        "chosen": _chosen(member, filters),
        "deeper": _address(member, replace(filters, deep=True)),
    }


def _chosen(member: Member, filters: Filters) -> list[dict[str, str]]:
    """Each filter that is on, apart from the kind and the words, with the address that takes it off."""
    pages = Note.seen_by(member).only("title").in_bulk(filter(None, [filters.parent, filters.mentions]))

    def title(note_id: int) -> str:
        return pages[note_id].title if note_id in pages else "a page that is not here"

    chosen = []
    if filters.tag:
        chosen.append((f"#{filters.tag}", replace(filters, tag="")))
    if filters.parent:
        name = f"{'All of' if filters.deep else 'In'} {title(filters.parent)}"
        chosen.append((name, replace(filters, parent=0, deep=False)))
    if filters.mentions:
        chosen.append((f"Mentions {title(filters.mentions)}", replace(filters, mentions=0)))
    return [{"name": name, "url": _address(member, without)} for name, without in chosen]


def _filters(request: HttpRequest) -> Filters:
    kind = typed_line(request, "kind")
    return Filters(
        q=typed_line(request, "q"),
        kind=kind if kind in NoteKind.values else "",
        tag=typed_line(request, "tag"),
        parent=typed_id(request, "parent"),
        mentions=typed_id(request, "mentions"),
        deep=bool(typed_line(request, "deep")),
    )


def _query(filters: Filters) -> str:
    return urlencode({name: value for name, value in asdict(filters).items() if value})


def _address(member: Member, filters: Filters) -> str:
    return f"{reverse('notes', args=[member.campaign_id])}?{_query(filters)}".removesuffix("?")
