"""A Fact's life: proposed, priced, accepted, used, and perhaps disowned."""

from campaign.errors import BadInput, Forbidden
from campaign.models import Member, System
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from heroes.models import Hero, HeroStatus
from heroes.services.favor import gain_favor
from heroes.services.logos import gain_logos, pay_logos
from heroes.services.rights import require_ready
from rulebook.facts import GM_LOGOS_A_PLAYER, earnings
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed
from scenes.models import Scene, SceneStatus
from world.kinds import FactEntry
from world.models import Fact, FactOrigin, FactStatus, Purse
from world.queries.facts import gm_logos, next_pricer, pregame_logos

GNOSIS = System.GNOSIS


@action(system=GNOSIS)
def propose_fact(act: Action, *, statement: str, creator: int | None = None, assumed: bool = False) -> Fact:
    """Propose a Fact. The GM sets the Price of a player's, and the players take turns with the GM's."""
    fact = new_fact(act, statement, creator)
    if assumed:
        require_gm(act.member, "record a Fact that everyone has been assuming")
        fact.creator, fact.origin = act.member, FactOrigin.ASSUMED
        fact.status, fact.established = FactStatus.ACCEPTED, act.session
        return log_fact(act, act.add(fact), FactEntry.FACT_ACCEPTED, "Everyone has been assuming the Fact {}")
    if fact.origin == FactOrigin.GM and (pricer := next_pricer(act.member)):
        fact.pricer = pricer
        act.note(f"it is {pricer.name}'s turn to set the Price")
    return log_fact(
        act, act.add(fact), FactEntry.FACT_PROPOSED, f"{fact.creator.name} proposes the Fact {{}}"
    )


@action(system=GNOSIS)
def price_fact(act: Action, fact_id: int, *, price: str) -> Fact:
    """Set a proposed Fact's Price: the GM for a player's Fact, and a player for the GM's."""
    fact = act.get(Fact, fact_id)
    if fact.origin != FactOrigin.GM:
        require_gm(act.member, "set the Price of a player's Fact")
    _require_pending(fact)
    if fact.origin == FactOrigin.GM and not act.member.is_gm:
        if fact.status == FactStatus.PRICED and fact.pricer_id != act.member.id:
            raise Refusal(RefusalCode.ALREADY_PRICED, "Another player has set its Price already.")
        fact.pricer = act.member
    edit(act, fact, {"price": price})
    fact.status = FactStatus.PRICED
    return log_fact(
        act,
        fact,
        FactEntry.FACT_PRICED,
        f"{act.member.name} sets the Price “{price.removesuffix('.')}” on the Fact {{}}",
    )


@action(system=GNOSIS)
def accept_fact(act: Action, fact_id: int, *, version: int | None = None) -> Fact:
    """Accept a Fact at its Price, for 1 Logos."""
    fact, creator = _own_fact(act, fact_id)
    _require_facts(act)
    _require_pending(fact)
    if fact.status == FactStatus.PROPOSED:
        raise Refusal(RefusalCode.NO_PRICE, "That Fact has no Price yet.")
    # Changes nothing, but refuses a Price other than the one that was read.
    edit(act, fact, {"statement": fact.statement, "price": fact.price}, version)
    fact.paid_from = _pay(act, fact, creator)
    fact.status, fact.established = FactStatus.ACCEPTED, act.session
    return log_fact(act, fact, FactEntry.FACT_ACCEPTED, f"{creator.name} accepts the Fact {{}} at its Price")


@action(system=GNOSIS)
def withdraw_fact(act: Action, fact_id: int) -> Fact:
    """Withdraw a Fact that has not been accepted. It costs nothing."""
    fact, creator = _own_fact(act, fact_id)
    _require_pending(fact)
    fact.status = FactStatus.WITHDRAWN
    return log_fact(act, fact, FactEntry.FACT_WITHDRAWN, f"{creator.name} withdraws the Fact {{}}")


@action(system=GNOSIS)
def use_fact(act: Action, fact_id: int, *, hero: int | None = None) -> Fact:
    """A Fact comes up. A player's earns 1 Favor on each of its first three uses, and 1 Logos on the third."""
    fact = act.get(Fact, fact_id)
    if fact.is_a_players:
        require_creator(act, fact)
    _require_facts(act)
    if not fact.is_true:
        raise Refusal(RefusalCode.NOT_ACCEPTED, "That Fact has not been accepted, so it is not true yet.")
    named = act.named(Hero, hero, "hero") if hero else None
    earns = fact.earns
    earner = _earner(act, fact, named) if earns else None
    fact.uses, fact.last_used = fact.uses + 1, act.session
    if earner:
        earned = earnings(fact.earned)
        gain_favor(act, earner, earned.favor, "a Fact")
        if earned.logos:
            gain_logos(act, act.follow(Member, fact.creator_id), earned.logos)
    elif earns:
        fact.unearned_uses += 1
        act.note(f"{fact.creator.name} has no ready Hero, so its Favor waits for another time")
    return log_fact(act, fact, FactEntry.FACT_USED, "The Fact {} comes up", hero=earner, in_scene=True)


@action(system=GNOSIS)
def disown_fact(act: Action, fact_id: int) -> Fact:
    """Disown an old Fact that seldom comes up, for its Logos back. It stays true, as the GM's."""
    fact, creator = _own_fact(act, fact_id)
    if reason := fact.why_not_disown(act.session):
        raise Refusal(RefusalCode.CANNOT_DISOWN, reason)
    fact.status = FactStatus.DISOWNED
    if fact.paid_from != Purse.FREE:
        gain_logos(act, act.rely(creator), 1)
    return log_fact(act, fact, FactEntry.FACT_DISOWNED, f"{creator.name} disowns the Fact {{}}")


def new_fact(act: Action, statement: str, creator_id: int | None) -> Fact:
    _require_facts(act)
    creator = act.member
    if creator_id not in (None, creator.id):
        require_gm(act.member, "propose a Fact for someone else")
        creator = act.named(Member, creator_id, "creator")
    origin = FactOrigin.GM if creator.is_gm else FactOrigin.PLAYER
    return Fact(statement=statement, creator=creator, origin=origin)


def _require_facts(act: Action) -> None:
    if not act.rules.use_facts:
        raise Refusal(RefusalCode.RULE_OFF, "This campaign plays without Facts.")


def require_creator(act: Action, fact: Fact) -> None:
    if not act.member.acts_for(fact.creator_id):
        raise Forbidden("Only the Fact's creator or the GM can do that.")


def log_fact(
    act: Action,
    fact: Fact,
    kind: EntryKind,
    sentence: str,
    *,
    hero: Hero | None = None,
    in_scene: bool = False,
) -> Fact:
    """The last `{}` of the sentence stands for the statement."""
    before, _, after = sentence.rpartition("{}")
    scene = hero.scene if hero else None
    if in_scene and not scene:
        running = Scene.seen_by(act.member).filter(status=SceneStatus.RUNNING).values_list("id", flat=True)
        scene = running[0] if len(running) == 1 else None
    act.log(
        kind,
        f"{before}“{fact.statement.removesuffix('.')}”{after}.",
        scene=scene,
        heroes=[hero.id] if hero else [],
        data={"fact": fact.id, "statement": fact.statement, "price": fact.price, "uses": fact.uses},
        words=fact.price,
    )
    return fact


def _own_fact(act: Action, fact_id: int) -> tuple[Fact, Member]:
    """The creator is only to be read: rely on them before a change."""
    fact = act.get(Fact, fact_id)
    require_creator(act, fact)
    return fact, fact.creator


def _require_pending(fact: Fact) -> None:
    if not fact.is_pending:
        raise Refusal(RefusalCode.NOT_PROPOSED, f"That Fact has been {fact.status} already.")


def _pay(act: Action, fact: Fact, creator: Member) -> Purse:
    if not act.rules.use_logos:
        return Purse.FREE
    if fact.origin == FactOrigin.GM:
        if not gm_logos(act.member):
            detail = (
                f"The GM has {GM_LOGOS_A_PLAYER} Logos for each player in a play session, and none is left."
            )
            raise Refusal(RefusalCode.NOT_ENOUGH_LOGOS, detail)
        act.note("the GM pays 1 Logos")
        return Purse.GM
    if pregame_logos(act.member)[creator.id]:
        act.note(f"{creator.name} pays 1 pre-game Logos")
        return Purse.PREGAME
    pay_logos(act, act.rely(creator), 1)
    return Purse.PLAYER


def _earner(act: Action, fact: Fact, hero: Hero | None) -> Hero | None:
    if hero:
        if hero.owner_id != fact.creator_id:
            raise Refusal(
                RefusalCode.NOT_THEIR_HERO, f"A Fact earns Favor only for a Hero of {fact.creator.name}'s."
            )
        return require_ready(hero)
    heroes = list(Hero.seen_by(act.member).filter(owner=fact.creator_id, status=HeroStatus.READY))
    if len(heroes) > 1:
        raise BadInput("hero", f"Choose who gains the Favor, of {listed(hero.name for hero in heroes)}.")
    return act.rely(heroes[0]) if heroes else None
