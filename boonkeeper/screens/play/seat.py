"""Whom a member plays on the Gnosis play screen, and where."""

from functools import cached_property

from boonkeeper.live.steady import steady
from boonkeeper.screens.turns import LiveBoard
from campaign.models import Member
from heroes.models import Hero
from scenes.models import Scene
from scenes.queries.board import Board, running_scenes

_running_scenes = steady(running_scenes)


@steady
def _heroes_of(member: Member) -> list[Hero]:
    heroes = Hero.list_for(member) if member.is_gm else Hero.list_for(member, owner=member.id)
    return [hero for hero in heroes if not hero.is_retired]


@steady
def _heroes_in(member: Member, scene_id: int) -> list[Hero]:
    """With no more columns than it takes to name them and take turns."""
    return list(Hero.seen_by(member).filter(scene=scene_id).only("name", "status", "taken_out"))


class Seat:
    """Each part is fetched when first asked for, so that a piece rests only on the rows that it shows."""

    def __init__(self, member: Member, wanted: str | None) -> None:
        """`wanted` is the id of the Hero whom the address names."""
        self.member, self.wanted = member, wanted

    @cached_property
    def mine(self) -> list[Hero]:
        return _heroes_of(self.member)

    @cached_property
    def hero(self) -> Hero | None:
        def fitness(hero: Hero) -> tuple[bool, ...]:
            return (
                str(hero.id) == self.wanted,
                hero.owner_id == self.member.id,
                hero.is_ready,
                bool(hero.scene),
            )

        return max(self.mine, key=fitness, default=None)

    @property
    def ready_hero(self) -> Hero | None:
        return self.hero if self.hero and self.hero.is_ready else None

    @property
    def speaker(self) -> Hero | None:
        return self.hero

    @cached_property
    def scenes(self) -> list[Scene]:
        return _running_scenes(self.member)

    @cached_property
    def scene(self) -> Scene | None:
        """The Hero's own, or else the latest that is running."""
        for scene in self.scenes:
            if self.hero and scene.id == self.hero.scene:
                return scene
        return self.scenes[-1] if self.scenes else None

    @cached_property
    def board(self) -> Board | None:
        return LiveBoard(self.member, self.scene) if self.scene else None

    @cached_property
    def company(self) -> list[Hero]:
        return _heroes_in(self.member, self.hero.scene) if self.hero and self.hero.scene else []
