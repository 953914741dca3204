"""Writing scenes ahead of play."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max

from campaign.images import CleanImage
from campaign.pictures import put_picture
from campaign.recording.edits import edit
from campaign.recording.recorder import Action, Game, action
from campaign.services.sessions import end_forgotten_session
from heroes.models import Hero
from heroes.services.rights import require_ready
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import SceneEntry
from scenes.models import Challenge, ChallengeStatus, Circumstance, Clock, InScene, Part, Scene, SceneStatus
from scenes.services.common import log_in
from scenes.services.stage.cast import part_of, require_free
from scenes.services.stage.pages import PagesOfScene, take_named_pages
from scenes.services.stage.running import begin


def _last_position(act: Action) -> int:
    prepared = Scene.seen_by(act.member).filter(status=SceneStatus.PREPARED)
    return (prepared.aggregate(last=Max("position"))["last"] or 0) + 1


def _require_prepared(scene: Scene) -> Scene:
    if not scene.is_prepared:
        raise Refusal(
            RefusalCode.ALREADY_STARTED, f"“{scene.title}” has been started, so it is part of the history."
        )
    return scene


@action(gm=True)
def prepare_scene(act: Action, *, heroes: Sequence[int] = (), start: bool = False, **values: Any) -> Scene:
    """Prepare a scene. Only the GM sees it until it starts; `start` does that at once."""
    if start and values.get("downtime"):
        end_forgotten_session(act)
    cast = [act.named(Hero, hero, "heroes") for hero in heroes]
    named = take_named_pages(values)
    scene = act.add(Scene(position=_last_position(act), **values))
    PagesOfScene(act, scene).replace(named)
    if start:
        for hero in cast:
            require_free(act, require_ready(hero))
        return begin(act, scene, cast)
    for hero in cast:
        act.add(Part(scene=scene, hero=hero))
    log_in(act, scene, SceneEntry.SCENE_PREPARED, f"The scene “{scene.title}” is prepared.")
    return scene


@action(gm=True)
def edit_scene(
    act: Action,
    scene_id: int,
    *,
    version: int | None = None,
    heroes: Sequence[int] | None = None,
    **values: Any,
) -> Scene:
    """Change a scene's text or its pages, or the Heroes of one that has not started."""
    scene = act.get(Scene, scene_id)
    named = take_named_pages(values)
    changed = edit(act, scene, values, version)
    if "downtime" in changed:
        _require_prepared(scene)
    if named:
        pages = PagesOfScene(act, scene)
        pages.replace(named)
        if pages.changed:
            changed.append("circumstances" if pages.noticed else "pages")
    if heroes is not None and _recast(act, scene, heroes):
        changed.append("heroes")
    if changed and {"gm_note", "pages"}.issuperset(changed):
        what = "list of pages of" if "pages" in changed else "private note on"
        log_in(act, scene, SceneEntry.SCENE_CHANGED, f"The {what} “{scene.title}” is changed.", hidden=True)
    elif changed:
        log_in(act, scene, SceneEntry.SCENE_CHANGED, f"The scene “{scene.title}” is changed.")
    return scene


def _recast(act: Action, scene: Scene, heroes: Sequence[int]) -> bool:
    parts = act.rows(Part.seen_by(act.member).filter(scene=scene))
    if {part.hero_id for part in parts} == set(heroes):
        return False
    _require_prepared(scene)
    for part in parts:
        part.gone = True
    for hero in heroes:
        part_of(act, scene, act.named(Hero, hero, "heroes")).gone = False
    return True


@action(gm=True)
def change_scene_image(act: Action, scene_id: int, picture: CleanImage | None = None) -> Scene:
    """Give a scene an image."""
    scene = act.get(Scene, scene_id)
    if put_picture(act, scene, "image", picture):
        log_in(
            act, scene, SceneEntry.SCENE_CHANGED, f"“{scene.title}” has {'a new' if picture else 'no'} image."
        )
    return scene


@action(gm=True)
def reveal_scene_note(act: Action, scene_id: int) -> Scene:
    """Read the GM's note on a scene out to the table. It moves into the history."""
    scene = act.get(Scene, scene_id)
    if scene.is_prepared or not scene.gm_note:
        raise Refusal(
            RefusalCode.NOTHING_TO_REVEAL,
            "There is a note to reveal only once it is written and its scene has started.",
        )
    note = scene.gm_note
    edit(act, scene, {"gm_note": ""})
    log_in(act, scene, SceneEntry.NARRATION, f"{act.member.name} reveals: “{note}”", data={"text": note})
    return scene


@action(gm=True)
def reorder_scene(act: Action, scene_id: int, *, place: int) -> Scene:
    """Move a prepared scene to a place in the list, counting from 1."""
    scene = _require_prepared(act.get(Scene, scene_id))
    others = [each for each in act.load(Scene, status=SceneStatus.PREPARED, gone=False) if each != scene]
    others.sort(key=lambda each: each.position)
    others.insert(place - 1, scene)
    for position, each in enumerate(others, 1):
        each.position = position
    log_in(
        act,
        scene,
        SceneEntry.SCENE_CHANGED,
        f"“{scene.title}” is now number {scene.position} of the prepared scenes.",
    )
    return scene


def _copy(act: Action, row: Game, **changes: Any) -> Game:
    return act.add(type(row)(**row.state() | changes))


def _copied_as_is() -> list[type[InScene]]:
    return [model for model in InScene.__subclasses__() if model.copied_as_is]


def _of(act: Action, model: Any, scene: Scene) -> list[Any]:
    return list(model.seen_by(act.member).filter(scene=scene))


@action(gm=True)
def copy_scene(act: Action, scene_id: int) -> Scene:
    """Prepare a copy of a scene, with its cast, Circumstances, challenges and empty clocks."""
    scene = act.get(Scene, scene_id)
    fresh = {"status": SceneStatus.PREPARED, "started": None, "position": _last_position(act)}
    copy = _copy(act, scene, title=f"{scene.title[:193]} (copy)", **fresh)
    for part in _of(act, Part, scene):
        _copy(act, part, scene_id=copy.id, begun=False)
    for each in _of(act, Circumstance, scene):
        _copy(act, each, scene_id=copy.id, used_in_session=None, finders=[], audience=[], carried=False)
    for model in _copied_as_is():
        for each in _of(act, model, scene):
            _copy(act, each, scene_id=copy.id)
    clocks = {each.id: _copy(act, each, scene_id=copy.id, filled=0) for each in _of(act, Clock, scene)}

    def twin(clock_id: int | None) -> int | None:
        return clocks[clock_id].id if clock_id in clocks else clock_id

    for clock in clocks.values():
        clock.runs_into_id = twin(clock.runs_into_id)
    for each in _of(act, Challenge, scene):
        tied = {"effort_id": twin(each.effort_id), "countdown_id": twin(each.countdown_id)}
        afresh = {"status": ChallengeStatus.OPEN, "undermined": False}
        _copy(act, each, scene_id=copy.id, **tied, **afresh)
    log_in(act, copy, SceneEntry.SCENE_PREPARED, f"The scene “{copy.title}” is prepared.")
    return copy


@action(gm=True)
def discard_scene(act: Action, scene_id: int) -> None:
    """Discard a scene that has not started."""
    scene = _require_prepared(act.get(Scene, scene_id))
    for model in (Part, Circumstance, Challenge, Clock, *_copied_as_is()):
        for row in _of(act, model, scene):
            act.rely(row).gone = True
    scene.gone = True
    log_in(act, scene, SceneEntry.SCENE_DISCARDED, f"The prepared scene “{scene.title}” is discarded.")
