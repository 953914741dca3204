"""A fenced block named `pages`, which lists the pages that fit its lines."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from wiki.finder import Finder
from wiki.links import LINK, handle
from wiki.models import Note, NoteKind, NoteTag
from wiki.queries.notes import with_all_inside

MOST_ROWS = 200
MOST_TERMS = 20
KEYS = ("tag", "without", "kind", "in", "show", "head")


class Malformed(Exception):
    """With a sentence for whoever wrote the list."""


@dataclass
class Wanted:
    tags: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    heads: list[str] = field(default_factory=list)

    def head_row(self) -> list[str]:
        """The titles' column comes first. One that `head:` does not reach keeps its own name."""
        names = ["Page", *self.columns]
        return self.heads[: len(names)] + names[len(self.heads) :]


def read_list(source: str) -> Wanted:
    wanted = Wanted()
    lists = [wanted.tags, wanted.without, wanted.kinds, wanted.places, wanted.columns, wanted.heads]
    terms = dict(zip(KEYS, lists, strict=True))
    for line in filter(str.strip, source.split("\n")):
        key, _, value = (part.strip() for part in line.partition(":"))
        key = "tag" if key.lower() == "tags" else key.lower()
        if key not in terms:
            keys = "tag:, without:, kind:, in:, show: or head:"
            raise Malformed(f"“{line.strip()[:60]}” does not begin with {keys}.")
        values = _places(value) if key == "in" else [each.strip() for each in value.split(",")]
        if not any(values):
            raise Malformed(f"Nothing follows “{key}:”.")
        terms[key].extend(filter(None, values))
        if sum(map(len, lists)) > MOST_TERMS:
            raise Malformed(f"It names more than {MOST_TERMS} tags, kinds, places and columns.")
    for kind in wanted.kinds:
        if kind.lower() not in NoteKind.values:
            raise Malformed(f"“{kind[:60]}” is no kind of page. The kinds are {', '.join(NoteKind.values)}.")
    return wanted


def _places(value: str) -> list[str]:
    return [inside.partition("|")[0].strip() for inside in LINK.findall(value)] or [value[:200]]


def pages_for(finder: Finder, wanted: Wanted) -> QuerySet[Note]:
    """Those with every tag, of any of the kinds, and anywhere under any of the places."""
    pages = Note.seen_by(finder.viewer)
    tagged = NoteTag.objects.filter(campaign_id=finder.viewer.campaign_id).values("note")
    for tag in wanted.tags:
        pages = pages.filter(pk__in=tagged.filter(handle__in=_spellings(tag)))
    for tag in wanted.without:
        pages = pages.exclude(pk__in=tagged.filter(handle__in=_spellings(tag)))
    if wanted.kinds:
        pages = pages.filter(kind__in=[kind.lower() for kind in wanted.kinds])
    if wanted.places:
        pages = pages.filter(parent__in=with_all_inside(finder.viewer, map(finder.page_id, wanted.places)))
    return pages.order_by("sort_key", "id").only("title", "kind", "summary", "tags", "properties", "hidden")


def _spellings(tag: str) -> list[str]:
    return [handle(tag), handle(tag.removeprefix("#"))]


def cell(note: Note, column: str) -> str:
    """A line of Markdown. A property comes before a built-in column of the same name."""
    name = handle(column)
    if values := [each["value"] for each in note.properties if handle(each["name"]) == name]:
        return ", ".join(values)
    built_in = {"summary": note.summary, "kind": note.get_kind_display(), "tags": ", ".join(note.tags)}
    return built_in.get(name, "")
