"""Steps that many services take on a Hero's harm. Each adds its clause to the coming entry."""

from campaign.recording.recorder import Action
from heroes.models import Hero, Prop
from heroes.services.favor import gain_favor
from rulebook import harm
from rulebook.terms import Harm


def mark_harm(act: Action, hero: Hero, kind: Harm, amount: int) -> int:
    """Gives how much of it overflowed."""
    if not amount:
        return 0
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
    return overflow


def soak_harm(act: Action, hero: Hero, kind: Harm) -> bool:
    """Take back one point, if there is one. What has just overflowed goes first."""
    lasting = harm.OVERFLOWS_INTO[kind]
    if getattr(hero, f"soakable_{lasting}") and getattr(hero, lasting):
        for column in (lasting, f"fresh_{lasting}", f"soakable_{lasting}"):
            setattr(hero, column, max(0, getattr(hero, column) - 1))
        act.note(f"that prevents {harm.lasting(1, lasting)}")
    elif getattr(hero, kind):
        setattr(hero, kind, getattr(hero, kind) - 1)
    else:
        return False
    return True


def give_up_prop(act: Action, hero: Hero, prop: Prop) -> None:
    """The Prop's side of a sacrifice. The caller soaks the point of harm."""
    prop.gone = True
    gain_favor(act, hero, 1, f"sacrificing {prop.name}")
