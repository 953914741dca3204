"""The pages that a scene names: its place, which brings its Circumstances, and its cast.

No public entry names them, as either a page or its part in the scene may be a secret.
"""

from collections.abc import Collection, Sequence
from typing import TypedDict, cast

from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import counted
from scenes.kinds import SceneEntry
from scenes.models import Circumstance, PageRole, Scene, ScenePage, SceneStatus
from scenes.services.common import log_in
from wiki.models import Note

MOST_PAGES_A_SCENE = 200


class NamedPages(TypedDict, total=False):
    place_note: int | None
    cast_notes: Sequence[int]
    hidden_notes: Sequence[int]


class PagesOfScene:
    """Changes which pages one scene names."""

    def __init__(self, act: Action, scene: Scene) -> None:
        self.act, self.scene = act, scene
        rows = ScenePage.objects.filter(scene=scene, gone=False, note__gone=False).order_by("id")
        self.links = {link.note_id: link for link in act.rows(rows)}
        self.changed = False
        # Whether the table would notice: the place has brought a Circumstance that is not hidden.
        self.noticed = False

    def put(self, page: Note, role: str | None = None, hidden: bool | None = None) -> ScenePage:
        link = self.links.get(page.id) or self._add(page)
        if role == PageRole.PLACE:
            self.drop_all(PageRole.PLACE, but=[page.id])
        before = (link.role, link.hidden)
        link.role = role or link.role
        link.hidden = link.hidden if hidden is None else hidden
        self.changed |= (link.role, link.hidden) != before
        return link

    def _add(self, page: Note) -> ScenePage:
        if len(self.links) >= MOST_PAGES_A_SCENE:
            raise Refusal(RefusalCode.TOO_MANY, f"A scene names at most {MOST_PAGES_A_SCENE} pages.")
        self.links[page.id] = self.act.add(ScenePage(scene=self.scene, note=page))
        self.changed = True
        return self.links[page.id]

    def drop(self, link: ScenePage) -> None:
        """Before a scene starts, a place takes its Circumstances away again. In play they stay."""
        del self.links[link.note_id]
        link.gone = self.changed = True
        if link.is_place and self.scene.is_prepared:
            names = [each["name"] for each in self.act.follow(Note, link.note_id).circumstances]
            for circumstance in self._circumstances(names):
                circumstance.gone = True

    def drop_all(self, role: PageRole, but: Collection[int | None]) -> None:
        for link in list(self.links.values()):
            if link.role == role and link.note_id not in but:
                self.drop(link)

    def _circumstances(self, names: list[str]) -> list[Circumstance]:
        return self.act.rows(Circumstance.objects.filter(scene=self.scene, gone=False, name__in=names))

    def bring_circumstances(self, place: ScenePage) -> None:
        """Those that the scene lacks. They would give a hidden place away, so then they come hidden."""
        if self.scene.status == SceneStatus.ENDED or not self.act.campaign.is_gnosis:
            return
        held = self.act.follow(Note, place.note_id).circumstances
        there = {each.name for each in self._circumstances([terms["name"] for terms in held])}
        brought = [
            self.act.add(
                Circumstance(
                    scene=self.scene,
                    name=terms["name"],
                    tier=terms["tier"],
                    modifiers=list(terms["modifiers"]),
                    condition=terms["condition"],
                    hidden=terms["hidden"] or place.hidden,
                )
            )
            for terms in held
            if terms["name"] not in there
        ]
        self.changed |= bool(brought)
        # With no names, so that the entry stays public if one of them is hidden later.
        if shown := sum(not each.hidden for each in brought):
            self.act.note(f"the place brings {counted(shown, 'Circumstance')}")
            self.noticed = True

    def replace(self, wanted: NamedPages) -> None:
        """Replace each of the three parts that is given."""
        former_place = next((link.note_id for link in self.links.values() if link.is_place), None)
        place = wanted.get("place_note", former_place)
        present = wanted.get("cast_notes", [])
        self.act.load(Note, pk__in=present)
        self.drop_all(PageRole.PLACE, but=[place])
        if place:
            self.put(self.act.named(Note, place, "place_note"), PageRole.PLACE)
        if "cast_notes" in wanted:
            self.drop_all(PageRole.CAST, but=present)
        for page in present:
            if page != place:
                self.put(self.act.named(Note, page, "cast_notes"), PageRole.CAST)
        if "hidden_notes" in wanted:
            self._hide_only(wanted["hidden_notes"])
        if place and place != former_place:
            self.bring_circumstances(self.links[place])

    def _hide_only(self, hidden: Sequence[int]) -> None:
        if set(hidden) - self.links.keys():
            raise BadInput("hidden_notes", "Each of these must be the scene’s place, or in its cast.")
        for page, link in self.links.items():
            self.changed |= link.hidden != (page in hidden)
            link.hidden = page in hidden


def take_named_pages(values: dict[str, object]) -> NamedPages:
    """Take the fields that name pages out of a scene's body."""
    named = {field: values.pop(field) for field in NamedPages.__annotations__ if field in values}
    return cast(NamedPages, named)


@action(gm=True)
def name_page(
    act: Action, scene_id: int, *, note: int, role: str | None = None, hidden: bool | None = None
) -> Scene:
    """Put a page in a scene, or change its `role` or whether that is `hidden`.

    With the role `place`, it brings those of its Circumstances that the scene lacks.
    """
    scene, page = act.get(Scene, scene_id), act.named(Note, note, "note")
    pages = PagesOfScene(act, scene)
    link = pages.put(page, role, hidden)
    if role == PageRole.PLACE:
        pages.bring_circumstances(link)
    title = scene.peek("title")
    if pages.noticed:
        log_in(act, scene, SceneEntry.SCENE_CHANGED, f"The scene “{title}” is changed.")
    elif pages.changed:
        part = ("secretly " if link.hidden else "") + ("the place of" if link.is_place else "in")
        text = f"“{page.peek('title')}” is {part} the scene “{title}”."
        log_in(act, scene, SceneEntry.SCENE_CHANGED, text, hidden=True)
    return scene


@action(gm=True)
def unname_page(act: Action, scene_id: int, *, note: int) -> Scene:
    """Take a page out of a scene. A challenge that was made from it stays."""
    scene, page = act.get(Scene, scene_id), act.named(Note, note, "note")
    pages = PagesOfScene(act, scene)
    if page.id not in pages.links:
        raise BadInput("note", f"This scene does not name “{page.title}”.")
    pages.drop(pages.links[page.id])
    text = f"“{page.peek('title')}” is no longer in the scene “{scene.peek('title')}”."
    log_in(act, scene, SceneEntry.SCENE_CHANGED, text, hidden=True)
    return scene
