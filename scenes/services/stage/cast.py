"""Heroes coming into a scene and going out of it."""

from dataclasses import dataclass

from campaign.models import System
from campaign.recording.recorder import Action, action
from heroes.models import Hero, Recovery, RecoveryKind
from heroes.services.favor import gain_favor, gain_scene_favor, lose_restricted_favor
from heroes.services.pushing import land_pushed_harm
from heroes.services.rights import require_owner, require_ready
from rulebook.harm import lasting
from rulebook.refusal import Refusal, RefusalCode
from rulebook.scenes import first_aid_rolls
from rulebook.terms import LastingHarm
from rulebook.wording import listed
from scenes.kinds import SceneEntry
from scenes.models import Part, Scene
from scenes.services.common import log_in, require_present, require_running
from scenes.services.rolls.settling import settle_open_rolls
from scenes.services.stage.offers import end_offers
from scenes.services.stage.returning import first_aid_made, part_to_resume, parting_of, take_up_again

_LASTS_A_SCENE = (
    "stress",
    "blood",
    "fresh_wounds",
    "fresh_trauma",
    "soakable_wounds",
    "soakable_trauma",
    "had_harm_favor",
    "taken_out",
    "chose_taken_out",
    "momentum",
    "momentum_challenge",
    "ignores_wounds",
    "ignores_trauma",
    "spare_levels",
    "spare_challenge",
    "had_edge_recovery",
    "banked_reroll",
    "scene",
)


@dataclass(frozen=True)
class Aftermath:
    """What the end of a scene does for one Hero."""

    hero: Hero
    stress: int
    blood: int
    favor: int
    # The kinds of harm that First Aid is owed for, and how many rolls for each.
    first_aid: list[str]
    first_aid_rolls: int
    # The kinds of harm that blueprint 8 now adds one of.
    deferred: list[str]
    # The harm that was traded for Favor, and lands now: `1 Wound`.
    pushed: list[str]
    took_lasting_harm: bool

    @property
    def changes_nothing(self) -> bool:
        return not (self.stress or self.blood or self.favor or self.first_aid or self.deferred)


def part_of(act: Action, scene: Scene, hero: Hero) -> Part:
    parts = act.load(Part, scene=scene.id, hero=hero.id)
    return act.rely(parts[0]) if parts else act.add(Part(scene=scene, hero=hero))


def enter(act: Action, scene: Scene, hero: Hero) -> None:
    """Bring a Hero in. One who comes from another scene keeps their harm."""
    if hero.scene:
        part_of(act, act.follow(Scene, hero.scene), hero).gone = True
    else:
        hero.had_edge_recovery = False
    end_offers(act, hero)
    part = part_of(act, scene, hero)
    resumed = part_to_resume(act, part, hero)
    hero.scene, part.gone = scene.id, False
    if not part.begun:
        part.begun = True
        gain_scene_favor(act, hero)
    elif resumed:
        take_up_again(act, resumed, hero)


def require_free(act: Action, hero: Hero) -> None:
    if hero.scene:
        title = act.follow(Scene, hero.scene).title
        raise Refusal(
            RefusalCode.IN_ANOTHER_SCENE,
            f"{hero.name} is still in “{title}”. A Hero is in one scene at a time.",
        )


def finish(act: Action, scene: Scene, hero: Hero) -> Aftermath:
    """The recovery step."""
    pushed = land_pushed_harm(act, hero)
    taken = {harm: amount for harm in LastingHarm if (amount := getattr(hero, f"fresh_{harm}"))}
    deferred = [harm for harm in LastingHarm if getattr(hero, f"ignores_{harm}")]
    rolls, favor = first_aid_rolls(chose_taken_out=hero.chose_taken_out), hero.favor + hero.favor_reserve
    if taken and not hero.had_harm_favor:
        gain_favor(act, hero, 1, "the harm of this scene")
    owed = []
    for harm, amount in taken.items():
        if getattr(hero, harm) and (left := rolls - first_aid_made(act, scene, hero, harm)) > 0:
            kind = RecoveryKind.FIRST_AID
            act.add(
                Recovery(hero=hero, kind=kind, harm=harm.value, rolls=left, healable=amount, scene=scene.id)
            )
            owed.append(harm)
    if owed:
        act.note(f"{hero.name} is owed First Aid for {listed(harm.label for harm in owed)}")
    for harm in deferred:
        setattr(hero, harm, getattr(hero, harm) + 1)
        act.note(f"{hero.name} takes {lasting(1, harm)} for pushing through")
    lose_restricted_favor(act, hero)
    gained = hero.favor + hero.favor_reserve - favor
    aftermath = Aftermath(
        hero, hero.stress, hero.blood, gained, list(owed), rolls, list(deferred), pushed, bool(taken)
    )
    for name in _LASTS_A_SCENE:
        setattr(hero, name, Hero._meta.get_field(name).get_default())  # type: ignore[union-attr]
    return aftermath


def _arriving(act: Action, scene_id: int, hero_id: int) -> tuple[Scene, Hero]:
    scene = act.get(Scene, scene_id)
    hero = require_ready(require_owner(act, act.named(Hero, hero_id, "hero")))
    if hero.scene == require_running(scene).id:
        raise Refusal(RefusalCode.ALREADY_THERE, f"{hero.name} is in this scene already.")
    return scene, hero


@action(system=System.GNOSIS)
def join_scene(act: Action, scene_id: int, *, hero: int) -> Scene:
    """Bring a Hero into a running scene."""
    scene, joining = _arriving(act, scene_id, hero)
    require_free(act, joining)
    if any(part_to_resume(act, part, joining) for part in act.load(Part, scene=scene.id, hero=hero)):
        # A First Aid roll made while away must count before what is left of the offer is taken back.
        settle_open_rolls(act, [joining])
    enter(act, scene, joining)
    log_in(act, scene, SceneEntry.SCENE_JOINED, f"{joining.name} joins the scene.", heroes=[hero])
    return scene


@action(gm=True, system=System.GNOSIS)
def move_to_scene(act: Action, scene_id: int, *, hero: int) -> Scene:
    """Move a Hero here from another running scene, with their harm."""
    scene, moving = _arriving(act, scene_id, hero)
    settle_open_rolls(act, [moving])
    enter(act, scene, moving)
    log_in(
        act, scene, SceneEntry.SCENE_JOINED, f"{moving.name} comes over to “{scene.title}”.", heroes=[hero]
    )
    return scene


@action(system=System.GNOSIS)
def leave_scene(act: Action, scene_id: int, *, hero: int) -> Scene:
    """Take a Hero out of a running scene. For them that is its end, unless they come back to it."""
    scene = act.get(Scene, scene_id)
    leaving = require_present(require_owner(act, act.named(Hero, hero, "hero")), require_running(scene))
    settle_open_rolls(act, [leaving])
    end_offers(act, leaving)
    part, parting = part_of(act, scene, leaving), parting_of(leaving)
    if finish(act, scene, leaving).took_lasting_harm:
        parting["had_harm_favor"] = True
    part.gone, part.left_with = True, parting
    log_in(act, scene, SceneEntry.SCENE_LEFT, f"{leaving.name} leaves the scene.", heroes=[hero])
    return scene
