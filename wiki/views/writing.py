"""The editor, its preview, and the short form for a page that a link asks for."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.models import Member
from campaign.recording.guards import require_gm
from campaign.web.fields import Body, Id, ShortText
from campaign.web.pages import page, typed_line
from rulebook.terms import TOP_TIER, Modifier, Risk, Scale
from wiki import limits
from wiki.api.fields import Markdown
from wiki.models import Note, NoteKind
from wiki.queries.pictures import pictures_at_hand
from wiki.queries.reading import players
from wiki.text.secrets import split_secrets

# Rows are in the form from the start, so that what is typed in them is kept with unsent text.
SPARE_PROPERTIES = 15
SPARE_CIRCUMSTANCES = 5
EXAMPLES = [
    ("[[Old Mill]]", "A link to a page, written or not"),
    ("[[Old Mill#Cellar|below]]", "A link to a heading, in other words"),
    ("![[Old Mill]]", "That page's text, shown here"),
    ("![[map.png|200]]", "A picture, 200 pixels wide"),
    ("## Heading", "A heading"),
    ("**bold** *italic* ==marked==", "Emphasis"),
    ("- item\n- [ ] task", "A list"),
    ("> [!note] Title", "A callout"),
    ("```pages\ntag: npc\n```", "A list of pages that keeps itself"),
]
GMS_EXAMPLE = ("%%He is lying.%%", "A secret, moved out of the text when you save")


@page()
def new_note(request: HttpRequest, member: Member) -> HttpResponse:
    # A GM's page starts secret: showing it later is one click, and taking it back is too late.
    note = Note(title=typed_line(request, "title"), hidden=member.is_gm)
    if request.headers.get("HX-Request"):
        context = {"me": member, "note": note, "kinds": NoteKind, "limits": limits}
        return render(request, "wiki/missing_page.html", context)
    return _editor(request, member, note)


@page(Note)
def note_editor(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    if note.locked:
        require_gm(member, "change a locked page")
    return _editor(request, member, note)


def _editor(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    pictures = list(pictures_at_hand(member, note))
    context = {
        "me": member,
        "note": note,
        "kinds": NoteKind,
        "limits": limits,
        "examples": [*EXAMPLES, GMS_EXAMPLE] if member.is_gm else EXAMPLES,
        "parent": Note.seen_by(member).filter(pk=note.parent_id or 0).only("title").first(),
        "properties": _with_spares(note.properties, SPARE_PROPERTIES, limits.MOST_PROPERTIES),
        "pictures": pictures,
        "removable": [row.id for row in pictures if member.acts_for(row.author_id)],
        # A main picture that came through the API has no name, and so no row.
        "unlisted_image": note.image_id and all(row.picture_id != note.image_id for row in pictures),
    }
    if member.is_gm:
        context |= {
            "players": players(member),
            "circumstances": _with_spares(note.circumstances, SPARE_CIRCUMSTANCES, limits.MOST_CIRCUMSTANCES),
            "tiers": range(1, TOP_TIER + 1),
            "scales": list(Scale),
            "risks": list(Risk),
            "modifiers": list(Modifier),
        }
    return render(request, "wiki/note_editor.html", context)


def _with_spares(rows: Sequence[object], spare: int, most: int) -> list[object]:
    return [*rows, *({} for _ in range(spare))][:most]


class Draft(Body):
    text = Markdown(default="")
    part = ShortText(default="text")
    page = Id(default=None, allow_null=True)


@require_POST
@page()
def note_preview(request: HttpRequest, member: Member) -> HttpResponse:
    """It changes nothing. It is a POST because a page's text does not fit in an address."""
    draft = Draft(data=request.POST)
    draft.is_valid(raise_exception=True)
    context = dict(draft.validated_data)
    if member.is_gm and context["part"] == "text":
        context["text"], context["secrets"] = split_secrets(context["text"])
    return render(request, "wiki/editor/preview.html", context)
