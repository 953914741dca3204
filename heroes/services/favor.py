"""Every movement of Favor. Each writes its line in the ledger, so the two cannot part."""

from campaign.recording.recorder import Action
from heroes.models import FavorLine, Hero
from rulebook import favor


def move_favor(
    act: Action, hero: Hero, amount: int, reason: str, *, restricted: int = 0, reserve: int = 0, lost: int = 0
) -> None:
    """By plain differences, with no rule asked. `reason` reads after "for": "a sacrifice"."""
    # A column that does not move is not read, so that it blocks no undo.
    for column, moved in (("favor", amount), ("restricted_favor", restricted), ("favor_reserve", reserve)):
        if moved:
            setattr(hero, column, getattr(hero, column) + moved)
    act.add(
        FavorLine(
            hero=hero, amount=amount, restricted=restricted, reserve=reserve, lost_to_cap=lost, reason=reason
        )
    )


def open_ledger(act: Action, hero: Hero, amount: int, reason: str, *, reserve: int = 0) -> None:
    """Give a Hero who is new to the campaign what they start with, as far as its caps allow."""
    rules = act.rules
    move_favor(act, hero, min(amount, rules.favor_cap), reason, reserve=min(reserve, rules.favor_reserve_cap))


def gain_favor(act: Action, hero: Hero, amount: int, reason: str) -> None:
    """Any gain but that of a scene's start. Where the table keeps Reserves, it goes there."""
    if amount and not hero.is_draft:
        _gain(act, hero, amount, reason, in_reserve=act.rules.favor_reserve_cap > 0)


def gain_scene_favor(act: Action, hero: Hero) -> None:
    """What the start of a scene brings."""
    if not hero.is_draft and (amount := favor.scene_start_favor(hero.favor, act.rules)):
        _gain(act, hero, amount, "a new scene", in_reserve=False)


def _gain(act: Action, hero: Hero, amount: int, reason: str, *, in_reserve: bool) -> None:
    if in_reserve:
        gained, lost = favor.gain_favor(hero.favor_reserve, amount, act.rules.favor_reserve_cap)
        move_favor(act, hero, 0, reason, reserve=gained, lost=lost)
    else:
        gained, lost = favor.gain_favor(hero.favor, amount, act.rules.favor_cap)
        move_favor(act, hero, gained, reason, lost=lost)
    if gained:
        where = " in Reserves" if in_reserve else ""
        capped = f", and {lost} is lost to the cap" if lost else ""
        act.note(f"{hero.name} gains {gained} Favor{where} for {reason}{capped}")
    else:
        cap = "the cap on Reserves" if in_reserve else "the cap"
        act.note(f"{hero.name}'s {lost} Favor for {reason} is lost to {cap}")


def pay_favor(act: Action, hero: Hero, cost: int, reason: str, *, yields_favor: bool = False) -> None:
    """Restricted Favor cannot pay for anything that yields Favor."""
    if not cost:
        return
    held = favor.Purse(hero.favor, 0 if yields_favor else hero.restricted_favor)
    if cost > held.total:
        # Only now are the Reserves read, so a payment without them leaves an award free to be undone.
        held = held._replace(reserve=hero.favor_reserve)
    paid = favor.pay_favor(hero.name, held, cost)
    move_favor(act, hero, -paid.ordinary, reason, restricted=-paid.restricted, reserve=-paid.reserve)
    whence = ""
    if paid.reserve:
        whence = " from Reserves" if paid.reserve == cost else f" ({paid.reserve} from Reserves)"
    act.note(f"{hero.name} pays {cost} Favor{whence} for {reason}")


def lose_restricted_favor(act: Action, hero: Hero) -> None:
    if hero.restricted_favor:
        move_favor(act, hero, 0, "the end of the scene", restricted=-hero.restricted_favor)
