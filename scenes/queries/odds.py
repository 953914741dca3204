"""Odds that belong to no roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from accounts.models import User
from campaign.models import Member
from heroes.models import Boon, Disadvantage, Hero, HeroStatus, Prop
from rulebook.edges import prepare_throw
from rulebook.levels import best_arrangement
from rulebook.terms import ATTRIBUTES, Modifier
from rulebook.throw import Pool, Throw
from scenes.cards import chances


def work_out_odds(
    _user: User, *, dice: list[int], levels: list[int], pain: int | None = None, difficulty: int | None = None
) -> Throw:
    """The exact odds of three dice at three levels, against a Pain Pool or a difficulty."""
    pools = tuple(Pool(die, level) for die, level in zip(dice, levels, strict=True))
    return Throw(pools, pain, difficulty)


@dataclass(frozen=True)
class HeroOdds:
    hero: Hero
    # With no sources, and with the Hero's best three Boons and Props, best arranged.
    bare: dict[str, float]
    best: dict[str, float]
    sources: list[str]


def party_odds(member: Member, *, pain: int | None = None, difficulty: int | None = None) -> list[HeroOdds]:
    """Each ready Hero's odds against an opposition, with no sources and with their best three."""
    opposition = Throw((), pain, difficulty, critical_margin=member.campaign.rules.critical_margin)
    sources = _usable_sources(member)
    placed = list(Disadvantage.seen_by(member))
    party = []
    for hero in Hero.seen_by(member).filter(status=HeroStatus.READY):
        from_harm = sum(hero.hindering_harm.values())
        disadvantage = from_harm + sum(each.amount for each in placed if each.hero_id == hero.id)
        own = [source for source in sources if source.hero_id == hero.id]
        party.append(_hero_odds(hero, own[: len(ATTRIBUTES)], replace(opposition, disadvantage=disadvantage)))
    return party


def _usable_sources(member: Member) -> list[Boon | Prop]:
    """Every Hero's, with the highest tiers first."""
    sources: list[Boon | Prop] = list(Boon.seen_by(member).filter(available=True, tier__isnull=False))
    for prop in Prop.seen_by(member):
        if Modifier.SESSION not in prop.modifiers or prop.used_in_session != member.campaign.session:
            sources.append(prop)
    return sorted(sources, key=lambda source: source.tier or 0, reverse=True)


def _hero_odds(hero: Hero, sources: list[Boon | Prop], opposition: Throw) -> HeroOdds:
    """`opposition` is the throw, but for the Hero's dice."""

    def throw_for(tiers: Sequence[int]) -> Throw:
        pools = tuple(Pool(hero.dice[name], tier) for name, tier in zip(ATTRIBUTES, tiers, strict=True))
        return prepare_throw(replace(opposition, pools=pools))

    tiers = [0, 0, 0]
    for place, source in enumerate(sources):
        tiers[place] = source.tier or 0
    return HeroOdds(
        hero=hero,
        bare=chances(throw_for([0, 0, 0])),
        best=chances(throw_for(best_arrangement(tiers, throw_for))),
        sources=[source.name for source in sources],
    )
