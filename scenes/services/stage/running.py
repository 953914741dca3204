"""Starting a scene, and ending it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.errors import BadInput
from campaign.models import Member, PlaySession, Role, UndoRight
from campaign.recording.recorder import Action, Rehearsal, action
from campaign.services.sessions import end_forgotten_session, ensure_session
from heroes.models import Disadvantage, Hero, HeroStatus
from heroes.services.rights import require_ready
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import counted, listed
from scenes.kinds import SceneEntry
from scenes.models import Challenge, Circumstance, Clock, Offer, Part, Roll, RollStatus, Scene, SceneStatus
from scenes.services.common import log_in, require_running
from scenes.services.rolls.settling import settle_open_rolls
from scenes.services.stage.cast import Aftermath, enter, finish, part_of, require_free
from scenes.services.stage.challenges import take_portrait
from scenes.services.stage.showing import clear_display

UNTITLED = "Untitled scene"


@dataclass(frozen=True)
class Ending:
    """What ending a scene would do, and what the GM is asked about."""

    heroes: list[Aftermath]
    open_rolls: int
    disadvantages: list[Disadvantage]
    circumstances: list[Circumstance]


@action(gm=True)
def start_scene(act: Action, scene_id: int, *, move: bool = False, heroes: Sequence[int] = ()) -> Scene:
    """Start a prepared scene. With `move`, Heroes who are in another scene come over with their harm."""
    scene = act.get(Scene, scene_id)
    if not scene.is_prepared:
        raise Refusal(
            RefusalCode.ALREADY_STARTED,
            f"“{scene.title}” has {'started' if scene.is_running else 'ended'} already.",
        )
    if scene.downtime:
        end_forgotten_session(act)
    for added in heroes:
        part_of(act, scene, require_ready(act.named(Hero, added, "heroes"))).gone = False
    cast = []
    for part in act.rows(Part.seen_by(act.member, even_gone=True).filter(scene=scene)):
        hero = act.follow(Hero, part.hero_id)
        if hero.gone or hero.status == HeroStatus.RETIRED:
            part.gone = True
            continue
        if not move:
            require_free(act, hero)
        cast.append(hero)
    settle_open_rolls(act, [hero for hero in cast if hero.scene])
    return begin(act, scene, cast)


def open_untitled_scene(act: Action, roller: Hero) -> Scene:
    """For a roll made while no scene is running. The players who are present come too."""
    session = PlaySession.seen_by(act.member).filter(open=True).first()
    party = Hero.seen_by(act.member).filter(
        status=HeroStatus.READY, owner__role=Role.PLAYER, owner__gone=False
    )
    others = act.rows(party.exclude(owner__in=session.absent if session else []).exclude(pk=roller.pk))
    scene = act.add(Scene(title=UNTITLED, status=SceneStatus.RUNNING))
    # What is carried waits for the scene that the GM has in mind.
    return begin(act, scene, [roller, *others], takes_carried=False)


def begin(act: Action, scene: Scene, cast: list[Hero], *, takes_carried: bool = True) -> Scene:
    if not scene.downtime:
        ensure_session(act)
    clear_display(act)
    scene.status, scene.started = SceneStatus.RUNNING, act.seq
    for hero in cast:
        enter(act, scene, hero)
    for clock in act.rows(Clock.objects.filter(scene=scene, will_last=True)):
        clock.scene, clock.will_last = None, False
    # A page may have been given its picture since the scene was prepared.
    for challenge in act.rows(Challenge.objects.filter(scene=scene).exclude(note=None)):
        take_portrait(act, challenge)
    if takes_carried:
        _take_carried(act, scene)
    with_whom = f", with {listed(hero.name for hero in cast)}" if cast else ""
    text = f"The {'downtime ' if scene.downtime else ''}scene “{scene.title}” begins{with_whom}."
    log_in(
        act, scene, SceneEntry.SCENE_STARTED, text, heroes=[hero.id for hero in cast], undo_right=UndoRight.GM
    )
    return scene


def _take_carried(act: Action, scene: Scene) -> None:
    carried = act.rows(Circumstance.objects.filter(campaign=act.campaign, carried=True))
    for circumstance in carried:
        circumstance.scene, circumstance.carried = scene, False
    # With no names, so that the scene's start stays public if one of them is hidden later.
    if shown := sum(not circumstance.hidden for circumstance in carried):
        act.note(f"{counted(shown, 'Circumstance')} carried over")


def _wind_up(act: Action, scene: Scene) -> list[Aftermath]:
    cast = act.rows(Hero.seen_by(act.member).filter(scene=require_running(scene).id))
    settle_open_rolls(act, cast, scene.id)
    # Those who left too: their leaving can no longer be undone.
    for part in map(act.rely, act.load(Part, scene=scene.id)):
        if part.begun and (hero := act.follow(Hero, part.hero_id)).is_ready:
            hero.finished_a_scene = True
    for offer in act.rows(Offer.seen_by(act.member).filter(scene=scene)):
        offer.gone = True
    scene.status = SceneStatus.ENDED
    return [finish(act, scene, hero) for hero in cast]


def preview_ending(member: Member, scene_id: int) -> Ending:
    """Say what ending a scene would clear, who would gain Favor and who would be owed First Aid."""
    act = Rehearsal(member)
    heroes = _wind_up(act, act.get(Scene, scene_id))
    return Ending(
        heroes,
        Roll.seen_by(member).filter(scene=scene_id, status=RollStatus.OPEN).count(),
        list(Disadvantage.seen_by(member).filter(hero__scene=scene_id).select_related("hero")),
        list(Circumstance.seen_by(member).filter(scene=scene_id)),
    )


@action(gm=True)
def end_scene(act: Action, scene_id: int, *, lift: Sequence[int] = (), carry: Sequence[int] = ()) -> Scene:
    """End a scene. `lift` names disadvantages that end with it; `carry`, Circumstances that go on."""
    scene = act.get(Scene, scene_id)
    heroes = [aftermath.hero.id for aftermath in _wind_up(act, scene)]
    for disadvantage in (act.named(Disadvantage, each, "lift") for each in lift):
        disadvantage.gone = True
        act.note(f"{disadvantage.name} no longer hinders {act.follow(Hero, disadvantage.hero_id).name}")
    for circumstance in (act.named(Circumstance, each, "carry") for each in carry):
        if circumstance.scene_id != scene.id:
            raise BadInput("carry", f"{circumstance.name} is not in this scene.")
        circumstance.carried = True
    log_in(act, scene, SceneEntry.SCENE_ENDED, f"The scene “{scene.title}” ends.", heroes=heroes)
    return scene
