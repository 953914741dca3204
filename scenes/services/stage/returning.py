"""A Hero who comes back to a scene takes it up as they left it."""

from django.db.models import Q, QuerySet

from campaign.models import Entry
from campaign.recording.recorder import Action
from heroes.models import Hero, Recovery, RecoveryKind
from heroes.services.favor import move_favor
from rulebook.harm import HARM_WEDGES
from rulebook.terms import Harm, LastingHarm
from rulebook.wording import listed
from scenes.kinds import SceneEntry
from scenes.models import Challenge, ChallengeStatus, Part, Roll, Scene
from scenes.shapes import Parting

_FLAGS = ("taken_out", "chose_taken_out", "had_harm_favor", "had_edge_recovery", "banked_reroll")


def parting_of(hero: Hero) -> Parting:
    """Taken before the recovery step clears it."""
    return {
        "stress": hero.stress,
        "blood": hero.blood,
        "taken_out": hero.taken_out,
        "chose_taken_out": hero.chose_taken_out,
        "had_harm_favor": hero.had_harm_favor,
        "had_edge_recovery": hero.had_edge_recovery,
        "ignores_wounds": hero.ignores_wounds,
        "ignores_trauma": hero.ignores_trauma,
        "banked_reroll": hero.banked_reroll,
        "restricted_favor": hero.restricted_favor,
        "momentum": hero.momentum,
        "momentum_challenge": hero.momentum_challenge,
        "spare_levels": hero.spare_levels,
        "spare_challenge": hero.spare_challenge,
    }


def endings_of(hero: Hero) -> QuerySet[Entry]:
    """The entries in which a scene ended for the Hero, as they left it or as it ended for all."""
    endings = Q(kind__in=[SceneEntry.SCENE_ENDED, SceneEntry.SCENE_LEFT], heroes__has=hero.id)
    return Entry.objects.filter(endings, campaign=hero.campaign_id, undone=False)


def awaiting_return(act: Action, ending: Entry, hero: Hero) -> Part | None:
    """The Hero's part in the scene of that entry, if it still runs and keeps what they left it with."""
    for part in act.load(Part, scene=ending.scene, hero=hero.id):
        if part.left_with is not None and act.follow(Scene, part.scene_id).is_running:
            return act.rely(part)
    return None


def part_to_resume(act: Action, part: Part, hero: Hero) -> Part | None:
    """The part that keeps what a Hero comes back with, if any does.

    One whom the GM moved out took it along, so it is kept by the running scene that they walked out of last.
    """
    if part.left_with is not None:
        return part
    if not part.begun or hero.scene:
        return None
    last = endings_of(hero).order_by("seq").last()
    return awaiting_return(act, last, hero) if last else None


def take_up_again(act: Action, part: Part, hero: Hero) -> None:
    """What they have taken or gained meanwhile stays too."""
    left, part.left_with = part.left_with or {}, None
    for flag in _FLAGS:
        if left.get(flag):
            setattr(hero, flag, True)
    hero.stress = min(HARM_WEDGES, hero.stress + left.get("stress", 0))
    hero.blood = min(HARM_WEDGES, hero.blood + left.get("blood", 0))
    if restricted := left.get("restricted_favor"):
        move_favor(act, hero, 0, "coming back to the scene", restricted=restricted)
    _resume_edges(act, hero, left)
    # First Aid follows a scene, so what they have not rolled yet waits for its end.
    for offer in act.rows(
        Recovery.objects.filter(hero=hero, kind=RecoveryKind.FIRST_AID, scene=part.scene_id)
    ):
        offer.gone = True
        fresh = getattr(hero, f"fresh_{offer.harm}") + (offer.healable or 0)
        setattr(hero, f"fresh_{offer.harm}", min(fresh, getattr(hero, offer.harm)))
    if marked := [f"{getattr(hero, harm)} {harm.label}" for harm in Harm if left.get(harm)]:
        act.note(f"{hero.name} still has {listed(marked)}")
    if left.get("taken_out"):
        act.note(f"{hero.name} is still taken out")


def _resume_edges(act: Action, hero: Hero, left: Parting) -> None:
    for harm in LastingHarm:
        if left.get(f"ignores_{harm}") and not getattr(hero, f"ignores_{harm}"):
            # The price of blueprint 8 was taken on leaving. It falls due at the end again, and only then.
            setattr(hero, f"ignores_{harm}", True)
            setattr(hero, harm, max(0, getattr(hero, harm) - 1))
    if (momentum := left.get("momentum")) and _goes_on(act, left.get("momentum_challenge")):
        hero.momentum, hero.momentum_challenge = momentum, left.get("momentum_challenge")
    if (spare := left.get("spare_levels")) and _goes_on(act, left.get("spare_challenge")):
        hero.spare_levels, hero.spare_challenge = hero.spare_levels + spare, left.get("spare_challenge")


def _goes_on(act: Action, challenge_id: int | None) -> bool:
    if challenge_id is None:
        return True
    challenge = act.first(Challenge.objects.filter(campaign=act.campaign.pk, pk=challenge_id))
    return challenge is not None and challenge.status == ChallengeStatus.OPEN


def first_aid_made(act: Action, scene: Scene, hero: Hero, harm: LastingHarm) -> int:
    """How many of this scene's First Aid rolls the Hero has made already, while they were away."""
    made = Roll.objects.filter(scene=scene, hero=hero, recovery__kind=RecoveryKind.FIRST_AID)
    return len(act.rows(made.filter(recovery__harm=harm)))
