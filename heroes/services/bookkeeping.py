"""Steps that many services take on a Hero's harm. Each adds its clause to the coming entry."""

from campaign.recording.recorder import Action
from heroes.models import Hero, Prop
from heroes.services.favor import gain_favor
from rulebook import harm
from rulebook.terms import Harm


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
