"""A Fact as one viewer's page shows it."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Member
from heroes.models import Hero, HeroStatus
from rulebook.facts import EARNING_USES
from world.models import Fact, FactOrigin, FactStatus


@dataclass(frozen=True)
class FactCard:
    fact: Fact
    viewer: Member
    # Who could gain Favor from its next use.
    heroes: list[Hero]

    earning_uses = EARNING_USES

    @property
    def mine(self) -> bool:
        return self.viewer.acts_for(self.fact.creator_id)

    @property
    def may_price(self) -> bool:
        """A player can still change a Price that they set."""
        open_to_me = self.fact.status == FactStatus.PROPOSED or self.fact.pricer_id == self.viewer.id
        return self.viewer.is_gm or (self.fact.origin == FactOrigin.GM and open_to_me)

    @property
    def my_turn_to_price(self) -> bool:
        if self.fact.status != FactStatus.PROPOSED:
            return False
        return self.fact.pricer_id == self.viewer.id if self.fact.pricer_id else self.viewer.is_gm

    @property
    def proposed_by_me(self) -> bool:
        return self.fact.creator_id == self.viewer.id

    @property
    def may_answer(self) -> bool:
        """Accept it or withdraw it. A GM who is to set its Price is offered that first."""
        return self.proposed_by_me or (self.mine and not self.my_turn_to_price)

    @property
    def may_reword(self) -> bool:
        return self.viewer.is_gm or (self.mine and self.fact.status == FactStatus.PROPOSED)

    @property
    def next_use_earns_logos(self) -> bool:
        return self.viewer.campaign.rules.use_logos and self.fact.earned + 1 == EARNING_USES

    @property
    def may_use(self) -> bool:
        return self.mine or not self.fact.is_a_players

    @property
    def why_not_disown(self) -> str:
        return self.fact.why_not_disown(self.viewer.campaign.session)

    @property
    def age(self) -> int:
        return max(0, self.viewer.campaign.session - (self.fact.established or 0))

    @property
    def idle(self) -> int | str:
        return (
            "" if self.fact.last_used is None else max(0, self.viewer.campaign.session - self.fact.last_used)
        )


def fact_cards(viewer: Member, facts: Iterable[Fact]) -> list[FactCard]:
    facts = list(facts)
    ready = Hero.seen_by(viewer).filter(status=HeroStatus.READY).only("name", "owner")
    heroes = list(ready) if any(fact.earns for fact in facts) else []
    return [
        FactCard(fact, viewer, [hero for hero in heroes if fact.earns and hero.owner_id == fact.creator_id])
        for fact in facts
    ]
