"""Favor, harm, disadvantage and rest, when no roll brings them."""

from campaign.errors import BadInput
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.kinds import ConditionEntry, HeroEntry
from heroes.models import Disadvantage, Hero, HeroStatus, Recovery, RecoveryKind
from heroes.services.bookkeeping import mark_harm
from heroes.services.favor import gain_favor, move_favor
from heroes.services.rights import GNOSIS, log_for, own_belonging, own_hero, require_ready, require_unretired
from heroes.services.xp import MOST_XP, move_xp
from rulebook.harm import HARM_WEDGES, OVERFLOWS_INTO
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Harm, LastingHarm
from rulebook.wording import listed

MOST_LASTING_HARM = 99
# The numbers that the GM can correct, and what each is called.
HERO_NUMBERS = {
    "xp": "xp",
    "favor": "Favor",
    "favor_reserve": "Favor in Reserves",
    "stress": "Stress",
    "blood": "Blood",
    "wounds": "Wounds",
    "trauma": "Trauma",
}
# Each kind of rest: what it is called, and what it can heal.
RESTS = {
    "sleep": ("Sleep", (LastingHarm.WOUNDS, LastingHarm.TRAUMA)),
    "care": ("Medical care", (LastingHarm.WOUNDS,)),
    "comfort": ("Comfort", (LastingHarm.TRAUMA,)),
}


@action(gm=True, system=GNOSIS)
def adjust_hero(act: Action, hero_id: int, *, reason: str, **differences: int) -> Hero:
    """Correct a Hero's numbers by plain differences. Nothing overflows, and nothing is earned."""
    hero = act.get(Hero, hero_id)
    if not differences:
        raise BadInput("xp", "Give a difference for xp, Favor, Stress, Blood, Wounds or Trauma.")
    said = []
    for column, difference in differences.items():
        if not difference:
            continue
        label, held = HERO_NUMBERS[column], getattr(hero, column)
        most = most_of(act, column)
        if not 0 <= held + difference <= max(most, held):
            result = f"{held + difference} {label}"
            raise Refusal(
                RefusalCode.OUT_OF_RANGE, f"That leaves {hero.name} {result}. It runs from 0 to {most:,}."
            )
        correct(act, hero, column, difference, reason)
        said.append(f"{difference:+} {label}")
    if said:
        log_for(
            act,
            hero,
            HeroEntry.HERO_ADJUSTED,
            f"{act.member.name} gives {hero.name} {listed(said)}: {reason}",
        )
    return hero


def correct(act: Action, hero: Hero, column: str, difference: int, reason: str) -> None:
    """Move one of a Hero's numbers, with its line in the ledger if it has one."""
    if column == "xp":
        move_xp(act, hero, difference, reason)
    elif column == "favor":
        move_favor(act, hero, difference, f"a correction: {reason}")
    elif column == "favor_reserve":
        move_favor(act, hero, 0, f"a correction: {reason}", reserve=difference)
    else:
        value = getattr(hero, column) + difference
        setattr(hero, column, value)
        if column in tuple(LastingHarm):
            setattr(hero, f"fresh_{column}", min(getattr(hero, f"fresh_{column}"), value))
            # The latest goes first, so that a Prop is not left to soak an older one.
            soakable = getattr(hero, f"soakable_{column}") + min(0, difference)
            setattr(hero, f"soakable_{column}", max(0, soakable))


def most_of(act: Action, column: str) -> int:
    if column == "favor":
        return act.rules.favor_cap
    if column == "favor_reserve":
        return act.rules.favor_reserve_cap
    return {"xp": MOST_XP, "stress": HARM_WEDGES, "blood": HARM_WEDGES}.get(column, MOST_LASTING_HARM)


@action(gm=True, system=GNOSIS)
def harm_hero(act: Action, hero_id: int, *, kind: str, amount: int = 1, reason: str = "") -> Hero:
    """Inflict Stress or Blood without a roll. It overflows, and earns First Aid, as a roll's would.

    Until the Hero next rolls, a sacrificed Prop can still prevent what overflowed.
    """
    hero = require_unretired(act.get(Hero, hero_id))
    if overflow := mark_harm(act, hero, Harm(kind), amount):
        soakable = f"soakable_{OVERFLOWS_INTO[Harm(kind)]}"
        setattr(hero, soakable, getattr(hero, soakable) + overflow)
    log_for(act, hero, ConditionEntry.HARM_MARKED, _sentence_of_notes(act, reason))
    return hero


@action(gm=True, system=GNOSIS)
def award_favor(act: Action, hero_id: int, *, amount: int = 1, reason: str = "") -> Hero:
    """Award Favor, up to the cap."""
    hero = require_ready(act.get(Hero, hero_id))
    gain_favor(act, hero, amount, f"“{reason}”" if reason else "the GM's award")
    log_for(act, hero, ConditionEntry.FAVOR_AWARDED, _sentence_of_notes(act))
    return hero


@action(system=GNOSIS)
def claim_favor(act: Action, hero_id: int, *, reason: str, amount: int = 1) -> Hero:
    """Claim Favor that the story has earned. The GM sees each claim, and can undo it."""
    hero = require_ready(own_hero(act, hero_id))
    gain_favor(act, hero, amount, f"“{reason}”")
    log_for(
        act, hero, ConditionEntry.FAVOR_CLAIMED, f"{act.member.name} claims Favor: {_sentence_of_notes(act)}"
    )
    return hero


def _sentence_of_notes(act: Action, reason: str = "") -> str:
    """What followed is the whole story here, so it becomes the sentence."""
    notes, act.notes = act.notes, []
    return "; ".join(notes) + (f" ({reason})." if reason else ".")


@action(gm=True, system=GNOSIS)
def place_disadvantage(act: Action, hero_id: int, *, name: str, amount: int = 1) -> Disadvantage:
    """Place circumstantial disadvantage on a Hero. It lasts until it is lifted."""
    hero = require_unretired(act.get(Hero, hero_id))
    disadvantage = act.add(Disadvantage(hero=hero, name=name, amount=amount))
    log_for(act, hero, ConditionEntry.DISADVANTAGE_PLACED, f"{hero.name} has {amount} disadvantage: {name}.")
    return disadvantage


@action(gm=True, system=GNOSIS)
def lift_disadvantage(act: Action, disadvantage_id: int) -> Disadvantage:
    """Lift circumstantial disadvantage."""
    disadvantage, hero = own_belonging(act, Disadvantage, disadvantage_id)
    disadvantage.gone = True
    log_for(act, hero, ConditionEntry.DISADVANTAGE_LIFTED, f"{hero.name} is free of {disadvantage.name}.")
    return disadvantage


@action(system=GNOSIS)
def take_out_hero(act: Action, hero_id: int, *, chosen: bool = True) -> Hero:
    """Choose to be taken out, which doubles First Aid. The GM may send `chosen: false`."""
    hero = own_hero(act, hero_id)
    if not chosen:
        require_gm(act.member, "take a Hero out against their will")
    if require_ready(hero).taken_out:
        raise Refusal(RefusalCode.TAKEN_OUT, f"{hero.name} is taken out already.")
    hero.taken_out = True
    hero.chose_taken_out |= chosen
    log_for(
        act, hero, ConditionEntry.TAKEN_OUT, f"{hero.name} {'chooses to be' if chosen else 'is'} taken out."
    )
    return hero


@action(gm=True, system=GNOSIS)
def bring_back_hero(act: Action, hero_id: int) -> Hero:
    """Bring back a Hero who was taken out."""
    hero = act.get(Hero, hero_id)
    if not hero.taken_out:
        raise Refusal(RefusalCode.NOT_TAKEN_OUT, f"{hero.name} is not taken out.")
    hero.taken_out = False
    log_for(act, hero, ConditionEntry.BROUGHT_BACK, f"{hero.name} is back in the action.")
    return hero


@action(gm=True, system=GNOSIS)
def grant_rest(act: Action, hero_id: int, *, kind: str = "sleep") -> Hero:
    """Offer a Hero a rest roll for each kind of harm that they have and this rest can heal."""
    hero = act.get(Hero, hero_id)
    _rest(act, [hero], kind)
    return hero


@action(gm=True, system=GNOSIS)
def grant_party_rest(act: Action, *, kind: str = "sleep", heroes: list[int] | None = None) -> dict:
    """Offer rest rolls to several Heroes: by default, to every ready one who needs them."""
    if heroes is None:
        # Not yet relied on: a Hero who needs no rest has no part in this.
        party = list(Hero.seen_by(act.member).filter(status=HeroStatus.READY))
    else:
        party = [act.named(Hero, hero_id, "heroes") for hero_id in heroes]
    return {"recoveries": _rest(act, party, kind)}


def _rest(act: Action, party: list[Hero], kind: str) -> list[Recovery]:
    label, harms = RESTS[kind]
    hurt = [hero for hero in map(require_ready, party) if any(getattr(hero, harm) for harm in harms)]
    offers = [
        act.add(Recovery(hero=hero, kind=RecoveryKind.REST, harm=harm, scene=hero.scene))
        for hero in map(act.rely, hurt)
        for harm in harms
        if getattr(hero, harm)
    ]
    if not offers:
        who = f"{party[0].name} has no" if len(party) == 1 else "None of them has"
        raise Refusal(
            RefusalCode.NOTHING_TO_HEAL, f"{who} {' or '.join(harm.label for harm in harms)} to heal."
        )
    rolls = listed(f"{offer.hero.name} for {LastingHarm(offer.harm).label}" for offer in offers)
    rested = list(dict.fromkeys(offer.hero_id for offer in offers))
    log_for(
        act,
        offers[0].hero,
        ConditionEntry.REST_GRANTED,
        f"{label} brings a recovery roll to {rolls}.",
        heroes=rested,
    )
    return offers
