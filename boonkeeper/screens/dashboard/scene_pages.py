"""The pages of a scene as its GM works with them: what to bring in, to show and to tell."""

from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Entry, Member
from campaign.web.pages import page, typed_line
from scenes.models import Challenge, Scene, ScenePage, SceneStatus
from scenes.queries.showings import showing_on_display
from wiki.kinds import SecretEntry
from wiki.models import Note, NotePicture, Secret
from wiki.queries import reading
from wiki.queries.finding import pages_named
from wiki.reader import Reader

CHOICES = 8
_LISTED = ("title", "kind", "summary", "image", "hidden", "opposition")


@dataclass
class PageInPlay:
    note: Note
    # None if the scene does not name the page, and only has a challenge made from it.
    link: ScenePage | None = None
    is_on_the_board: bool = False
    secrets: list[Secret] = field(default_factory=list)


def _pages_in_play(member: Member, scene: Scene) -> dict[int, PageInPlay]:
    """By id: the place, then the cast, then the pages of other challenges."""
    links = sorted(ScenePage.list_for(member, scene=scene), key=lambda link: not link.is_place)
    by_note = {link.note_id: link for link in links}
    made_from = Challenge.seen_by(member).filter(scene=scene).exclude(note=None)
    opposing = list(made_from.values_list("note", flat=True))
    ids = [*by_note, *opposing]
    notes = Note.seen_by(member).only(*_LISTED).in_bulk(ids)
    return {
        each: PageInPlay(notes[each], by_note.get(each), each in opposing) for each in ids if each in notes
    }


def _secrets_to_tell(
    member: Member, scene: Scene, note_ids: list[int], players: list[Member]
) -> list[Secret]:
    """One that was told in this scene keeps its place, or the next would slide under the GM's finger."""
    secrets = list(Secret.seen_by(member).filter(note__in=note_ids).defer("words"))
    everyone = {player.id for player in players}
    untold = {
        each.id for each in secrets if each.hidden and not (everyone and everyone <= set(each.known_to))
    }
    if scene.started and len(untold) < len(secrets):
        tellings = Entry.seen_by(member).filter(seq__gt=scene.started, kind=SecretEntry.SECRET_REVEALED)
        untold.update(tellings.values_list("data__secret", flat=True))
    return [each for each in secrets if each.id in untold]


def _can_oppose(member: Member, scene: Scene) -> bool:
    return member.campaign.is_gnosis and scene.status != SceneStatus.ENDED


@page(Scene, gm=True)
def scene_pages(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    pages = _pages_in_play(member, scene)
    players = reading.players(member) if pages else []
    secrets = _secrets_to_tell(member, scene, list(pages), players)
    for secret in secrets:
        pages[secret.note_id].secrets.append(secret)
    reader = Reader(member)
    reader.prepare([*(each.note.summary for each in pages.values()), *(each.text for each in secrets)])
    context = {
        "scene": scene,
        "pages": pages.values(),
        "players": players,
        "reader": reader,
        "can_oppose": _can_oppose(member, scene),
    }
    return render(request, "dashboard/scene_pages.html", context)


@page(Scene, gm=True)
def page_picker(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    """The dialog or, with `q`, only its choices. Before anything is typed, those are the latest pages."""
    found = [note.id for note in pages_named(member, typed_line(request, "q"), CHOICES)]
    notes, here = Note.seen_by(member).only(*_LISTED).in_bulk(found), _pages_in_play(member, scene)
    choices = [here.get(each) or PageInPlay(notes[each]) for each in found]
    template = "choices" if "q" in request.GET else "picker"
    return render(
        request,
        f"dashboard/scene_pages/{template}.html",
        {"scene": scene, "choices": choices, "can_oppose": _can_oppose(member, scene)},
    )


@page(gm=True)
def on_display(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "dashboard/on_display.html", {"showing": showing_on_display(member)})


@page(Note, gm=True)
def show_dialog(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    """To show any of a page's pictures without the page."""
    in_texts = NotePicture.seen_by(member).filter(note=note).values_list("picture", "name")
    pictures = ({note.image_id: "Its main picture"} if note.image_id else {}) | dict(in_texts)
    context = {"note": note, "pictures": pictures.items(), "players": reading.players(member)}
    return render(request, "scenes/page/show_picture.html", context)
