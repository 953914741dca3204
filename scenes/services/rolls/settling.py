"""Settling a roll: harm, clock wedges, Favor gained and any new Circumstance."""

from collections import Counter
from collections.abc import Sequence

from campaign.errors import BadInput, Conflict, ConflictCode, Forbidden
from campaign.models import System, UndoRight
from campaign.models.rows import oldest_first
from campaign.recording.recorder import Action, action
from heroes.models import Hero, Prop, Recovery
from heroes.services.bookkeeping import give_up_prop, mark_harm
from heroes.services.favor import gain_favor
from heroes.services.rights import require_owner
from rulebook.blueprints import Blueprint
from rulebook.harm import is_fair_share, lasting, share_consequences
from rulebook.levels import momentum_after
from rulebook.outcomes import countdown_wedges, free_flashbacks
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import LastingHarm, Outcome, Risk, RollKind
from rulebook.throw import Throw
from rulebook.wording import counted
from scenes import cards
from scenes.kinds import RollEntry
from scenes.models import Challenge, ChallengeStatus, Circumstance, Clock, Roll, RollStatus, Use
from scenes.services.common import log_roll
from scenes.services.stage.clocks import decide, fill
from scenes.shapes import Shares


def team_of(act: Action, roll: Roll) -> list[Hero]:
    return [act.follow(Hero, hero) for hero in roll.team]


def require_part_in(act: Action, roll: Roll) -> Roll:
    if not any(act.member.acts_for(hero.owner_id) for hero in team_of(act, roll)):
        raise Forbidden("Only the players in a roll, or the GM, can do that.")
    return roll


def require_open(roll: Roll) -> Roll:
    if not roll.is_open:
        raise Conflict("That roll has been settled.", code=ConflictCode.ALREADY_SETTLED)
    return roll


@action(system=System.GNOSIS)
def settle_roll(
    act: Action,
    roll_id: int,
    *,
    consequences: Shares | None = None,
    sacrifice: Sequence[int] = (),
    narration: str = "",
) -> Roll:
    """Accept a roll's result. Consequences fall on the roller first, unless they are shared out otherwise."""
    roll = require_open(require_part_in(act, act.get(Roll, roll_id)))
    props = [act.named(Prop, prop, "sacrifice") for prop in sacrifice]
    for prop in props:
        if prop.id not in roll.pledged:
            require_owner(act, act.follow(Hero, prop.hero_id))
    shares = checked_shares(act, roll, consequences) if consequences else None
    apply_result(act, roll, shares, props)
    _log_settled(act, roll, narration)
    return roll


@action(system=System.GNOSIS)
def narrate_roll(act: Action, roll_id: int, *, text: str) -> Roll:
    """Add to a roll's narration, before or after it is settled."""
    roll = require_part_in(act, act.get(Roll, roll_id))
    _add_narration(roll, text)
    log_roll(act, roll, RollEntry.ROLL_NARRATED, f"{act.member.name} narrates: “{text}”", UndoRight.ACTOR)
    return roll


def open_rolls(act: Action) -> list[Roll]:
    """Hidden ones too, whoever acts. The action relies on none of them yet."""
    return oldest_first(Roll.objects.filter(campaign=act.campaign.pk, status=RollStatus.OPEN))


def settle_open_rolls(act: Action, heroes: Sequence[Hero], scene_id: int | None = None) -> None:
    """Settle, with the defaults, each open roll of these Heroes or this scene. Each gets its own entry."""
    ids = {hero.id for hero in heroes}
    for found in open_rolls(act):
        in_the_scene = scene_id is not None and found.scene_id == scene_id
        if in_the_scene or ids.intersection(found.team):
            # The action's own instance, which it may have settled already.
            roll = act.rely(found)
            if roll.is_open:
                apply_result(act, roll)
                _log_settled(act, roll)


def _log_settled(act: Action, roll: Roll, narration: str = "") -> None:
    last_words = ""
    if narration:
        _add_narration(roll, narration)
        last_words = f"it is told as “{narration}”"
    text = f"{roll.card['hero_name']}'s roll stands as a {roll.card['outcome'].replace('_', ' ')}."
    log_roll(act, roll, RollEntry.ROLL_SETTLED, text, last_words=last_words)


def _add_narration(roll: Roll, text: str) -> None:
    narration = f"{roll.card['narration']}\n\n{text}".strip()
    if len(narration) > cards.LONGEST_NARRATION:
        raise BadInput("text", f"One roll's narration holds up to {cards.LONGEST_NARRATION:,} characters.")
    roll.card = {**roll.card, "narration": narration}


def shares_of(roll: Roll) -> list[int]:
    """Each Hero's share as it stands. Agreed shares lapse when new dice change the number to share."""
    total = roll.card["consequences"]
    if roll.shares and len(roll.shares) == len(roll.team) and is_fair_share(roll.shares, total):
        return roll.shares
    return share_consequences(total, len(roll.team))


def harm_due(roll: Roll, shares: list[int]) -> dict[int, int]:
    """The Stress or Blood that these shares bring to each Hero, by id, before any Prop soaks it."""
    does_harm = Risk(roll.card["risk"]).harm is not None
    lessened = Counter(cards.served_by(roll.card, Blueprint.LESS_HARM))
    return {
        hero_id: max(0, share - lessened[hero_id]) if does_harm else 0
        for hero_id, share in zip(roll.team, shares, strict=True)
    }


def checked_shares(act: Action, roll: Roll, consequences: Shares) -> list[int]:
    """Each Hero's share, in the order of the roll's team."""
    for hero_id in consequences:
        if hero_id not in roll.team:
            outsider = act.named(Hero, hero_id, "consequences")
            raise Refusal(RefusalCode.UNEVEN_SHARES, f"{outsider.name} is not in this roll.")
    shares = [consequences.get(hero_id, 0) for hero_id in roll.team]
    total = roll.card["consequences"]
    if not is_fair_share(shares, total):
        rule = "so that no two shares differ by more than one"
        raise Refusal(RefusalCode.UNEVEN_SHARES, f"Share out {counted(total, 'Consequence')}, {rule}.")
    return shares


def apply_result(
    act: Action, roll: Roll, shares: list[int] | None = None, props: Sequence[Prop] = ()
) -> None:
    """Settle a roll. The caller logs it. `props` are sacrificed, besides any that were pledged."""
    throw, team = cards.throw_of(roll.card), team_of(act, roll)
    roll.status = RollStatus.SETTLED
    if shares:
        roll.shares = shares
    _inflict_harm(act, roll, throw, team, shares_of(roll), props)
    if roll.challenge_id:
        _advance_challenge(act, act.follow(Challenge, roll.challenge_id), roll, throw)
    elif roll.recovery_id:
        _heal(act, team[0], act.follow(Recovery, roll.recovery_id), throw.gives.effect)
    elif roll.card["tier"]:
        _create_circumstance(act, roll, throw)
    elif throw.kind == RollKind.PLANNING and (earned := free_flashbacks(throw.outcome)):
        team[0].flashbacks += earned
        act.note(f"{team[0].name} earns {counted(earned, 'free flashback')}")


def _inflict_harm(
    act: Action, roll: Roll, throw: Throw, team: list[Hero], shares: list[int], chosen: Sequence[Prop]
) -> None:
    harm = throw.risk.harm
    due = harm_due(roll, shares)
    pledged = [act.follow(Prop, prop_id) for prop_id in roll.pledged]
    still_pledged = [prop for prop in pledged if prop not in chosen and not prop.gone]
    for prop in [*chosen, *still_pledged]:
        if due.get(prop.hero_id):
            due[prop.hero_id] -= 1
            give_up_prop(act, act.follow(Hero, prop.hero_id), prop)
        elif prop in chosen:
            # A pledge that is not needed just lapses.
            raise Refusal(
                RefusalCode.NOTHING_TO_SOAK, f"This roll leaves no Stress or Blood for {prop.name} to soak."
            )
    for hero in team:
        if harm and due[hero.id]:
            mark_harm(act, hero, harm, due[hero.id])
            if throw.outcome == Outcome.CRITICAL_FAILURE:
                gain_favor(act, hero, 1, "harm from a critical failure")


def _advance_challenge(act: Action, challenge: Challenge, roll: Roll, throw: Throw) -> None:
    hero = act.follow(Hero, roll.hero_id)
    started = bool(cards.served_by(roll.card, Blueprint.MOMENTUM))
    if started or hero.momentum_challenge == challenge.id:
        hero.momentum = momentum_after(hero.momentum, throw.outcome, just_started=started)
        hero.momentum_challenge = challenge.id if hero.momentum else None
    if challenge.gone or challenge.status != ChallengeStatus.OPEN:
        return
    if effect := throw.gives.effect:
        if challenge.effort_id:
            fill(act, act.follow(Clock, challenge.effort_id), effect)
        else:
            decide(act, challenge, ChallengeStatus.OVERCOME)
    wedges = countdown_wedges(throw.outcome)
    if wedges and challenge.countdown_id and challenge.status == ChallengeStatus.OPEN:
        fill(act, act.follow(Clock, challenge.countdown_id), wedges)


def _heal(act: Action, hero: Hero, recovery: Recovery, effect: int) -> None:
    held: int = getattr(hero, recovery.harm)
    healed = min(effect, held)
    if recovery.healable is not None:
        # First Aid heals no more than its scene did.
        healed = min(healed, recovery.healable)
    if healed:
        setattr(hero, recovery.harm, held - healed)
        if recovery.healable is not None:
            recovery.healable -= healed
        act.note(f"{hero.name} heals {lasting(healed, LastingHarm(recovery.harm))}")


def _create_circumstance(act: Action, roll: Roll, throw: Throw) -> None:
    created = Circumstance(
        scene_id=roll.scene_id,
        name=roll.card["creates"],
        tier=roll.card["tier"],
        hidden=roll.hidden,
        audience=list(roll.audience),
        finders=roll.team if throw.kind == RollKind.ASSESS else [],
    )
    roll.created = act.add(created)
    if roll.card["with_favor"]:
        act.add(Use(scene_id=roll.scene_id, circumstance=created, activated_for=[roll.hero_id]))
    act.note(f"{created.name} enters the scene at tier {created.tier}")
