"""Odds that belong to no roll."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    return Throw(tuple(map(Pool, dice, levels)), pain, difficulty)


@dataclass(frozen=True)
class HeroOdds:
    hero: Hero
    # With no sources, and with the Hero's best three Boons and Props, best arranged.
    bare: dict[str, float]
    best: dict[str, float]
    sources: list[str]


def party_odds(member: Member, *, pain: int | None = None, difficulty: int | None = None) -> list[HeroOdds]:
    """Each ready Hero's odds against an opposition, with no sources and with their best three."""
    campaign = member.campaign
    boons = Boon.seen_by(member).filter(available=True, tier__isnull=False)
    props = [
        prop
        for prop in Prop.seen_by(member)
        if Modifier.SESSION not in prop.modifiers or prop.used_in_session != campaign.session
    ]
    held: list[Boon | Prop] = [*boons, *props]
    held.sort(key=lambda source: -(source.tier or 0))
    placed = list(Disadvantage.seen_by(member))

    def odds_of(hero: Hero) -> HeroOdds:
        harm = sum(hero.hindering_harm.values())
        disadvantage = harm + sum(each.amount for each in placed if each.hero_id == hero.id)

        def throw_for(tiers: Sequence[int]) -> Throw:
            pools = tuple(
                Pool(getattr(hero, name), tier) for name, tier in zip(ATTRIBUTES, tiers, strict=True)
            )
            margin = campaign.rules.critical_margin
            return prepare_throw(
                Throw(pools, pain, difficulty, critical_margin=margin, disadvantage=disadvantage)
            )

        best = [source for source in held if source.hero_id == hero.id][:3]
        tiers = best_arrangement([*(source.tier or 0 for source in best), 0, 0, 0][:3], throw_for)
        return HeroOdds(
            hero, chances(throw_for((0, 0, 0))), chances(throw_for(tiers)), [s.name for s in best]
        )

    return [odds_of(hero) for hero in Hero.seen_by(member).filter(status=HeroStatus.READY)]
