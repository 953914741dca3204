"""Reading Heroes, in a number of queries that does not grow with the party."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from campaign.models import Member
from heroes.models import (
    ACTIVE_QUESTS,
    Boon,
    Disadvantage,
    Edge,
    Hero,
    HeroStatus,
    Kit,
    Path,
    Prop,
    Quest,
    QuestStatus,
    Recovery,
    Reserve,
)
from rulebook.creation import FREE_PATHS, FREE_QUESTS
from rulebook.house_rules import HouseRules

LISTS: dict[str, Any] = {
    "boons": Boon,
    "props": Prop,
    "kit": Kit,
    "edges": Edge,
    "paths": Path,
    "quests": Quest,
    "reserves": Reserve,
    "disadvantages": Disadvantage,
    "recoveries": Recovery,
}


_ONLY: dict[str, dict[str, Any]] = {
    "quests": {"status__in": tuple(ACTIVE_QUESTS)},
    "recoveries": {"rolls__gt": 0},
}


def _prefetches(member: Member) -> list[Prefetch]:
    return [
        Prefetch(f"{model._meta.model_name}_rows", model.seen_by(member).filter(**_ONLY.get(name, {})), name)
        for name, model in LISTS.items()
    ]


def load_sheets(member: Member, heroes: Iterable[Hero], *lists: str) -> list[Hero]:
    """These Heroes, each with the named `LISTS` (by default all) as attributes. One query a list."""
    loaded = list(heroes)
    for name in lists or LISTS:
        if lacking := {hero.id: hero for hero in loaded if name not in vars(hero)}:
            for hero in lacking.values():
                setattr(hero, name, [])
            for row in LISTS[name].list_for(member, hero__in=list(lacking), **_ONLY.get(name, {})):
                row.hero = lacking[row.hero_id]
                getattr(row.hero, name).append(row)
    return loaded


def list_heroes(member: Member, *, status: str = "", owner: int | None = None) -> QuerySet[Hero]:
    """List the Heroes of a campaign."""
    wanted = {name: value for name, value in {"status": status, "owner": owner}.items() if value}
    return Hero.seen_by(member).filter(**wanted).prefetch_related(*_prefetches(member))


def list_quests(member: Member, *, status: str = "") -> QuerySet[Quest]:
    """List the Quests of every Hero. Those that are `done` wait for the GM's reward."""
    quests = Quest.seen_by(member).select_related("hero")
    return quests.filter(status=status) if status else quests


def quests_in_play(member: Member) -> QuerySet[Quest]:
    return list_quests(member).filter(status__in=ACTIVE_QUESTS, hero__status=HeroStatus.READY)


def quests_awaiting_reward(member: Member) -> QuerySet[Quest]:
    return list_quests(member, status=QuestStatus.DONE).exclude(hero__status=HeroStatus.RETIRED)


def pick_rows(hero: Hero, model: Any) -> QuerySet[Any]:
    """The rows that decide how many free picks of this kind are left, or would if a refund were undone."""
    return model.objects.filter(Q(free_pick=True) | Q(gone=True), hero=hero).order_by("id")


def picks_left(hero: Hero, model: Any, rows: Iterable[Any], rules: HouseRules) -> int:
    """`rows` come oldest first. A Hero from paper had a new Hero's picks long ago."""
    allowed = {Boon: rules.free_talents, Edge: rules.free_edges, Path: FREE_PATHS, Quest: FREE_QUESTS}[model]
    left = 0 if hero.from_paper else allowed
    for row in rows:
        left = max(0, left - row.free_pick) + (1 if model is Path and row.completed else 0)
    return left


def free_picks(hero: Hero, rules: HouseRules) -> dict[str, int]:
    kinds = {"talents": Boon, "edges": Edge, "paths": Path, "quests": Quest}
    return {name: picks_left(hero, model, pick_rows(hero, model), rules) for name, model in kinds.items()}
