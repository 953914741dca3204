"""A page's revisions, with one of them compared to the one before."""

from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.web.pages import page, typed_id
from wiki.comparing import Piece, compare
from wiki.models import Note, NoteKind
from wiki.queries.revisions import Revision, Wording, revisions

LISTED = 25
TAGS = {"same": "span", "removed": "del", "added": "ins", "skipped": "small"}
LABELS = {
    "title": "Title",
    "kind": "Kind",
    "summary": "Summary",
    "other_names": "Other names",
    "tags": "Tags",
    "parent_id": "Inside",
    "properties": "Properties",
    "resolved": "Resolved",
    "text": "Text",
    "gm_note": "Running notes",
    "opposition": "Opposition",
    "circumstances": "Circumstances",
}


@dataclass(frozen=True)
class Difference:
    label: str
    pieces: list[Piece]

    @property
    def html(self) -> SafeString:
        """Built here, as a template's own spaces would show between the pieces."""
        return format_html_join(
            "", "<{0}>{1}</{0}>", ((TAGS[each.change], each.text) for each in self.pieces)
        )


@page(Note)
def note_revisions(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    every = revisions(member, note)
    if before := typed_id(request, "before"):
        every = dropwhile(lambda revision: revision.seq >= before, every)
    found = list(islice(every, LISTED + 1))
    listed, wanted = found[:LISTED], typed_id(request, "seq")
    chosen = next((each for each in listed if each.seq == wanted), listed[0] if listed else None)
    context = {
        "note": note,
        "rows": [(each, ", ".join(LABELS[column] for column in each.changed)) for each in listed],
        "before": before or "",
        "older": listed[-1].seq if len(found) > LISTED else None,
        "chosen": chosen,
        "differences": _differences(member, chosen) if chosen else [],
        "is_current": not before and listed and chosen is listed[0],
        "would_reveal": member.is_gm and chosen and chosen.hidden and (not note.hidden or note.known_to),
        "may_edit": member.is_gm or not note.locked,
    }
    return render(request, "wiki/revisions.html", context)


def _differences(member: Member, revision: Revision) -> list[Difference]:
    def text(wording: Wording | None, column: str) -> str:
        return _as_text(member, column, wording[column]) if wording else ""

    return [
        Difference(LABELS[column], compare(text(revision.earlier, column), text(revision.wording, column)))
        for column in revision.changed
    ]


def _as_text(member: Member, column: str, value: Any) -> str:
    match column:
        case "kind":
            return str(NoteKind(value).label)
        case "resolved":
            return "Yes" if value else "No"
        case "tags" | "other_names":
            return ", ".join(value)
        case "parent_id":
            return Note.seen_by(member).filter(pk=value).values_list("title", flat=True).first() or ""
        case "properties":
            return "".join(f"{each['name']}: {each['value']}\n" for each in value)
        case "opposition":
            return "".join(f"{name}: {term}\n" for name, term in (value or {}).items()).replace("_", " ")
        case "circumstances":
            return "".join(f"{_as_line(each)}\n" for each in value)
    return str(value)


def _as_line(circumstance: dict[str, Any]) -> str:
    terms = [modifier.replace("_", " ") for modifier in circumstance["modifiers"]]
    terms += [circumstance["condition"], "hidden" if circumstance["hidden"] else ""]
    return ", ".join(filter(None, [f"{circumstance['name']} {circumstance['tier']}", *terms]))
