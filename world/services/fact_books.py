"""Keeping the books on Facts: rewording, correcting, removing, and moving in from paper."""

from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import counted
from world.kinds import FactEntry
from world.models import Fact, FactOrigin, FactStatus, Purse
from world.services.facts import GNOSIS, log_fact, new_fact, require_creator


@action(system=GNOSIS)
def edit_fact(act: Action, fact_id: int, *, version: int | None = None, **values: str) -> Fact:
    """Reword a Fact. Its creator can until it has a Price, and the GM at any time."""
    fact = act.get(Fact, fact_id)
    require_creator(act, fact)
    if "price" in values or fact.status != FactStatus.PROPOSED:
        require_gm(act.member, "reword a Price, or a Fact that has one")
    if edit(act, fact, values, version):
        if fact.is_pending:
            fact.status = FactStatus.PRICED if fact.price else FactStatus.PROPOSED
        log_fact(act, fact, FactEntry.FACT_EDITED, f"{act.member.name} rewords the Fact {{}}")
    return fact


@action(gm=True, system=GNOSIS)
def enter_fact(
    act: Action, *, statement: str, price: str = "", creator: int | None = None, **counts: int | None
) -> Fact:
    """Enter a Fact that the group accepted on paper. Nothing is paid or earned now."""
    fact = new_fact(act, statement, creator)
    fact.price, fact.status, fact.established = price, FactStatus.ACCEPTED, act.session
    if fact.origin == FactOrigin.PLAYER:
        fact.paid_from = Purse.PLAYER
    _set_counts(act, fact, **counts)
    return log_fact(
        act, act.add(fact), FactEntry.FACT_ENTERED, f"{fact.creator.name}'s Fact {{}} moves in from paper"
    )


@action(gm=True, system=GNOSIS)
def adjust_fact(act: Action, fact_id: int, *, reason: str = "", **counts: int | None) -> Fact:
    """Set a Fact's uses and age. A correction earns nothing."""
    fact = act.get(Fact, fact_id)
    if not fact.is_true:
        raise Refusal(RefusalCode.NOT_ACCEPTED, "That Fact has not been accepted, so it has no uses or age.")
    before = fact.state()
    _set_counts(act, fact, **counts)
    if fact.state() == before:
        return fact
    if reason:
        act.note(f"the reason: {reason.removesuffix('.')}")
    return log_fact(act, fact, FactEntry.FACT_ADJUSTED, f"{act.member.name} corrects the Fact {{}}")


@action(gm=True, system=GNOSIS)
def remove_fact(act: Action, fact_id: int) -> None:
    """Strike a Fact from the books. No Logos comes back."""
    fact = act.get(Fact, fact_id)
    fact.gone = True
    log_fact(act, fact, FactEntry.FACT_REMOVED, f"{act.member.name} removes the Fact {{}}")


def _set_counts(
    act: Action, fact: Fact, uses: int | None = None, age: int | None = None, idle: int | None = None
) -> None:
    if uses is not None:
        fact.uses, fact.unearned_uses = uses, min(fact.unearned_uses, uses)
    if age is not None:
        fact.established = act.session - age
    if idle is not None:
        fact.last_used = act.session - idle
    if not fact.uses:
        fact.last_used = None
    old = counted(act.session - (fact.established or 0), "play session")
    act.note(f"it has come up {counted(fact.uses, 'time')} and is {old} old")
