"""Steps that many services take on a Hero's Favor and harm. Each adds its clause to the coming entry."""

from campaign.recording.recorder import Action
from heroes.models import FavorLine, Hero, HeroStatus, Prop
from rulebook import favor, harm
from rulebook.terms import Harm


def gain_favor(act: Action, hero: Hero, amount: int, reason: str) -> None:
    """`reason` reads after "for": "a sacrifice". A draft earns none."""
    if hero.status == HeroStatus.DRAFT or not amount:
        return
    gained, lost = favor.gain_favor(hero.favor, amount, act.rules)
    hero.favor += gained
    act.add(FavorLine(hero=hero, amount=gained, lost_to_cap=lost, reason=reason))
    if gained:
        capped = f", and {lost} is lost to the cap" if lost else ""
        act.note(f"{hero.name} gains {gained} Favor for {reason}{capped}")
    else:
        act.note(f"{hero.name}'s {lost} Favor for {reason} is lost to the cap")


def pay_favor(act: Action, hero: Hero, cost: int, reason: str, *, yields_favor: bool = False) -> None:
    """Restricted Favor cannot pay for anything that yields Favor."""
    if not cost:
        return
    ordinary, restricted = favor.pay_favor(
        hero.name, hero.favor, 0 if yields_favor else hero.restricted_favor, cost
    )
    hero.favor -= ordinary
    hero.restricted_favor -= restricted
    act.add(FavorLine(hero=hero, amount=-ordinary, restricted=-restricted, reason=reason))
    act.note(f"{hero.name} pays {cost} Favor for {reason}")


def mark_harm(act: Action, hero: Hero, kind: Harm, amount: int) -> None:
    if not amount:
        return
    before = getattr(hero, kind)
    filled, overflow = harm.mark_harm(before, amount)
    setattr(hero, kind, filled)
    lasting = harm.OVERFLOWS_INTO[kind]
    marks = []
    if filled > before:
        marks.append(f"{filled - before} {kind.label}")
    if overflow:
        for column in (lasting, f"fresh_{lasting}"):
            setattr(hero, column, getattr(hero, column) + overflow)
        marks.append(harm.lasting(overflow, lasting))
    act.note(f"{hero.name} takes {' and '.join(marks)}")


def give_up_prop(act: Action, hero: Hero, prop: Prop) -> None:
    """The Prop's side of a sacrifice. The caller soaks the point of harm."""
    prop.gone = True
    gain_favor(act, hero, 1, f"sacrificing {prop.name}")
