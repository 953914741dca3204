"""Offering to work together: in a scene, or between scenes on a recovery roll."""

from django.db.models import Q

from campaign.errors import BadInput, Forbidden
from campaign.models import System
from campaign.recording.recorder import Action, action
from heroes.models import Hero, Recovery
from heroes.services.rights import require_owner, require_ready
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import RollEntry
from scenes.models import Offer, Scene
from scenes.services.common import log_in, require_able, require_running


@action(system=System.GNOSIS)
def offer_help(act: Action, scene_id: int, *, hero: int, to: int) -> Offer:
    """Offer to work together on another Hero's next roll.

    Between scenes that is a recovery roll. Send it to the scene that the harm was taken in, ended or not.
    """
    scene = act.get(Scene, scene_id)
    helper, roller = require_owner(act, act.named(Hero, hero, "hero")), act.named(Hero, to, "to")
    if helper == roller:
        raise BadInput("to", "Working Together takes another Hero.")
    if not scene.is_prepared and _is_recovering(act, roller):
        _check_care(helper, roller)
    else:
        for each in (helper, roller):
            require_able(each, require_running(scene))
    if standing := act.first(Offer.seen_by(act.member).filter(hero=helper, to=roller)):
        return standing
    offer = act.add(Offer(scene=scene, hero=helper, to=roller))
    log_in(
        act,
        scene,
        RollEntry.HELP_OFFERED,
        f"{helper.name} offers to work with {roller.name}.",
        heroes=[hero, to],
    )
    return offer


@action(system=System.GNOSIS)
def withdraw_offer(act: Action, offer_id: int) -> Offer:
    """Take back an offer to work together, or turn one down."""
    offer = act.get(Offer, offer_id)
    helper, roller = act.follow(Hero, offer.hero_id), act.follow(Hero, offer.to_id)
    if not (act.member.acts_for(helper.owner_id) or act.member.acts_for(roller.owner_id)):
        raise Forbidden("Only the two players, or the GM, can end that offer.")
    offer.gone = True
    text = f"{helper.name} is no longer working with {roller.name}."
    act.log(RollEntry.HELP_WITHDRAWN, text, scene=offer.scene_id, heroes=[helper.id, roller.id])
    return offer


def end_offers(act: Action, hero: Hero) -> None:
    """An offer lapses when either Hero enters or leaves a scene."""
    for offer in act.rows(Offer.seen_by(act.member).filter(Q(hero=hero) | Q(to=hero))):
        offer.gone = True


def _is_recovering(act: Action, hero: Hero) -> bool:
    """The Hero is between scenes, with a recovery roll on offer."""
    return hero.scene is None and bool(act.rows(Recovery.seen_by(act.member).filter(hero=hero)))


def _check_care(helper: Hero, patient: Hero) -> None:
    require_ready(patient)
    if require_able(helper, None).scene:
        raise Refusal(
            RefusalCode.IN_ANOTHER_SCENE, f"{helper.name} is in a scene, and {patient.name} is not."
        )
